"""What only the table knows, as an app has supplied it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from ..names import Name
from ..rules.cardboard import Element
from ..rules.definitions import Counter, Entry
from ..rules.pieces import Piece
from ..walls import Walls
from .declared import Declared, are_related, with_counter


@dataclass
class Inputs:
    packs: frozenset[str]
    """Those that the game can see."""
    counters: dict[str, Counter] = field(default_factory=dict)
    values: dict[str, Any] = field(default_factory=dict)
    """Top-level inputs by key: a constant, or a function of the input's arguments."""
    scenario: dict[str, Any] = field(default_factory=dict)
    """The scenario's own inputs and zones, by field."""
    terrain: tuple[Element, ...] = ()
    terrain_count: int = 0
    """How many elements the game began with. One that is under way has no need of `terrain`."""
    walls: Walls | None = None
    """Those of the map's faces, if all its tiles have one."""
    declared: Declared | None = None
    decks: dict[str, tuple[Name, ...]] = field(default_factory=dict)
    unlisted: dict[str, tuple[Entry, ...]] = field(default_factory=dict)
    undeclared: frozenset[str] = frozenset()
    read_spare: Callable[[str, type[Piece]], Counter | None] | None = None
    lacking: frozenset[str] = frozenset()
    """The inputs that a saved game had, and that have to be given again."""

    def given(self, name: str, kind: type[Piece]) -> Counter | None:
        """The app's counter of that name, unless only another sort of thing has the name."""
        found = self.counters.get(name) or (self.read_spare and self.read_spare(name, kind))
        return found if found and are_related(found.kind or kind, kind) else None

    def counter(self, name: str, kind: type[Piece], side: str = "") -> Counter:
        given = self.given(name, kind)
        return self.declared.under(given, name, kind, side) if self.declared else given or Counter()

    def counter_name(self, element: Element) -> str:
        """A named element with no counter of its own has that of its kind."""
        name, kind = element.name, element.counter.kind
        assert kind
        is_declared = self.declared and self.declared.counters(name, kind, "")
        return name if is_declared or self.given(name, kind) else kind.word

    def element(self, element: Element) -> Element:
        """An element of a face, with the values of its counter."""
        assert element.counter.kind
        return with_counter(element, self.counter(self.counter_name(element), element.counter.kind))


def with_values(data: Any, more: Mapping[str, Any]) -> Any:
    """Input data with these `values` too. Data of the wrong shape is left for its reader."""
    values = data.get("values", {}) if isinstance(data, Mapping) else None
    return {**data, "values": {**values, **more}} if isinstance(values, Mapping) else data
