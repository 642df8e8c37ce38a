"""Every erratum of a pack, wherever it was written."""

from collections.abc import Iterable
from typing import NamedTuple

from hon_dsl.model.symbols import Pack

from .addresses import Target
from .boxes import BoxEntry, DeckEntry
from .entries import DefinitionEntry, PackEntry
from .markup import name_of
from .vocabulary import WordsPage

_WHOLE_BOOK = "the whole book"


class Errata(NamedTuple):
    target: Target
    name: str
    sort: str
    texts: list[str]

    @property
    def is_of_the_book(self) -> bool:
        return self.sort == _WHOLE_BOOK


def errata_of(
    book: PackEntry, entries: Iterable[DefinitionEntry], words: list[WordsPage]
) -> list[Errata]:
    pack = book.pack
    found = [Errata(pack, pack.name, _WHOLE_BOOK, book.prose.errata)]
    for entry in entries:
        texts = [it for part in entry.parts if part.pack is pack for it in part.prose.errata]
        found.append(Errata(entry.definition, entry.definition.name, entry.definition.kind, texts))
    found += [Errata(pack, it.name, "formation", notes.errata) for it, notes in book.formations]
    found += [
        Errata(word.symbol, name_of(word.symbol), "word", word.prose.errata)
        for page in words
        for word in page.words
    ]
    return [each for each in found if each.texts]


def errata_of_boxes(pack: Pack, boxes: list[BoxEntry], decks: list[DeckEntry]) -> list[Errata]:
    found = []
    for entry in (each for each in boxes if each.box.pack is pack):
        found.append(Errata(entry.box, entry.box.name, "box", entry.prose.errata))
        found += (
            Errata(it.item, it.item.name, f"{it.item.keyword}, {entry.box.name}", it.prose.errata)
            for shelf in entry.shelves
            for it in shelf.entries
        )
    own = (each for each in decks if each.deck.pack is pack)
    found += (Errata(each.deck, each.deck.name, "deck", each.prose.errata) for each in own)
    return [each for each in found if each.texts]
