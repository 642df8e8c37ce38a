"""A scenario's map: tiles, zones and placed pieces."""

from typing import assert_never

from hon_dsl.diagnostics import codes
from hon_dsl.model.expressions import constant
from hon_dsl.model.members import add_member
from hon_dsl.model.name_index import NameIndex
from hon_dsl.model.pieces import check_piece
from hon_dsl.model.placement import check_notes
from hon_dsl.model.scope import Scope
from hon_dsl.model.symbols import Definition, Member
from hon_dsl.model.types import POSITION, SPACE, UNKNOWN, ListOf, as_kind
from hon_dsl.model.words import side_called
from hon_dsl.runtime.board import TILE_SIZE, Board, MapTile, Position, rectangle
from hon_dsl.syntax import ast

_MOST_TILES = 400


def board_of(scenario: Definition) -> Board:
    rows = [
        row for each in ast.only(ast.Map, scenario.body) for row in ast.only(ast.Row, each.body)
    ]
    return Board(
        tuple(
            tuple(
                MapTile(tile.name.text, tile.turned.value if tile.turned else 0)
                for tile in row.tiles
            )
            for row in rows
        )
    )


def declare_map(scope: Scope, scenario: Definition, block: ast.Map) -> None:
    for line in block.body:
        if isinstance(line, ast.Zone):
            zone = Member(
                line.name.text, scenario.pack, line, ListOf(SPACE), owner=scenario, role="zone"
            )
            add_member(scope, line.name, zone)
        elif isinstance(line, ast.Placement) and line.name:
            kind = line.piece.kind and scope.names.peek(
                scope.pack, line.piece.kind, scope.names.types
            )
            type_ = (kind and as_kind(kind)) or UNKNOWN
            piece = Member(line.name.text, scenario.pack, line, type_, owner=scenario, role="piece")
            add_member(scope, line.name, piece)


def check_map(scope: Scope, scenario: Definition, block: ast.Map) -> None:
    tiles = [tile for row in ast.only(ast.Row, block.body) for tile in row.tiles]
    if len(tiles) > _MOST_TILES:
        scope.report(
            codes.LIMIT, tiles[_MOST_TILES], f"A map has {_MOST_TILES} tiles at most.", "Use fewer."
        )
        return
    for tile in tiles:
        if tile.turned and tile.turned.value not in (0, 90, 180, 270):
            message = "A tile is turned by 0, 90, 180 or 270 degrees."
            scope.report(codes.OUT_OF_RANGE, tile.turned, message, "Count clockwise.")
    scope.names.budget.count_things(block.span, len(tiles) * TILE_SIZE**2)
    board = board_of(scenario)
    corners = NameIndex(
        (tile.name, Position(column * TILE_SIZE + 1, row * TILE_SIZE + 1))
        for row, tiles in enumerate(board.rows_of_tiles)
        for column, tile in enumerate(tiles)
    )
    for line in block.body:
        match line:
            case ast.Zone():
                check_notes(scope, line.body, "zone")
                _check_zone(scope, board, corners, line)
            case ast.Placement():
                check_notes(scope, line.body, "place")
                _check_placement(scope, scenario, line.piece)
            case ast.Note():
                check_notes(scope, (line,), "map")
            case ast.Row() | ast.Broken():
                pass
            case _:
                assert_never(line)


def _check_placement(scope: Scope, scenario: Definition, piece: ast.Piece) -> None:
    if blueprint := check_piece(scope, piece, fixed=True):
        scenario.pieces.setdefault(blueprint.name, blueprint.kind)
    if not (where := piece.where):
        return
    zone = scope.model.meanings.get(where)
    if isinstance(zone, Member) and zone.role == "zone":
        message = "A piece starts at one position, and not in a zone."
        advice = "Write, say, `at (3, 4)`. If a player picks the spot, `tell` them so."
        scope.report(codes.MISPLACED, where, message, advice)
    elif scope.model.types[where] is not UNKNOWN:
        constant(scope, where, what="A piece's place on the map")


def _check_zone(scope: Scope, board: Board, tiles: NameIndex[Position], zone: ast.Zone) -> None:
    if zone.side:
        side_called(scope, zone.side)
    spaces: dict[Position, None] = {}
    widest = TILE_SIZE * max(map(len, board.rows_of_tiles), default=0)
    for area in zone.areas or ():
        if isinstance(area, ast.String):
            spaces |= dict.fromkeys(_tile_spaces(scope, board, tiles, area))
            continue
        corners = (area.corner, area.opposite or area.corner)
        if all(constant(scope, each, POSITION, "A corner") is not UNKNOWN for each in corners):
            one, other = (scope.model.constants[each] for each in corners)
            assert isinstance(one, Position) and isinstance(other, Position)
            columns, rows = (sorted(pair) for pair in zip(one, other, strict=True))
            last = Position(
                min(columns[1], widest), min(rows[1], TILE_SIZE * len(board.rows_of_tiles))
            )
            first = Position(max(columns[0], 1), max(rows[0], 1))
            if first.x <= last.x and first.y <= last.y:
                covered = (last.x - first.x + 1) * (last.y - first.y + 1)
                scope.names.budget.count_things(area.span, int(covered))
                spaces |= dict.fromkeys(filter(board.on_map, rectangle(first, last)))
    scope.model.zones[zone] = tuple(spaces)


def _tile_spaces(
    scope: Scope, board: Board, tiles: NameIndex[Position], name: ast.String
) -> list[Position]:
    found = tiles.matching(name.text)
    scope.names.budget.count_things(name.span, len(found) * TILE_SIZE**2)
    if not found:
        known = (tile.name for row in board.rows_of_tiles for tile in row)
        scope.names.report_unknown(scope.pack, name, "tile on this map", known)
    return [
        space
        for corner in found
        for space in rectangle(corner, Position(corner.x + TILE_SIZE - 1, corner.y + TILE_SIZE - 1))
    ]
