"""The cardboard that a game's packs declare, which stands wherever an app gives nothing."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import cached_property
from typing import Any

from ..board import LaidTile
from ..errors import InputError, InputProblem
from ..names import loosely
from ..rules.cardboard import DeclaredCounter, Element, Face, best_counters, edges_on, unshadowed
from ..rules.definitions import Counter, Layout
from ..rules.index import Index
from ..rules.pieces import Piece
from ..walls import Walls
from . import wanted


def are_related(one: type[Piece], other: type[Piece]) -> bool:
    return issubclass(one, other) or issubclass(other, one)


class Declared:
    def __init__(self, rules: Index, packs: frozenset[str]) -> None:
        self._rules = rules
        self._cardboard = {pack: rules.packs[pack].cardboard for pack in sorted(packs)}

    def _requires(self, pack: str, other: str) -> bool:
        return other in self._rules.packs[pack].sees

    @cached_property
    def _namesakes(self) -> dict[str, list[tuple[str, DeclaredCounter]]]:
        found: dict[str, list[tuple[str, DeclaredCounter]]] = {}
        for pack, cardboard in self._cardboard.items():
            for each in cardboard.counters:
                found.setdefault(loosely(each.name), []).append((pack, each))
        return found

    def counters(
        self, name: str, kind: type[Piece], side: str
    ) -> list[tuple[str, DeclaredCounter]]:
        """The one that serves such a piece, with its pack, or else all that clash."""
        namesakes = self._namesakes.get(loosely(name), ())
        fitting = (it for it in namesakes if are_related(it[1].counter.kind or kind, kind))
        return best_counters(fitting, name, side, self._requires)

    def under(self, given: Counter | None, name: str, kind: type[Piece], side: str) -> Counter:
        """An app's counter, with what it leaves unsaid taken from the declared one."""
        found = self.counters(name, kind, side)
        if found[1:] and not given:
            packs = " and ".join(f'"{pack}"' for pack, _ in found[:2])
            clash = f'counters["{name}"] is missing, since {packs} each declare that counter'
            described = wanted.of_counter(("counters", name))
            raise InputError([InputProblem(clash, described, is_missing=True)])
        if len(found) != 1:
            return given or Counter()
        declared = found[0][1].counter
        return self._merged(declared, given) if given else declared

    def _merged(self, declared: Counter, given: Counter) -> Counter:
        assert declared.kind and given.kind
        kind = declared.kind if issubclass(declared.kind, given.kind) else given.kind
        own = {each.python_name for each in kind.all_attributes()}
        fields = {name: it for name, it in declared.fields.items() if name in own}
        bears = (
            each
            for each in declared.bears
            if issubclass(kind, self._rules.definition(each.name).about.borne_by)
        )
        abilities = given.bears if given.lists_abilities else tuple(bears)
        return Counter(kind, {**fields, **given.fields}, abilities)

    @cached_property
    def values(self) -> dict[str, Any]:
        """One on which two unrelated packs differ is left out, for the app to give."""
        offers: dict[str, list[tuple[str, Any]]] = {}
        for pack, cardboard in self._cardboard.items():
            for key, value in cardboard.values.items():
                offers.setdefault(key, []).append((pack, value))
        nearest = {
            key: {value for _, value in unshadowed(found, self._requires)}
            for key, found in offers.items()
        }
        return {key: values.pop() for key, values in nearest.items() if len(values) == 1}

    def faces(self, layout: Layout, open_tiles: Collection[str] = ()) -> "MapFaces | None":
        """The face of each tile of a map, unless some tile has none."""
        opened = set(map(loosely, open_tiles))
        if not layout.board.spaces or not opened.issuperset(map(loosely, layout.faceless_tiles)):
            return None
        tiles = (it for it in layout.board.tiles if loosely(it.name) not in opened)
        names = ((tile, layout.faces[tile.name]) for tile in tiles)
        laid = [(tile, self._cardboard[it.pack].faces[it.name]) for tile, it in names]
        return MapFaces(layout, laid)


class MapFaces:
    def __init__(self, layout: Layout, laid: list[tuple[LaidTile, Face]]) -> None:
        self._laid = laid
        edges = (each for tile, face in laid for each in edges_on(tile, face.edges))
        self.walls = Walls(layout.board, edges)

    def terrain(self) -> Iterator[Element]:
        return (each.on(tile) for tile, face in self._laid for each in face.terrain)


def with_counter(element: Element, printed: Counter) -> Element:
    """The line on the face wins over its counter, as a `place` line does."""
    stated = element.counter
    assert stated.kind
    kind = printed.kind if printed.kind and issubclass(printed.kind, stated.kind) else stated.kind
    named = {each.name for each in stated.bears}
    bears = (*(each for each in printed.bears if each.name not in named), *stated.bears)
    counter = replace(stated, kind=kind, fields={**printed.fields, **stated.fields}, bears=bears)
    return element._replace(counter=counter)
