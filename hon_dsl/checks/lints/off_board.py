from collections.abc import Iterator

from hon_dsl.checks.error_free import is_error_free
from hon_dsl.checks.queries import find_all, fixed_positions, scenarios
from hon_dsl.diagnostics import Code, Diagnostic
from hon_dsl.model import Model
from hon_dsl.model.scenarios.maps import board_of
from hon_dsl.model.symbols import Definition, Pack
from hon_dsl.runtime.board import NOWHERE, TILE_SIZE, Board, Position
from hon_dsl.syntax import ast

CODE = Code(
    "off-board",
    "warning",
    "A piece or a zone is put beyond the edge of the map.",
    """
    A tile is 7 spaces by 7, and `(1, 1)` is the top-left space, column first. A zone loses the
    spaces that are outside the map, and putting a piece there stops the game. Where every game does
    that, there is also the error `cannot-place`. A piece that waits beside the board goes
    `at nowhere`.
    """,
    bad="""
    scenario "The Ford":
      sides us, germany
      turns 4
      map:
        row "C1-B", "C2-B"
        zone farm on (1, 8) to (7, 14)
      victory:
        draw otherwise
    """,
    good="""
    scenario "The Ford":
      sides us, germany
      turns 4
      map:
        row "C1-B", "C2-B"
        zone farm on (8, 1) to (14, 7)
      victory:
        draw otherwise
    """,
)


def check(model: Model, pack: Pack) -> Iterator[Diagnostic]:
    for scenario in scenarios(pack):
        maps = ast.only(ast.Map, scenario.body)
        # A map with no rows leaves the battlefield to the players.
        if len(maps) == 1 and is_error_free(model, maps[0]) and find_all(maps[0], ast.Row):
            yield from _in_scenario(model, scenario, board_of(scenario))


def _in_scenario(model: Model, scenario: Definition, board: Board) -> Iterator[Diagnostic]:
    # A zone may span the gap of a map that is no rectangle.
    widest = max(board.rows_of_tiles, key=len)
    outline = Board((widest,) * len(board.rows_of_tiles))
    columns, rows = len(widest) * TILE_SIZE, len(board.rows_of_tiles) * TILE_SIZE
    pieces: list[ast.Piece | ast.Place] = find_all(scenario.node, ast.Piece, ast.Place)
    places = [("This piece", board, [it.where]) for it in pieces if it.where]
    for area in find_all(scenario.node, ast.Rectangle):
        corners: list[ast.Expr] = [area.corner, *filter(None, [area.opposite])]
        places.append(("This zone", outline if area.opposite else board, corners))
    for what, within, written in places:
        for expr, position in ((it, at) for it in written for at in fixed_positions(model, it)):
            if position != NOWHERE and not within.on_map(position):
                advice = f"The map has {columns} columns and {rows} rows, counted from 1."
                if outline.on_map(position):
                    advice = "The map has no tile there. Correct the position, or add the tile."
                elif board.on_map(swapped := Position(position.y, position.x)):
                    advice += f" The column comes first: did you mean {swapped}?"
                message = f"{what} is given {position}, which is off the map."
                yield Diagnostic(CODE, expr.span, message, advice)
                break
