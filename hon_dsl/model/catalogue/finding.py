"""Which item a `recruit` line means, and the shortest line that means an item."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from hon_dsl.model.symbols import Pack
from hon_dsl.runtime.names import loosely
from hon_dsl.syntax.building import quoted

from .items import Item, catalogue_of, nation_of
from .slots import is_known_to_suit, may_fit

_MOST_NUMBERS = 2


class Place(NamedTuple):
    """Where a `recruit` line stands."""

    pack: Pack
    side: str = ""
    boxes: tuple[str, ...] = ()
    """The names on the scenario's `box` line."""
    is_under_a_piece: bool = False
    tile: Item | None = None
    """The tile above it, if that was recruited."""
    times: int = 1
    """How many copies there are of what it stands under."""

    @property
    def nation(self) -> str | None:
        return self.tile.box.nation if self.tile else nation_of(self.side, self.pack)


def items_called(name: str, packs: Sequence[Pack]) -> list[Item]:
    return [item for pack in packs for item in catalogue_of(pack).named.get(loosely(name), ())]


def narrowed(
    items: list[Item], place: Place, markers: int | None, qualifiers: Sequence[str]
) -> list[Item]:
    """An item has to answer to every qualifier. Each other test counts only if some item passes."""
    found = [item for item in items if all(map(item.answers_to, qualifiers))]
    for test in _tests(place, markers):
        if len(found) < 2:
            break
        found = list(filter(test, found)) or found
    return found


def _tests(place: Place, markers: int | None) -> Iterator[Callable[[Item], bool]]:
    yield lambda it: (it.keyword == "option") == place.is_under_a_piece
    nation = place.nation
    yield lambda it: it.box.nation == nation
    yield lambda it: it.box.pack == place.pack.name
    if markers is not None:
        yield lambda it: it.markers == markers
    tile = place.tile
    if tile:
        yield lambda it: it.is_made_for(tile)
    if place.boxes:
        boxes = (*place.boxes, tile.box.name) if tile else place.boxes
        yield lambda it: any(map(it.box.is_called, boxes))
    if tile:
        # Only a fit that is known is worth another box.
        yield lambda it: is_known_to_suit(it, tile)
        yield lambda it: it.box.name == tile.box.name
        yield lambda it: it.belongs_to is None and may_fit(it, tile)


def line_for(item: Item, place: Place, name: str = "") -> str:
    """The shortest `recruit` line that means this item there, by its name or by that alias."""
    name = name or item.name
    rivals = items_called(name, [place.pack, *place.pack.sees])
    rivals = [item, *(each for each in rivals if each.span != item.span)]
    start = f"recruit {quoted(name)}" + (f" x{item.markers}" if item.markers else "")
    marks = [item.box.name, *filter(None, [item.subtitle]), item.box.nation]
    # A regiment's number is shorter than the subtitle that it stands in.
    numbers = re.findall(r"(?<=\s)\d\w*", item.subtitle)[-_MOST_NUMBERS:]
    for count in range(len(marks) + 1):
        for chosen in combinations([marks[0], *numbers[::-1], *marks[1:]], count):
            if narrowed(rivals, place, item.markers, chosen) == [item]:
                return start + _from(chosen)
    # Only its pack tells it from another.
    return start.replace(" ", f" {quoted(item.box.pack)}.", 1) + _from(marks)


def _from(qualifiers: Sequence[str]) -> str:
    return f" from {', '.join(map(quoted, qualifiers))}" if qualifiers else ""
