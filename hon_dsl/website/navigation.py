"""The menu."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from hon_dsl.model.symbols import Pack

from . import addresses
from .actions import ActionsPage
from .addresses import address
from .boxes import BoxEntry, DeckEntry
from .indexes import Section
from .manual import Chapter, Manual
from .vocabulary import WordsPage

# The theme repeats a whole section on each of its pages, which is quadratic.
_MOST_IN_A_SECTION = 60


class Item(NamedTuple):
    title: str
    page: str = ""
    children: Sequence["Item"] = ()


def menu(
    sections: list[Section],
    words: Mapping[Pack, list[WordsPage | ActionsPage]],
    manual: Manual,
    boxes: list[BoxEntry],
    decks: list[DeckEntry],
) -> list[tuple[int, Item]]:
    """The items of the menu, each with its depth."""
    books = [
        Item(pack.name, address(pack), [Item(each.title, each.page) for each in pages])
        for pack, pages in words.items()
    ]
    chapters = [*map(_chapter, manual.chapters), Item("Diagnostics", addresses.DIAGNOSTICS)]
    shelf = [Item(each.box.name, address(each.box)) for each in boxes]
    piles = [Item(each.deck.name, address(each.deck)) for each in decks]
    items = [
        Item("Home", addresses.HOME),
        *(_kind(each, piles if each.kind == "card" else []) for each in sections),
        *([Item("Boxes", addresses.BOXES, _in_short_sections(shelf))] if shelf else []),
        Item("A to Z", addresses.A_TO_Z),
        Item("Books", addresses.BOOKS, _in_short_sections(books)),
        Item("Errata", addresses.ERRATA),
        Item("Writing rules", addresses.MANUAL, chapters),
        Item("Credits", addresses.CREDITS),
    ]
    return list(_flat(items, 0))


def _kind(section: Section, first: list[Item]) -> Item:
    definitions = [row.definition for row in section.rows]
    names = Counter(each.name for each in definitions)
    items = [
        Item(it.name if names[it.name] == 1 else f"{it.name} ({it.pack.name})", address(it))
        for it in definitions
    ]
    return Item(section.title, section.page, _in_short_sections(first + items))


def _chapter(chapter: Chapter) -> Item:
    return Item(chapter.title, chapter.page, [*map(_chapter, chapter.chapters)])


def _in_short_sections(items: list[Item]) -> list[Item]:
    if len(items) <= _MOST_IN_A_SECTION:
        return items
    starts = range(0, len(items), _MOST_IN_A_SECTION)
    runs = (items[start : start + _MOST_IN_A_SECTION] for start in starts)
    return [Item(f"{run[0].title} to {run[-1].title}", "", run) for run in runs]


def _flat(items: Sequence[Item], depth: int) -> Iterator[tuple[int, Item]]:
    for item in items:
        yield depth, item
        yield from _flat(item.children, depth + 1)
