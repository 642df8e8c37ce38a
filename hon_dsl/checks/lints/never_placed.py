from collections.abc import Iterator
from functools import cache

from hon_dsl.checks.queries import find_all, fixed_value, leaves_setup_to_players, valid_scenarios
from hon_dsl.diagnostics import Code, Diagnostic
from hon_dsl.model import Model, builtins
from hon_dsl.model.symbols import Definition, Kind, Member, Pack
from hon_dsl.model.types import as_kind, bare
from hon_dsl.runtime.board import NOWHERE
from hon_dsl.syntax import ast

CODE = Code(
    "never-placed",
    "warning",
    "A piece on the map has no position, and no step gives it one.",
    """
    It stays off the board for the whole game, so no unit can reach it. Units are not reported,
    since their side deploys them. For a piece that is meant to stay beside the board, write `at
    nowhere`.
    """,
    bad="""
    scenario "The Ford":
      sides us, germany
      turns 4
      map:
        row "C1-B"
        place objective "The well"
      victory:
        draw otherwise
    """,
    good="""
    scenario "The Ford":
      sides us, germany
      turns 4
      map:
        row "C1-B"
        place objective "The well" at (3, 3)
      victory:
        draw otherwise
    """,
)

_ARMY_KINDS = (builtins.UNIT, builtins.TILE)


def check(model: Model, pack: Pack) -> Iterator[Diagnostic]:
    shared = cache(lambda: _placed_by_rules(model, pack))
    for scenario in valid_scenarios(model, pack):
        unplaced = [it for it in find_all(scenario.node, ast.Placement) if not it.piece.where]
        if not unplaced or leaves_setup_to_players(scenario):
            continue
        handled = set(_handled_in(model, scenario))
        for line in unplaced:
            blueprint = model.blueprints.get(line.piece)
            if not blueprint or (line.name and model.meanings.get(line.name) in handled):
                continue
            kinds = blueprint.kind.ancestry
            if not any(it in _ARMY_KINDS or it in handled or it in shared() for it in kinds):
                yield Diagnostic(
                    CODE,
                    line.span,
                    f"This {blueprint.kind} has no position, so it never comes onto the board.",
                    "Add one, like `at (3, 4)`, or `place` it in `setup`.",
                )


def _placed(model: Model, root: ast.Node) -> list[ast.Expr]:
    return [it.piece for it in find_all(root, ast.Place) if fixed_value(model, it.where) != NOWHERE]


def _kind_of(model: Model, expr: ast.Expr) -> Kind | None:
    return as_kind(bare(model.types[expr])) if expr in model.types else None


def _handled_in(model: Model, scenario: Definition) -> Iterator[Member | Kind | None]:
    """The pieces and kinds that a scenario places, or hands to an event that might."""
    handed = [it for step in find_all(scenario.node, ast.Raise) for it in step.event.arguments]
    for expr in (*_placed(model, scenario.node), *handed):
        member = model.meanings.get(expr)
        is_one_piece = isinstance(member, Member) and member.role == "piece"
        yield member if is_one_piece else _kind_of(model, expr)


def _placed_by_rules(model: Model, pack: Pack) -> set[Kind | None]:
    """The kinds that rules and events place. An event that takes any piece does not count."""
    kinds: set[Kind | None] = set()
    for each in (pack, *pack.sees):
        rules = (part.node for part in each.parts if part.definition.kind != "scenario")
        events = (it.node for it in each.vocabulary if isinstance(it.node, ast.Event))
        kinds |= {_kind_of(model, it) for rule in rules for it in _placed(model, rule)}
        moved = {_kind_of(model, it) for event in events for it in _placed(model, event)}
        kinds |= moved - {builtins.PIECE}
    return kinds
