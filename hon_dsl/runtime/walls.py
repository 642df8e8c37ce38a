"""The walls, doors and windows that stand between the spaces of a map."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from .board import Board, Position

SORTS = ("door", "window", "wall")
"""From the most open to the least."""


class Edge(NamedTuple):
    """What stands between two spaces that share a side."""

    sort: str
    one: Position
    other: Position


class Walls:
    """They never change in a game. Where two tiles differ about one edge, the less open counts."""

    def __init__(self, board: Board, edges: Iterable[Edge] = ()) -> None:
        self._board = board
        self._sorts: dict[tuple[Position, Position], str] = {}
        for sort, one, other in sorted(edges, key=lambda edge: SORTS.index(edge.sort)):
            self._sorts[one, other] = self._sorts[other, one] = sort

    @cached_property
    def edges(self) -> tuple[Edge, ...]:
        return tuple(Edge(sort, a, b) for (a, b), sort in sorted(self._sorts.items()) if a < b)

    def stands_between(self, a: Position, b: Position) -> bool:
        """Whether a step meets a wall or a window. Only a straight step goes through a door."""
        if a.x == b.x or a.y == b.y:
            return self._sorts.get((a, b), "door") != "door"
        return self._closes_corner(a, b, SORTS)

    def has_window(self, a: Position, b: Position) -> bool:
        return self._sorts.get((a, b)) == "window"

    def across(self, start: Position, end: Position) -> tuple[tuple[Position, Position], ...]:
        """The two spaces of each step of a straight line that meets a wall with no opening."""
        if not self._sorts:
            return ()
        steps = pairwise(self._board.line(start, end))
        return tuple(
            (a, b)
            for a, b in steps
            if self._sorts.get((a, b)) == "wall" or self._closes_corner(a, b, ("wall",))
        )

    def _closes_corner(self, a: Position, b: Position, sorts: Sequence[str]) -> bool:
        """Whether both ways round are shut. So a diagonal passes a wall's end, or a house's."""
        if not self._sorts or abs(a.x - b.x) != 1 or abs(a.y - b.y) != 1:
            return False
        return all(
            self._sorts.get((a, beside)) in sorts or self._sorts.get((beside, b)) in sorts
            for beside in (Position(a.x, b.y), Position(b.x, a.y))
        )

    def room(self, space: Position) -> int:
        """A number that two spaces share unless walls, doors and windows shut one off."""
        return self._rooms.get(space, 0)

    @cached_property
    def _rooms(self) -> dict[Position, int]:
        rooms: dict[Position, int] = {}
        number = 0
        for start in self._board.spaces:
            if start in rooms:
                continue
            number += 1
            rooms[start], frontier = number, [start]
            for here in frontier:
                for there in self._board.steps_from(here):
                    is_straight = here.x == there.x or here.y == there.y
                    if is_straight and there not in rooms and (here, there) not in self._sorts:
                        rooms[there] = number
                        frontier.append(there)
        return rooms
