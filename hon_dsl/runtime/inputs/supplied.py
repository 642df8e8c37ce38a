"""What only the table knows, as an app has supplied it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from ..names import Name
from ..rules.definitions import Counter, Entry
from ..rules.pieces import Piece


@dataclass
class Inputs:
    packs: frozenset[str]
    """Those that the game can see."""
    counters: dict[str, Counter] = field(default_factory=dict)
    values: dict[str, Any] = field(default_factory=dict)
    """Top-level inputs by key: a constant, or a function of the input's arguments."""
    scenario: dict[str, Any] = field(default_factory=dict)
    """The scenario's own inputs and zones, by field."""
    terrain: tuple[tuple[str, Counter, tuple[Any, ...]], ...] = ()
    decks: dict[str, tuple[Name, ...]] = field(default_factory=dict)
    unlisted: dict[str, tuple[Entry, ...]] = field(default_factory=dict)
    undeclared: frozenset[str] = frozenset()
    read_spare: Callable[[str, type[Piece]], Counter | None] | None = None
    lacking: frozenset[str] = frozenset()
    """The inputs that a saved game had, and that have to be given again."""

    def counter(self, name: str, kind: type[Piece]) -> Counter:
        """The counter of that name, unless the name is only shared with another sort of thing."""
        found = self.counters.get(name) or (self.read_spare and self.read_spare(name, kind))
        if found and (
            not found.kind or issubclass(found.kind, kind) or issubclass(kind, found.kind)
        ):
            return found
        return Counter()


def with_values(data: Any, more: Mapping[str, Any]) -> Any:
    """Input data with these `values` too. Data of the wrong shape is left for its reader."""
    values = data.get("values", {}) if isinstance(data, Mapping) else None
    return {**data, "values": {**values, **more}} if isinstance(values, Mapping) else data
