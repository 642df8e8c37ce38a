"""The map as a graph for each sort of unit, since the rules' own routes are too slow to plan by.

It is drawn from a spare game as that began. The rules have the last word on every move.
"""

from collections.abc import Container, Iterable
from heapq import heapify, heappop, heappush

from hon_dsl.runtime import Game, Piece, Position
from hon_dsl.runtime.rules.pieces import Unit

from . import core

Path = tuple[Position, ...]

_STOP = 2
"""What a step that ends a move counts as."""
BLOCKED = 40
"""A closed way counts as long and not as endless, so a unit waits at a gate that may yet open."""
_SHAPING = ("going", "going_in", "barred", "must_stop", "bogs_down", "crosses")


class Ground:
    def __init__(self, spare: Game, unit: Piece) -> None:
        game = spare._engine
        self.open: dict[Position, list[tuple[Position, bool]]] = {}
        """From each space, each that can be entered, and whether that ends the move."""
        self._into: dict[Position, list[tuple[Position, int]]] = {
            it: [] for it in game.board.spaces
        }
        self._fields: dict[Path, dict[Position, int]] = {}
        self.cover: dict[Position, int] = {}
        with spare._session.looking():
            passable = {
                space
                for space in game.board.spaces
                if all(
                    game.board.on_map(it) and core.value(game, "going", unit, it) != "impassable"
                    for it in core.value(game, "front_spaces", unit, space)
                )
            }
        for here in game.board.spaces:
            with spare._session.looking():
                self.cover[here] = core.value(game, "cover_for", unit, here)
                self.open[here] = []
                for there in game.board.steps_from(here):
                    cost = BLOCKED
                    if there in passable and not core.value(game, "barred", unit, here, there):
                        stops = core.value(game, "must_stop", unit, here, there)
                        self.open[here].append((there, stops))
                        cost = _STOP if stops else 1
                    self._into[there].append((here, cost))
        game.memo.forget()

    def steps_to(self, goal: Path) -> dict[Position, int]:
        """How far each space is from the nearest of these."""
        if goal not in self._fields:
            found: dict[Position, int] = {}
            frontier = [(0, each) for each in goal if each in self._into]
            heapify(frontier)
            while frontier:
                steps, space = heappop(frontier)
                if space not in found:
                    found[space] = steps
                    for before, cost in self._into[space]:
                        if before not in found:
                            heappush(frontier, (steps + cost, before))
            self._fields[goal] = {it: found.get(it, 0) for it in self._into}
        return self._fields[goal]

    def routes(
        self, start: Position, length: int, closed: Container[Position]
    ) -> dict[Position, tuple[Path, bool]]:
        """A shortest path to each space in reach, and whether the unit has to stop there."""
        found: dict[Position, tuple[Path, bool]] = {start: ((), False)}
        frontier: Iterable[Position] = [start]
        for _ in range(length):
            onward = []
            for here in frontier:
                path = found[here][0]
                for there, stops in self.open.get(here, ()):
                    if there not in found and there not in closed:
                        found[there] = (*path, there), stops
                        if not stops:
                            onward.append(there)
            frontier = onward
        return found


class Grounds:
    """Units that move alike share one."""

    def __init__(self, spare: Game) -> None:
        self._spare = spare
        self._known: dict[object, Ground] = {}
        clauses = spare._engine.in_force.clauses
        self._shaping = {
            each.of
            for word in _SHAPING
            for each in clauses.get(("modify", f"{core.PACK}.{word}"), ())
        }
        self._models = {self._sort(each): each for each in reversed(spare._engine.every(Unit))}

    @classmethod
    def of_game(cls, spare: Game) -> "Grounds | None":
        return cls(spare) if core.is_on_core(spare._engine) else None

    def _sort(self, unit: Piece) -> tuple[bool, bool, bool, frozenset[object]]:
        is_vehicle = core.is_a(unit, "vehicle")
        is_large = is_vehicle and core.attribute(unit, "size") == 4
        return is_vehicle, core.is_a(unit, "heavy_vehicle"), is_large, unit._borne & self._shaping

    def of(self, unit: Piece) -> Ground | None:
        """A unit of a new sort goes by the one that is most like it."""
        sort = self._sort(unit)
        if sort not in self._known and self._models:
            like = max(self._models, key=lambda it: [a == b for a, b in zip(it, sort, strict=True)])
            if like not in self._known:
                self._known[like] = Ground(self._spare, self._models[like])
            self._known[sort] = self._known[like]
        return self._known.get(sort)
