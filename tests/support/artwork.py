"""Made-up walls, doors, windows, rooms and lines of sight, drawn around a map's own pieces."""

from collections.abc import Callable
from typing import Any

from hon_dsl.runtime import Game
from hon_dsl.runtime.board import Position

OPEN_GROUND = {
    "wall_between": False,
    "arrow_between": "no_arrow",
    "room_number": 1,
    "line_of_sight": "clear",
}


class Artwork:
    """A house has a door at two opposite corners, and a window in every other space."""

    def __init__(self) -> None:
        self._houses: dict[Position, tuple[Position, ...]] = {}
        self._thickets: set[Position] = set()

    def survey(self, game: Game) -> None:
        for piece in game.pieces:
            if piece.word == "building":
                self._houses |= dict.fromkeys(piece.spaces, piece.spaces)
            elif piece.name == "Thicket":
                self._thickets.update(piece.spaces)

    def functions(self) -> dict[str, Callable[..., Any]]:
        drawn = (self.wall_between, self.arrow_between, self.room_number, self.line_of_sight)
        return {each.__name__: each for each in drawn}

    def wall_between(self, a: Position, b: Position) -> bool:
        parted = self._houses.get(a) != self._houses.get(b)
        return parted and not (self._has_door(a) or self._has_door(b))

    def arrow_between(self, a: Position, b: Position) -> str:
        return "blue_arrow" if self._has_window(a) and self.wall_between(a, b) else "no_arrow"

    def room_number(self, space: Position) -> int:
        house = self._houses.get(space, ())
        return 2 if len(house) > 4 and space.x == house[-1].x else 1

    def line_of_sight(self, a: Position, b: Position) -> str:
        home = self._houses.get(a)
        if home and b in home:
            return "clear"
        if home and not (self._has_door(a) or self._has_window(a)):
            return "blocked"
        length = int(max(abs(b.x - a.x), abs(b.y - a.y)))
        between = [
            (round(a.x + (b.x - a.x) * n / length), round(a.y + (b.y - a.y) * n / length))
            for n in range(1, length)
        ]
        if any(space in self._houses for space in between):
            return "blocked"
        return "clear" if self._thickets.isdisjoint(between) else "obscured"

    def _has_door(self, space: Position) -> bool:
        house = self._houses.get(space)
        return house is not None and space in (house[0], house[-1])

    def _has_window(self, space: Position) -> bool:
        return space in self._houses and (space.x + space.y) % 2 == 1
