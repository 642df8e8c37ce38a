from collections.abc import Iterator
from typing import assert_never, get_args

from hon_dsl.checks.play.effects import summary_of
from hon_dsl.checks.queries import (
    find_all,
    leaves_setup_to_players,
    scenarios,
    setup_steps,
    valid_scenarios,
)
from hon_dsl.diagnostics import Code, Diagnostic
from hon_dsl.model import Model, builtins
from hon_dsl.model.cycles import onward_from, reachable
from hon_dsl.model.symbols import Definition, Pack
from hon_dsl.syntax import ast

CODE = Code(
    "no-starting-hand",
    "warning",
    "A scenario prepares the decks, but deals no cards.",
    """
    The players would start with empty hands. This is reported only for a scenario with an army, in
    a pack where another scenario does deal. If empty hands are meant, write `draw 0 cards`.
    """,
    bad="""
    card "Flood"

    scenario "The Ford":
      sides us, germany
      turns 4
      setup:
        remove "Flood" from both decks
        draw 4 cards
      victory:
        draw otherwise

    scenario "The Farm":
      sides us, germany
      turns 4
      army us:
        tile "Patrol"
      setup:
        remove "Flood" from both decks
      victory:
        draw otherwise
    """,
    good="""
    card "Flood"

    scenario "The Ford":
      sides us, germany
      turns 4
      setup:
        remove "Flood" from both decks
        draw 4 cards
      victory:
        draw otherwise

    scenario "The Farm":
      sides us, germany
      turns 4
      army us:
        tile "Patrol"
      setup:
        remove "Flood" from both decks
        draw 4 cards
      victory:
        draw otherwise
    """,
)


def check(model: Model, pack: Pack) -> Iterator[Diagnostic]:
    suspects = {it: step for it in valid_scenarios(model, pack) if (step := _undealt_removal(it))}
    if not suspects or not any(find_all(each.node, ast.Draw) for each in scenarios(pack)):
        return
    dealing: set[object] = {builtins.EVENTS["draw_card"], builtins.EVENTS["take_card"]}
    dealing |= reachable(onward_from((used, user) for user, used, _ in model.graph.links), dealing)

    def deals(node: ast.Node) -> bool:
        steps = find_all(node, *get_args(ast.Effect))
        return any(dealing.intersection(summary_of(model, step).calls) for step in steps)

    parts = (it for each in (pack, *pack.sees) for it in each.parts)
    lines = (it for part in parts if part.definition.kind != "scenario" for it in part.body)
    if any(isinstance(it, ast.Clause) and _runs_at_start(it) and deals(it) for it in lines):
        return
    for scenario, removal in suspects.items():
        if not deals(scenario.node) and not pack.may_hide("draw"):
            yield Diagnostic(
                CODE,
                removal.span,
                "The decks are prepared here, but nobody draws a starting hand.",
                "Add a line like `draw 4 cards`, as the pack's other scenarios have.",
            )


def _undealt_removal(scenario: Definition) -> ast.Node | None:
    draws = find_all(scenario.node, ast.Draw)
    if draws or not scenario.armies or leaves_setup_to_players(scenario):
        return None
    steps = reversed(setup_steps(scenario.node))
    removals = (it for it in steps if isinstance(it, ast.Remove | ast.RemoveClasses) and it.deck)
    return next(removals, None)


def _runs_at_start(clause: ast.Clause) -> bool:
    match clause:
        case ast.Setup():
            return True
        case ast.Timed(moment=ast.Moment(edge=edge, phase=phase)):
            return edge.text == "start of" or bool(phase and phase.text == "setup")
        case ast.Timed() | ast.Hook() | ast.Action():
            return False
        case _:
            assert_never(clause)
