from collections.abc import Iterator

from hon_dsl.checks.play.context import PackContext
from hon_dsl.checks.play.games import AbstractGame, Games, game_lint
from hon_dsl.checks.play.preconditions import MAY_FAIL
from hon_dsl.checks.queries import find_all, holders_of_steps
from hon_dsl.diagnostics import Code, Diagnostic, Note
from hon_dsl.model import builtins
from hon_dsl.model.symbols import Definition, Kind
from hon_dsl.model.types import comparable, fits
from hon_dsl.syntax import ast

CODE = Code(
    "cannot-bear",
    "error",
    "A starting piece is given an ability or option that it cannot bear.",
    """
    `borne by` says which kind of piece can bear something. One counter cannot be of two unrelated
    kinds. An option that stands under no tile is borne by a plain tile that the game makes for the
    army.
    """,
    bad="""
    ability "Wader":
      borne by infantry

    ability "Snorkel":
      borne by vehicle

    scenario "The Ford":
      sides us, germany
      turns 4
      army us:
        unit "Pioneers", with "Wader", with "Snorkel"
      victory:
        draw otherwise
    """,
    good="""
    ability "Wader":
      borne by infantry

    scenario "The Ford":
      sides us, germany
      turns 4
      army us:
        unit "Pioneers", with "Wader"
      victory:
        draw otherwise
    """,
)


@game_lint
def check(context: PackContext, games: Games) -> Iterator[Diagnostic]:
    for game in games.values():
        yield from _in_game(game)
    model = context.model
    roots = holders_of_steps(context.pack)
    for step in (it for root in roots for it in find_all(root, ast.Create)):
        blueprint = model.blueprints[step.piece]
        for ability in blueprint.bears:
            definition = model.meanings[ability.name]
            if isinstance(definition, Definition):
                yield from _unless_narrowed(definition, ability, blueprint.name, blueprint.kind)


def _in_game(game: AbstractGame) -> Iterator[Diagnostic]:
    # An app gives one kind to all the counters of one name.
    narrowest: dict[tuple[str, Kind], tuple[Kind, ast.Node]] = {}
    for piece in game.setup.pieces:
        for definition, line, *_ in piece.bears:
            wanted = definition.bearer
            if wanted is None or fits(piece.kind, wanted):
                continue
            lead = f"No game of {game} can start: the {definition} is for {wanted.described}"
            kind, first = narrowest.setdefault((piece.name, piece.kind), (wanted, line))
            if piece.is_army_tile:
                message = f"{lead}, but here the army's own plain tile bears it."
                advice = f'Indent it under a line like `tile "…" is {wanted}:`.'
                yield Diagnostic(CODE, line.span.first_line, message, advice)
            elif not comparable(kind, wanted):
                message = f'{lead}, but "{piece.name}" also has to be {kind.described}.'
                note = Note(first.span.first_line, f"This is for {kind.described}.")
                advice = "Give one of them to a piece of another name."
                yield Diagnostic(CODE, line.span.first_line, message, advice, (note,))
            else:
                if fits(wanted, kind):
                    narrowest[piece.name, piece.kind] = wanted, line
                yield from _unless_narrowed(definition, line, piece.name, piece.kind)


def _unless_narrowed(
    definition: Definition, line: ast.Node, name: str, kind: Kind
) -> Iterator[Diagnostic]:
    """Warns of a bearer whose kind is too wide, unless it is `unit`, which an app narrows."""
    wanted = definition.bearer
    if wanted and not fits(kind, wanted) and kind is not builtins.UNIT:
        yield Diagnostic(
            MAY_FAIL,
            line.span.first_line,
            f'The {definition} is for {wanted.described}, but "{name}" is only said to be '
            f"{kind.described}, so a game can stop here with an error.",
            f"Give the piece the kind `{wanted}`, or give this to another piece.",
        )
