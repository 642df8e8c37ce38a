"""Boxes and their items, as their lines describe them.

They are not kept in the model. A pack's are read when something first asks for them, so a large
catalogue costs nothing until a line recruits from it.
"""

import re
from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import NamedTuple
from weakref import WeakKeyDictionary

from hon_dsl.diagnostics import Span
from hon_dsl.model.symbols import Pack, notes
from hon_dsl.packs import bundled_boxes
from hon_dsl.runtime.names import loosely
from hon_dsl.syntax import ast

MOST_SLOTS = 50


class Slot(NamedTuple):
    size: str
    stripes: tuple[str, ...]

    def takes(self, option: "Slot") -> bool:
        return self.size == option.size and not set(self.stripes).isdisjoint(option.stripes)

    def __str__(self) -> str:
        return f"{self.size} ({' or '.join(self.stripes)})"


@lru_cache(maxsize=4096)
def words_of(text: str) -> frozenset[str]:
    return frozenset(loosely(each) for each in re.findall(r"\w+", text))


class Box:
    """What one box holds for one nation. It has no list of items, so as to be cheap to cache."""

    def __init__(self, pack: str, node: ast.Box) -> None:
        self.pack = pack
        """The name of the pack that declares it."""
        self.name, self.span = node.name.text, node.name.span
        self.sides = [each.text for each in node.sides]
        """The words that a scenario may use for its nation, starting with the nation's own."""
        self.nation = self.sides[0]
        self.body = tuple(ast.only(ast.Note, node.body))
        self._spellings = {loosely(each) for each in (self.name, *notes(self.body, "alias"))}

    def is_called(self, name: str) -> bool:
        """A remark in parentheses may follow the name, as in "Gazette 1 (optional)"."""
        return not self._spellings.isdisjoint(map(loosely, (name, name.rpartition("(")[0])))

    def __str__(self) -> str:
        return f'box "{self.name}"'


class Item:
    """A recruitment tile or an option. Whatever is None is unknown."""

    def __init__(self, box: Box, node: ast.BoxItem) -> None:
        self.box, self.node = box, node
        self.keyword, self.name = node.keyword.text, node.name.text
        self.spellings = [self.name, *notes(node.body, "alias")]
        self.price = node.price.value if node.price else None
        self.markers = node.copies.value if node.copies else None
        remarks = {it.keyword.text: it.text.text for it in ast.only(ast.Remark, node.body)}
        self.subtitle = remarks.get("subtitle", "")
        self.doubt = remarks.get("doubtful")
        self.belongs_to = remarks.get("belongs to")
        self.plays_as = remarks.get("plays as")

    @property
    def span(self) -> Span:
        return self.node.name.span

    @property
    def classes(self) -> list[str]:
        return notes(self.node.body, "class")

    @property
    def units(self) -> list[ast.Entry]:
        return ast.only(ast.Entry, self.node.body)

    @property
    def smallest_army(self) -> int | None:
        return next((it.points.value for it in ast.only(ast.SmallestArmy, self.node.body)), None)

    @cached_property
    def slots(self) -> list[Slot] | None:
        """A tile's slots, if every one of them is described."""
        return self._slots("slot") or ([] if self.slot_count == 0 else None)

    @property
    def slot_count(self) -> int | None:
        stated = (each.count.value for each in ast.only(ast.SlotCount, self.node.body))
        return next(stated, len(self._slots("slot")) or None)

    @cached_property
    def fits(self) -> Slot | None:
        return next(iter(self._slots("fits")), None)

    def _slots(self, keyword: str) -> list[Slot]:
        return [
            Slot(line.size.text, tuple(each.text for each in line.stripes))
            for line in ast.only(ast.Slot, self.node.body)
            if line.keyword.text == keyword
        ]

    def answers_to(self, qualifier: str) -> bool:
        """Whether that is its box, its nation, or some words of its subtitle."""
        if self.box.is_called(qualifier) or loosely(qualifier) in map(loosely, self.box.sides):
            return True
        return set() < words_of(qualifier) <= words_of(self.subtitle)

    def is_made_for(self, tile: "Item") -> bool:
        """Whether its `belongs to` line means that tile."""
        is_beside = (self.box.name, self.box.nation) == (tile.box.name, tile.box.nation)
        title = words_of(f"{tile.name} {tile.subtitle}")
        return is_beside and set() < words_of(self.belongs_to or "") <= title

    def __str__(self) -> str:
        return f'{self.keyword} "{self.name}"'


class Catalogue:
    """The boxes that one pack declares."""

    def __init__(self, pack: str, nodes: Iterable[ast.Box]) -> None:
        self.boxes: dict[Box, list[Item]] = {}
        self.named: dict[str, list[Item]] = {}
        """The items by the loose spelling of each name and alias."""
        self.nations: dict[str, str] = {}
        """The nation that each side's word stands for."""
        for node in nodes:
            box = Box(pack, node)
            for side in box.sides:
                self.nations.setdefault(side, box.nation)
            self.boxes[box] = [Item(box, each) for each in ast.only(ast.BoxItem, node.body)]
            for item in self.boxes[box]:
                for spelling in dict.fromkeys(map(loosely, item.spellings)):
                    self.named.setdefault(spelling, []).append(item)

    @property
    def items(self) -> list[Item]:
        return [item for items in self.boxes.values() for item in items]


_catalogues: WeakKeyDictionary[Pack, Catalogue] = WeakKeyDictionary()


def catalogue_of(pack: Pack) -> Catalogue:
    if pack not in _catalogues:
        source = pack.source
        nodes = bundled_boxes(pack.name) if source.has_cached_boxes else source.boxes
        _catalogues[pack] = Catalogue(pack.name, nodes)
    return _catalogues[pack]


class WholeBox:
    """A box, with its block for each nation."""

    def __init__(self, pack: Pack, name: str) -> None:
        self.pack, self.name = pack, name
        self.blocks: dict[Box, list[Item]] = {}

    @property
    def items(self) -> list[Item]:
        return [item for items in self.blocks.values() for item in items]

    @property
    def body(self) -> tuple[ast.Note, ...]:
        """The notes of all its blocks. One that several of them repeat is there once."""
        return tuple({it.span.text: it for box in self.blocks for it in box.body}.values())


def boxes_of(pack: Pack) -> list[WholeBox]:
    found: dict[str, WholeBox] = {}
    for box, items in catalogue_of(pack).boxes.items():
        found.setdefault(box.name, WholeBox(pack, box.name)).blocks[box] = items
    return list(found.values())


def items_seen_from(pack: Pack) -> list[Item]:
    return [item for each in (pack, *pack.sees) for item in catalogue_of(each).items]


def nation_of(side: str, pack: Pack) -> str | None:
    """The nation that a side's word stands for, in the nearest box that has the word."""
    tables = (catalogue_of(each).nations for each in (pack, *pack.sees[::-1]))
    return next((each[side] for each in tables if side in each), None)
