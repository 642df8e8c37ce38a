"""What a pack says is printed on counters, markers and the faces of map tiles."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Protocol, TypeVar

from ..board import LaidTile, Position
from ..names import exactly_as
from ..walls import Edge
from .definitions import Counter


class DeclaredCounter(NamedTuple):
    name: str
    counter: Counter
    side: str = ""
    """The only side that it serves, if it does not serve all."""


class Element(NamedTuple):
    """A terrain element on a face."""

    name: str
    counter: Counter
    spaces: tuple[Position, ...]

    def on(self, tile: LaidTile) -> "Element":
        """As it lies on the map. The spaces in its attributes, such as ladders, turn with it."""

        def moved(value: Any) -> Any:
            if isinstance(value, Position):
                return tile.to_map(value)
            return tuple(map(moved, value)) if type(value) is tuple else value

        spaces = sorted(moved(self.spaces), key=lambda space: (space.y, space.x))
        fields = {name: moved(value) for name, value in self.counter.fields.items()}
        fields["width"], fields["height"] = (len(set(it)) for it in zip(*spaces, strict=True))
        return Element(self.name, replace(self.counter, fields=fields), tuple(spaces))


@dataclass(frozen=True)
class Face:
    """One side of a map tile, unturned, with (1, 1) at its top left."""

    terrain: tuple[Element, ...] = ()
    edges: tuple[Edge, ...] = ()


def edges_on(tile: LaidTile, edges: Iterable[Edge]) -> list[Edge]:
    return [Edge(sort, tile.to_map(one), tile.to_map(other)) for sort, one, other in edges]


@dataclass(frozen=True)
class Cardboard:
    counters: tuple[DeclaredCounter, ...] = ()
    values: Mapping[str, Any] = field(default_factory=dict)
    """What its `printed` lines give, by the key of each input."""
    faces: Mapping[str, Face] = field(default_factory=dict)


class _Offer(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def side(self) -> str: ...


P = TypeVar("P")
T = TypeVar("T")
C = TypeVar("C", bound=_Offer)


def unshadowed(found: list[tuple[P, T]], requires: Callable[[P, P], bool]) -> list[tuple[P, T]]:
    """Without what comes from a pack that the pack of another of them requires."""
    packs = {pack for pack, _ in found}
    return [(pack, it) for pack, it in found if not any(requires(each, pack) for each in packs)]


def best_counters(
    namesakes: Iterable[tuple[P, C]], name: str, side: str, requires: Callable[[P, P], bool]
) -> list[tuple[P, C]]:
    """Which of the counters with a loosely equal name serves a side. More than one is a clash.

    The nearest pack comes first, then the exact spelling, then a counter for that very side.
    """
    found = unshadowed([(pack, it) for pack, it in namesakes if it.side in ("", side)], requires)
    found = [each for each in found if exactly_as(each[1].name) == exactly_as(name)] or found
    return [each for each in found if each[1].side] or found
