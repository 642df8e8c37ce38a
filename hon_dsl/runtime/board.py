"""Spaces, interspaces, and the distances between them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import ceil, floor
from typing import NamedTuple, Protocol

from .budget import charge_slow

TILE_SIZE = 7
FAR = 1_000_000
"""How far something that is off the board is from everything."""
_STEPS = ((0, -1), (-1, 0), (1, 0), (0, 1), (-1, -1), (1, -1), (-1, 1), (1, 1))


class Position(NamedTuple):
    """A space, or with halves an interspace. Halves are exact as floats."""

    x: float
    y: float

    @property
    def column(self) -> int:
        return floor(self.x)

    @property
    def row(self) -> int:
        return floor(self.y)

    @property
    def is_space(self) -> bool:
        return self.x % 1 == self.y % 1 == 0

    @property
    def is_interspace(self) -> bool:
        return self.x % 1 == self.y % 1 == 0.5

    def __str__(self) -> str:
        return "nowhere" if self == NOWHERE else f"({self.x:g}, {self.y:g})"

    def __deepcopy__(self, copies: object) -> "Position":
        return self


NOWHERE = Position(-FAR, -FAR)


class Located(Protocol):
    @property
    def spaces(self) -> tuple[Position, ...]: ...


Place = Position | tuple[Position, ...] | Located


def positions_of(place: Place) -> tuple[Position, ...]:
    if isinstance(place, Position):
        return () if place == NOWHERE else (place,)
    spaces: tuple[Position, ...] = getattr(place, "spaces", place)  # type: ignore[arg-type]
    return spaces


def distance(one: Place, other: Place) -> int:
    nearest: float = FAR
    ones, others = positions_of(one), positions_of(other)
    if len(ones) > 1 or len(others) > 1:
        charge_slow(len(ones) * (len(others) + 1))
    for x, y in ones:
        for other_x, other_y in others:
            across, down = abs(x - other_x), abs(y - other_y)
            if across < nearest and down < nearest:
                nearest = across if across > down else down
    return ceil(nearest)


def offset(position: Position, columns: int, rows: int) -> Position:
    return NOWHERE if position == NOWHERE else Position(position.x + columns, position.y + rows)


def rectangle(corner: Position, opposite: Position) -> tuple[Position, ...]:
    """The spaces between two corners, in reading order."""
    (left, right), (top, bottom) = map(sorted, zip(corner, opposite, strict=True))
    columns = range(ceil(left), floor(right) + 1)
    rows = range(ceil(top), floor(bottom) + 1)
    charge_slow(len(rows) * len(columns))
    return tuple(Position(x, y) for y in rows for x in columns)


class MapTile(NamedTuple):
    name: str
    turned: int = 0


class LaidTile(NamedTuple):
    name: str
    turned: int
    left: int
    top: int
    """These two count the columns and rows of the map that come before it."""

    def to_map(self, position: Position) -> Position:
        """Where a position on the unturned tile lies on the map. Tiles turn clockwise."""
        if position == NOWHERE:
            return position
        x, y = position
        for _ in range(self.turned // 90):
            x, y = TILE_SIZE + 1 - y, x
        return Position(self.left + x, self.top + y)


@dataclass(frozen=True)
class Board:
    rows_of_tiles: tuple[tuple[MapTile, ...], ...] = ()

    @cached_property
    def tiles(self) -> tuple[LaidTile, ...]:
        return tuple(
            LaidTile(tile.name, tile.turned, column * TILE_SIZE, row * TILE_SIZE)
            for row, tiles in enumerate(self.rows_of_tiles)
            for column, tile in enumerate(tiles)
        )

    @cached_property
    def spaces(self) -> tuple[Position, ...]:
        return tuple(
            Position(x, y)
            for index, tiles in enumerate(self.rows_of_tiles)
            for y in range(index * TILE_SIZE + 1, (index + 1) * TILE_SIZE + 1)
            for x in range(1, len(tiles) * TILE_SIZE + 1)
        )

    @cached_property
    def interspaces(self) -> tuple[Position, ...]:
        """Those on the rim too, where a marker may stand half off the map."""
        corners = {
            Position(x + dx, y + dy)
            for x, y in self.spaces
            for dx in (-0.5, 0.5)
            for dy in (-0.5, 0.5)
        }
        return _in_reading_order(corners)

    @cached_property
    def _spaces_at(self) -> dict[tuple[float, float], Position]:
        """Looking a space up is far quicker than making it."""
        return {each: each for each in self.spaces}

    @cached_property
    def _interspaces_at(self) -> dict[tuple[float, float], Position]:
        return {each: each for each in self.interspaces}

    def on_map(self, position: Sequence[float] | None) -> bool:
        if type(position) is not Position:
            position = NOWHERE if position is None else Position(*position)
        return position in self._spaces_at or any(
            0 <= row < len(self.rows_of_tiles)
            and 0.5 <= position.x <= len(self.rows_of_tiles[row]) * TILE_SIZE + 0.5
            for row in {int((position.y - side) // TILE_SIZE) for side in (0.5, 1)}
        )

    def steps_from(self, start: Position) -> list[Position]:
        """Straight ones come first, so that of two equally short routes the plainer is found."""
        x, y = start
        if start not in (at := self._spaces_at):
            return [it for dx, dy in _STEPS if self.on_map(it := Position(x + dx, y + dy))]
        return [space for dx, dy in _STEPS if (space := at.get((x + dx, y + dy)))]

    def around(self, place: Place, reach: int) -> tuple[Position, ...]:
        return _near(place, reach, self._spaces_at, 0)

    def interspaces_around(self, place: Place, reach: int) -> tuple[Position, ...]:
        return _near(place, reach, self._interspaces_at, 0.5)

    def line(self, start: Position, end: Position) -> tuple[Position, ...]:
        """The spaces whose inside a straight line passes through, or along whose edge it runs."""
        if not (self.on_map(start) and self.on_map(end)):
            return ()
        x, y, at = start.column, start.row, self._spaces_at
        dx, dy = end.x - start.x, end.y - start.y
        charge_slow(int((abs(dx) + 1) * (abs(dy) + 1)))
        steps = _line_from(Position(start.x - x, start.y - y), dx, dy)
        return tuple([space for across, down in steps if (space := at.get((x + across, y + down)))])


@lru_cache(maxsize=4096)
def _line_from(start: Position, dx: float, dy: float) -> tuple[tuple[int, int], ...]:
    """A line has the same shape wherever it starts, and sight asks for a great many."""
    half_width = (abs(dx) + abs(dy)) / 2
    left, right = min(start.x, start.x + dx) - 0.5, max(start.x, start.x + dx) + 0.5
    top, bottom = min(start.y, start.y + dy) - 0.5, max(start.y, start.y + dy) + 0.5
    crossed = [
        (x, y)
        for y in range(ceil(top), floor(bottom) + 1)
        for x in range(ceil(left), floor(right) + 1)
        if not (dx and dy) or abs((x - start.x) * dy - (y - start.y) * dx) < half_width
    ]
    return tuple(sorted(crossed, key=lambda space: space[0] * dx + space[1] * dy))


def _near(
    place: Place, reach: int, everywhere: dict[tuple[float, float], Position], shift: float
) -> tuple[Position, ...]:
    if reach < 0:
        return ()
    centres, square = positions_of(place), (2 * reach + 1) ** 2
    charge_slow(min(square, len(everywhere)) * (len(centres) or 1))
    if square > len(everywhere):
        return tuple(each for each in everywhere.values() if distance(place, each) <= reach)
    found = [
        near
        for x, y in centres
        for row in range(ceil(y - shift - reach), floor(y - shift + reach) + 1)
        for column in range(ceil(x - shift - reach), floor(x - shift + reach) + 1)
        if (near := everywhere.get((column + shift, row + shift)))
    ]
    return _in_reading_order(set(found)) if centres[1:] else tuple(found)


def _in_reading_order(positions: Iterable[Position]) -> tuple[Position, ...]:
    return tuple(sorted(positions, key=lambda position: (position.y, position.x)))
