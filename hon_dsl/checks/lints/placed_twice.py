from collections.abc import Iterator

from hon_dsl.checks.queries import (
    find_all,
    fixed_value,
    name_looked_up,
    setup_steps,
    valid_scenarios,
)
from hon_dsl.diagnostics import Code, Diagnostic, Note
from hon_dsl.model import Model, builtins
from hon_dsl.model.symbols import Definition, Member, Pack
from hon_dsl.runtime.board import NOWHERE
from hon_dsl.runtime.names import loosely
from hon_dsl.syntax import ast

CODE = Code(
    "placed-twice",
    "warning",
    "The set-up places one piece twice.",
    """
    Either the same piece is put on the same spot by two lines, so that the game has two of it, or a
    piece is put somewhere and moved again before anything has happened. Markers and units that are
    meant to be stacked can be written on lines that follow each other, or with no quoted name.
    """,
    bad="""
    scenario "The Ford":
      sides us, germany
      turns 4
      map:
        row "C1-B"
        place terrain "Thicket" at (3, 3)
        place terrain "Thicket" at (3, 3)
      victory:
        draw otherwise
    """,
    good="""
    scenario "The Ford":
      sides us, germany
      turns 4
      map:
        row "C1-B"
        place terrain "Thicket" at (3, 3)
        place terrain "Thicket" at (3, 5)
      victory:
        draw otherwise
    """,
)


def check(model: Model, pack: Pack) -> Iterator[Diagnostic]:
    for scenario in valid_scenarios(model, pack):
        yield from _duplicates(model, scenario)
        yield from _moves(model, scenario)


def _starting_pieces(model: Model, scenario: Definition) -> Iterator[tuple[str, ast.Piece | None]]:
    """Each new piece, after the condition under which it is made, and None for other steps."""
    for placement in find_all(scenario.node, ast.Placement):
        yield "", placement.piece
    for step in setup_steps(scenario.node):
        condition = ""
        block: ast.Lines = (step,)
        if isinstance(step, ast.Conditional) and not model.asks(step.condition):
            condition, block = step.condition.span.text, step.then
        for each in block:
            yield condition, each.piece if isinstance(each, ast.Create) else None


def _duplicates(model: Model, scenario: Definition) -> Iterator[Diagnostic]:
    firsts: dict[object, ast.Piece] = {}
    previous = None
    for condition, piece in _starting_pieces(model, scenario):
        blueprint = model.blueprints.get(piece) if piece else None
        where = fixed_value(model, piece.where) if piece and piece.where else None
        if not (piece and blueprint and where) or where == NOWHERE:
            previous = None
            continue
        details = frozenset(each.span.text for each in piece.details)
        key = (condition, blueprint.kind, loosely(blueprint.name), where, details)
        may_be_a_stack = key == previous or not piece.counter
        first, previous = firsts.setdefault(key, piece), key
        if first is not piece and (
            builtins.TERRAIN in blueprint.kind.ancestry or not may_be_a_stack
        ):
            yield Diagnostic(
                CODE,
                piece.span,
                f'"{blueprint.name}" is put on this spot twice, so the game has two of it.',
                "Remove one of the lines, or correct its position.",
                (Note(first.span, "The first is here."),),
            )


def _moves(model: Model, scenario: Definition) -> Iterator[Diagnostic]:
    """Looks only in a run of `place` steps, since another step may care where the piece was."""
    earlier: dict[object, ast.Place] = {}
    for step in setup_steps(scenario.node):
        if not isinstance(step, ast.Place) or fixed_value(model, step.where) is None:
            earlier = {}
            continue
        name, member = name_looked_up(model, step.piece), model.meanings.get(step.piece)
        piece = name or (member if isinstance(member, Member) else step)
        if (first := earlier.setdefault(piece, step)) is not step:
            yield Diagnostic(
                CODE,
                step.span,
                f"`{step.piece.span.text}` has just been placed, so this only moves it.",
                "Remove one of the lines, or name the piece that was meant.",
                (Note(first.span, "It is first placed here."),),
            )
