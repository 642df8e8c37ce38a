"""Where everything goes in the picture of a map. A unit of it is about a pixel of a phone."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import product
from math import ceil, cos, pi, sin
from typing import NamedTuple

from hon_dsl.runtime.board import TILE_SIZE, Board, MapTile, Position

from .legend import Legend, PieceKey, ZoneKey
from .maps import Piece
from .terrain import Terrain
from .terrain_drawing import EdgeShape, TerrainShape, edge_shapes, terrain_shapes

_WIDTH = 336
_NARROWEST_SPACE, _WIDEST_SPACE = 12, 24
_MARKER = 18
_LETTER = 7.4
"""The width of a capital in a tile's name."""
_NAME_HEIGHT, _TURNING_HEIGHT = 15, 12
_ZONE_INSET = _LABEL_INSET = 1.5
_SYMBOL, _WALL = 0.6, 0.15
"""The shares of a space that a symbol and the thickness of a wall take up."""
_ARROW = 5
_SIDEWAYS = ((1, 0), (-1, 0), (0, 1), (0, -1))
_MOST_ON_A_TILE = 30
"""With more markers than this a tile is past tidying, and trying would be quadratic."""
_DIRECTIONS = [(cos(pi * it / 4), sin(pi * it / 4)) for it in (0, 4, 2, 6, 1, 3, 5, 7)]


class Box(NamedTuple):
    """A rectangle, given by its centre and its size."""

    x: float
    y: float
    width: float = _MARKER
    height: float = _MARKER

    def overlap(self, other: "Box") -> float:
        across = (self.width + other.width) / 2 - abs(self.x - other.x)
        down = (self.height + other.height) / 2 - abs(self.y - other.y)
        return max(across, 0) * max(down, 0)


class TileLabel(NamedTuple):
    tile: MapTile
    box: Box
    squeezed: bool
    """Its name is too long for the tile at its natural width."""


class ZoneShape(NamedTuple):
    key: ZoneKey
    area: str
    outline: str
    tag: Box


class Marker(NamedTuple):
    key: PieceKey
    box: Box
    points_at: tuple[float, float] | None
    """Its true place, if another marker is in the way there."""
    footprint: str


class ExitShape(NamedTuple):
    key: PieceKey
    area: str
    arrows: str
    """An arrowhead wherever one of its spaces meets the edge of the map."""


@dataclass
class Drawing:
    space: float
    width: float
    height: float
    tiles: str = ""
    grid: str = ""
    columns: list[tuple[int, float]] = field(default_factory=list)
    rows: list[tuple[int, float]] = field(default_factory=list)
    labels: list[TileLabel] = field(default_factory=list)
    zones: list[ZoneShape] = field(default_factory=list)
    exits: list[ExitShape] = field(default_factory=list)
    markers: list[Marker] = field(default_factory=list)
    terrain: list[TerrainShape] = field(default_factory=list)
    edges: list[EdgeShape] = field(default_factory=list)


def drawing_of(board: Board, legend: Legend, terrain: Terrain) -> Drawing | None:
    return _Artist(board).draw(legend, terrain) if board.rows_of_tiles else None


def _pieces(keys: list[PieceKey]) -> Iterator[tuple[PieceKey, Piece]]:
    return ((key, piece) for key in keys for piece in key.pieces)


def _rectangle(left: float, top: float, width: float, height: float) -> str:
    return f"M{left:g} {top:g}h{width:g}v{height:g}h{-width:g}z"


def _runs(numbers: Iterable[int]) -> Iterator[tuple[int, int]]:
    """The first and the length of each run of consecutive numbers."""
    present = set(numbers)
    for first in sorted(it for it in present if it - 1 not in present):
        length = 1
        while first + length in present:
            length += 1
        yield first, length


def _strips(cells: Iterable[tuple[int, int]]) -> Iterator[tuple[int, int, int]]:
    """Cells given as (line, place along it), as the line, start and length of each strip."""
    lines: dict[int, list[int]] = {}
    for line, place in cells:
        lines.setdefault(line, []).append(place)
    return ((line, *run) for line in sorted(lines) for run in _runs(lines[line]))


class _Artist:
    def __init__(self, board: Board) -> None:
        self.board = board
        self.columns = TILE_SIZE * max(map(len, board.rows_of_tiles))
        self.rows = TILE_SIZE * len(board.rows_of_tiles)
        self.space = min(max(_WIDTH // self.columns, _NARROWEST_SPACE), _WIDEST_SPACE)
        self.tile = TILE_SIZE * self.space
        self.taken: dict[tuple[int, int], list[Box]] = {}
        """What has been drawn, by the tile that its centre is on."""
        self.terrain: dict[tuple[int, int], list[Box]] = {}
        """Likewise the terrain's symbols and the walls."""

    def draw(self, legend: Legend, terrain: Terrain) -> Drawing:
        drawing = Drawing(self.space, self.columns * self.space, self.rows * self.space)
        drawing.columns, drawing.rows = self.ruler(self.columns), self.ruler(self.rows)
        # The most exact go first, and what may stand anywhere keeps out of their way.
        drawing.markers = self.markers(legend.pieces)
        drawing.terrain, drawing.edges = terrain_shapes(terrain), edge_shapes(terrain)
        for box in self.terrain_boxes(drawing):
            self.terrain.setdefault(self.tile_under(box), []).append(box)
        for row, tiles in enumerate(self.board.rows_of_tiles):
            top = row * self.tile
            for column, tile in enumerate(tiles):
                drawing.tiles += _rectangle(column * self.tile, top, self.tile, self.tile)
                if label := self.label(tile, column * self.tile, top):
                    drawing.labels.append(label)
            for line in range(1, TILE_SIZE):
                drawing.grid += f"M0 {top + line * self.space}h{len(tiles) * self.tile}"
            for line in range(1, len(tiles) * TILE_SIZE):
                drawing.grid += f"M{line * self.space} {top}v{self.tile}"
        drawing.zones = [self.zone(key) for key in legend.zones if key.zone.spaces]
        drawing.exits = [self.exit(it, each) for it, each in _pieces(legend.pieces) if each.is_exit]
        return drawing

    def terrain_boxes(self, drawing: Drawing) -> Iterator[Box]:
        core, thickness = self.space * _SYMBOL, self.space * _WALL
        for space in (each for shape in drawing.terrain for each in shape.spaces):
            yield self.centre(space)._replace(width=core, height=core)
        for sort, x, y, is_upright in drawing.edges:
            size = (self.space, thickness if sort == "wall" else core)
            yield Box(*self.centre(Position(x, y))[:2], *(size[::-1] if is_upright else size))

    def terrain_hidden(self, box: Box) -> float:
        tiles = (self.terrain.get(each, ()) for each in self.tiles_around(box))
        return sum(box.overlap(each) for tile in tiles for each in tile)

    def ruler(self, count: int) -> list[tuple[int, float]]:
        step = 1 if self.space > _NARROWEST_SPACE else 2
        return [(number, (number - 0.5) * self.space) for number in range(1, count + 1, step)]

    def centre(self, position: Position) -> Box:
        return Box((position.x - 0.5) * self.space, (position.y - 0.5) * self.space)

    def claim(self, choices: Iterable[Box]) -> Box:
        """Takes the first box that covers nothing, or else the one that covers least."""
        crowded = []
        for box in choices:
            covered = sum(map(box.overlap, self.near(box))) + self.terrain_hidden(box)
            crowded.append((covered, box))
            if not covered:
                break
        best = min(crowded, key=lambda it: it[0])[1]
        self.taken.setdefault(self.tile_under(best), []).append(best)
        return best

    def near(self, box: Box) -> Iterator[Box]:
        for tile in self.tiles_around(box):
            yield from self.taken.get(tile, [])[:_MOST_ON_A_TILE]

    def tiles_around(self, box: Box) -> Iterator[tuple[int, int]]:
        column, row = self.tile_under(box)
        return product(range(column - 1, column + 2), range(row - 1, row + 2))

    def tile_under(self, box: Box) -> tuple[int, int]:
        return int(box.x // self.tile), int(box.y // self.tile)

    def markers(self, keys: list[PieceKey]) -> list[Marker]:
        placed = []
        for key, piece in _pieces(keys):
            positions = [it for it in piece.positions if self.board.on_map(it)]
            if positions and piece.is_exit:
                placed.append((key, self.centre(positions[len(positions) // 2]), ""))
            elif positions:
                placed.append((key, self.centre(positions[0]), self.footprint(piece, positions)))
        markers, moved = [], []
        for key, home, footprint in placed:
            if self.is_crowded(home):
                moved.append((key, home, footprint))
            else:
                markers.append(Marker(key, self.claim([home]), None, footprint))
        for key, home, footprint in moved:
            markers.append(Marker(key, self.claim(self.beside(home)), home[:2], footprint))
        return markers

    def is_crowded(self, box: Box) -> bool:
        """Markers on neighbouring spaces may touch, as long as both numbers show."""
        core = box._replace(width=_MARKER / 2, height=_MARKER / 2)
        return any(map(core.overlap, self.near(box)))

    def beside(self, home: Box) -> Iterator[Box]:
        width, height = self.columns * self.space, self.rows * self.space
        for reach, (across, down) in product((1.5, 2.4, 3.3), _DIRECTIONS):
            x, y = round(home.x + across * reach * _MARKER), round(home.y + down * reach * _MARKER)
            if _MARKER / 2 <= x <= width - _MARKER / 2 and _MARKER / 2 <= y <= height - _MARKER / 2:
                yield Box(x, y)

    def footprint(self, piece: Piece, positions: list[Position]) -> str:
        """The outline of a piece, if the scenario states its size or its spaces."""
        if len(piece.positions) > 1:
            boxes = [self.centre(it)._replace(width=1, height=1) for it in positions]
        elif piece.size and 0 < min(piece.size) <= max(piece.size) <= max(self.columns, self.rows):
            boxes = [Box(*self.centre(positions[0])[:2], *piece.size)]
        else:
            return ""
        sizes = ((it, it.width * self.space, it.height * self.space) for it in boxes)
        return "".join(_rectangle(it.x - w / 2, it.y - h / 2, w, h) for it, w, h in sizes)

    def exit(self, key: PieceKey, piece: Piece) -> ExitShape:
        """An exit on an interspace takes in the spaces around that."""
        board, half = self.board, self.space / 2
        places = tuple(filter(board.on_map, piece.positions))
        area = arrows = ""
        for space in board.around(places, 0) or board.around(places, 1):
            x, y, *_ = self.centre(space)
            area += _rectangle(x - half, y - half, self.space, self.space)
            for across, down in _SIDEWAYS:
                if not board.on_map(Position(space.x + across, space.y + down)):
                    wing_x, wing_y = down * _ARROW, across * _ARROW
                    edge_x, edge_y = x + across * half, y + down * half
                    arrows += (
                        f"M{edge_x - wing_x:g} {edge_y - wing_y:g}l{2 * wing_x} {2 * wing_y}"
                        f"L{edge_x + across * _ARROW:g} {edge_y + down * _ARROW:g}z"
                    )
        return ExitShape(key, area, arrows)

    def label(self, tile: MapTile, left: float, top: float) -> TileLabel | None:
        """There is none if it would hide terrain. The tiles are then listed under the map."""
        natural = ceil(max(len(tile.name), 4) * _LETTER) + 6
        width = min(natural, self.tile - 8)
        height = _NAME_HEIGHT + (_TURNING_HEIGHT if tile.turned else 0)
        across = (left + width / 2 + 4, left + self.tile - width / 2 - 4, left + self.tile / 2)
        down = [top + height / 2 + 4, top + self.tile - height / 2 - 4, top + self.tile / 2]
        if self.terrain:
            free = self.tile - height - 2 * _LABEL_INSET
            steps = (free * it // (TILE_SIZE - 1) for it in range(TILE_SIZE))
            down += [top + height / 2 + _LABEL_INSET + it for it in steps]
        boxes = (Box(x, y, width, height) for y in down for x in across)
        clear = [each for each in boxes if not self.terrain_hidden(each)]
        return TileLabel(tile, self.claim(clear), natural > width) if clear else None

    def zone(self, key: ZoneKey) -> ZoneShape:
        spaces, size = key.zone.spaces or (), self.space
        cells = {(it.column - 1, it.row - 1) for it in spaces}
        area = "".join(
            _rectangle(start * size, row * size, length * size, size)
            for row, start, length in _strips((y, x) for x, y in cells)
        )
        # Each edge is drawn just inside, so that two zones that meet both show.
        outline = ""
        for step, shift in ((-1, _ZONE_INSET), (1, size - _ZONE_INSET)):
            for row, at, length in _strips((y, x) for x, y in cells if (x, y + step) not in cells):
                outline += f"M{at * size} {row * size + shift:g}h{length * size}"
            for column, at, length in _strips(
                it for it in cells if (it[0] + step, it[1]) not in cells
            ):
                outline += f"M{column * size + shift:g} {at * size}v{length * size}"
        middle_x, middle_y = (sum(each) / len(spaces) for each in zip(*spaces, strict=True))
        central = sorted(spaces, key=lambda it: (it.x - middle_x) ** 2 + (it.y - middle_y) ** 2)
        tags = (
            self.centre(it)._replace(width=_MARKER + 6, height=_MARKER + 6) for it in central[:49]
        )
        return ZoneShape(key, area, outline, self.claim(tags))
