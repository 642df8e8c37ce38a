"""One sort of name, across all packs."""

from collections.abc import Iterator, Sequence
from typing import Generic, TypeVar

from hon_dsl.runtime.names import exactly_as, loosely

from .symbols import Pack

T = TypeVar("T")

_MOST_RIVALS = 8


class Namespace(Generic[T]):
    def __init__(self, noun: str, built_in: dict[str, T] | None = None) -> None:
        self.noun = noun
        self.built_in = built_in or {}
        self.exact: dict[Pack, dict[str, T]] = {}
        self.loose: dict[Pack, dict[str, list[T]]] = {}

    def start_from(self, other: "Namespace[T]") -> None:
        self.exact, self.loose = other.exact.copy(), other.loose.copy()

    def add(self, pack: Pack, spelling: str, item: T) -> T:
        """Returns the first item of that spelling in the pack."""
        first = self.exact.setdefault(pack, {}).setdefault(exactly_as(spelling), item)
        if first is item:
            self.loose.setdefault(pack, {}).setdefault(loosely(spelling), []).append(item)
        return first

    def find(self, spelling: str, packs: Sequence[Pack], *, exactly: bool) -> list[tuple[Pack, T]]:
        if exactly:
            spelling = exactly_as(spelling)
            return [
                (p, it) for p in packs if (it := self.exact.get(p, {}).get(spelling)) is not None
            ]
        key = loosely(spelling)
        return [(p, it) for p in packs for it in self.loose.get(p, {}).get(key, [])[:_MOST_RIVALS]]

    def spellings(self, packs: Sequence[Pack]) -> Iterator[str]:
        for pack in packs:
            yield from self.exact.get(pack, ())
        yield from self.built_in


def nearest(found: list[tuple[Pack, T]], viewer: Pack) -> list[tuple[Pack, T]]:
    """A pack's own names shadow the rest, and a pack's shadow those of the packs it requires."""
    if len(found) < 2:
        return found
    own = [each for each in found if each[0] is viewer]
    unshadowed = [each for each in found if not any(each[0] in other.sees for other, _ in found)]
    return own or unshadowed or found[:1]
