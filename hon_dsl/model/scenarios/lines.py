"""A scenario's sides, clock and inputs."""

from typing import assert_never

from hon_dsl.diagnostics import codes
from hon_dsl.model.expressions import constant
from hon_dsl.model.members import add_member
from hon_dsl.model.scope import Scope
from hon_dsl.model.symbols import Definition, Member, Side
from hon_dsl.model.types import SIDE
from hon_dsl.model.words import peek_anywhere, side_called
from hon_dsl.model.written_types import stored_type
from hon_dsl.syntax import ast

from .armies import check_armies
from .decks import deal_decks
from .endings import check_endings, declare_fact
from .maps import check_map, declare_map

_NOT_SIDES = ("draw", "nobody", "both")
_REQUIRED = {
    ast.Sides: "sides us, germany",
    ast.Turns: "turns 6",
    ast.Victory: "victory:",
}


def sides_of(scope: Scope, names: list[ast.Word]) -> dict[str, Side]:
    sides: dict[str, Side] = {}
    for name in names:
        scope.check_plain(name)
        if name.text in _NOT_SIDES:
            message = f"`{name.text}` is a reserved word, so it cannot be a side."
            scope.report(codes.SYNTAX, name, message, "Pick another.")
        if name.text in sides:
            scope.names.report_duplicate(f"The side `{name.text}`", name, sides[name.text].span)
        sides.setdefault(name.text, Side(name.text, None, name, SIDE))
    return sides


def declare_sides(scope: Scope, definition: Definition, line: ast.Sides) -> None:
    definition.sides = sides_of(scope, list(line.names))
    if len(line.names) < 2:
        message = f"A {definition.kind} needs two sides or more."
        scope.report(codes.MISSING, line, message, "Write, say, `sides us, germany`.")
        definition.sides = {}


def declare_scenario(scope: Scope, scenario: Definition, lines: list[ast.Member]) -> None:
    for line in lines:
        match line:
            case ast.Sides():
                declare_sides(scope, scenario, line)
            case ast.Fact():
                declare_fact(scope, scenario, line)
            case ast.Team():
                scenario.teams.setdefault(line.name.text, tuple(it.text for it in line.sides))
            case ast.Map():
                declare_map(scope, scenario, line)
            case ast.Input():
                type_ = stored_type(scope, line.type, is_input=True)
                member = Member(
                    line.name.text, scenario.pack, line, type_, owner=scenario, role="input"
                )
                add_member(scope, line.name, member)


def check_scenario(scope: Scope, scenario: Definition, lines: list[ast.Member]) -> None:
    for sort, model in _REQUIRED.items():
        if not ast.only(sort, lines) and not ast.only(ast.Broken, lines):
            message = f"This scenario has no `{model.split()[0].rstrip(':')}` line."
            scope.report(codes.MISSING, scenario.span, message, f"Add one, like `{model}`.")
    _check_clock(scope, lines)
    for line in (it for it in lines if isinstance(it, ast.ScenarioLine | ast.Input)):
        match line:
            case ast.Initiative():
                side_called(scope, line.side)
            case ast.Input():
                _check_input(scope, line)
            case ast.Map():
                check_map(scope, scenario, line)
            case ast.Sides() | ast.Army() | ast.Team() | ast.SideDeck():
                pass  # The sides were checked as they were declared, and the others go together.
            case _ if isinstance(line, ast.EndingLine):
                pass  # `check_endings` checks it.
            case _:
                assert_never(line)
    _check_teams(scope, scenario, ast.only(ast.Team, lines))
    check_armies(scope, scenario, ast.only(ast.Army, lines))
    deal_decks(scope, scenario, ast.only(ast.SideDeck, lines))
    check_endings(scope, scenario, [it for it in lines if isinstance(it, ast.EndingLine)])


def _check_teams(scope: Scope, scenario: Definition, teams: list[ast.Team]) -> None:
    firsts: dict[str, ast.Word] = {}
    for team in teams:
        if team.name.text in (*scenario.sides, *_NOT_SIDES):
            message = f"`{team.name.text}` cannot be a team, since a result may name it already."
            scope.report(
                codes.DUPLICATE_NAME,
                team.name,
                message,
                "List its sides on the `sides` line, and the team only here.",
            )
        elif len(team.sides) < 2:
            message = "A team is two sides or more."
            scope.report(codes.MISSING, team, message, "Add a side, or remove this line.")
        elif len(scenario.contenders) < 2 <= len(scenario.sides):
            message = "This team has every side in it, and so nobody to play against."
            scope.report(codes.MISPLACED, team, message, "Leave a side out of it.")
        for side in team.sides:
            # An unknown word is reported where the team is read as a list.
            if peek_anywhere(scope, side):
                side_called(scope, side)
            if (first := firsts.setdefault(side.text, side)) is not side:
                scope.names.report_duplicate(f"The team of `{side.text}`", side, first.span)


def _check_clock(scope: Scope, lines: list[ast.Member]) -> None:
    parts = sorted(ast.only(ast.Part, lines), key=lambda part: part.number.value)
    for length in [*(it.count for it in ast.only(ast.Turns, lines)), *(it.turns for it in parts)]:
        if length.value < 1:
            scope.report(
                codes.OUT_OF_RANGE, length, "A game needs a turn or more.", "Write `1` or more."
            )
    is_broken = bool(ast.only(ast.Broken, lines))
    for expected, part in enumerate(parts, 2):
        if part.number.value != expected and not is_broken:
            message = "`turns` is part 1, and the other parts are numbered on from 2."
            scope.report(codes.OUT_OF_RANGE, part.number, message, f"Write `part {expected}`.")
            break


def _check_input(scope: Scope, line: ast.Input) -> None:
    if line.name not in scope.model.meanings:
        return
    if line.parameters:
        message = "A scenario's own input takes no parameters."
        scope.report(codes.MISPLACED, line.parameters[0], message, "Declare it at the top level.")
    if line.on_faces:
        message = "A scenario's own input has one default, whatever its map."
        scope.report(codes.MISPLACED, line.on_faces, message, "Remove these words.")
    if line.default:
        type_ = scope.model.meaning(line.name, Member).type
        constant(scope, line.default, type_, f"The default of `{line.name.text}`")
