"""Holds the checks that pick out a few sorts of node to the unions of the syntax tree.

Most of these checks warn because they found no node that does something. A new node that does it
too would get a false alarm, so it has to be handled in the check, or listed here as harmless.
"""

from typing import get_args

from hon_dsl.checks.lints import never_holds, repeated_line
from hon_dsl.syntax import ast


def names(union):
    return {each.__name__ for each in get_args(union)}


def nodes_with(field):
    classes = (it for it in vars(ast).values() if isinstance(it, type) and issubclass(it, ast.Node))
    plain = (each for each in classes if not issubclass(each, ast.Shorthand | ast.Expansion))
    return {each.__name__ for each in plain if field in each.__dataclass_fields__}


def test_the_checks_that_look_for_some_effects_know_them_all():
    change_bearers = {"Grant", "Revoke"}  # play/context.py
    give_attributes = {"Assign", "Create"}  # play/context.py
    put_in_force = {"Grant", "Create", "SetAside", "Raise"}  # play/games.py
    put_on_board = {"Place", "Raise"}  # lints/never_placed.py and placed_twice.py
    harmless = {"Increase", "Decrease", "Remove", "RemoveClasses", "Draw", "Reroll", "Tell"}
    handled = change_bearers | give_attributes | put_in_force | put_on_board
    assert names(ast.Effect) == handled | harmless


def test_the_checks_that_look_for_some_scenario_lines_know_them_all():
    bring_pieces = {"Map", "Army"}  # play/starting_pieces.py
    end_the_game = {"Turns", "Part", "Ends"}  # play/games.py
    harmless = {"Sides", "Initiative", "Fact", "Assume", "Victory", "Team", "Report", "SideDeck"}
    assert names(ast.ScenarioLine) == bring_pieces | end_the_game | harmless


def test_never_holds_reads_every_condition_of_a_clause():
    outside_clauses = {"Part", "Assume", "Ends", "VictoryLine", "Chance", "ThenHolds"}
    assert nodes_with("condition") - names(never_holds._Tested) == outside_clauses


def test_repeated_line_looks_into_every_step_with_a_body():
    assert names(ast.Step) & nodes_with("body") - {"State"} <= names(repeated_line._Nesting)
