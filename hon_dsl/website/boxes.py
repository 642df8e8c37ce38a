"""The pages of boxes and decks."""

from collections.abc import Iterable
from typing import NamedTuple

from hon_dsl.diagnostics import plural
from hon_dsl.english import side_name
from hon_dsl.english.catalogue import Particular, particulars, price_of_item, title_of_item
from hon_dsl.model import Model
from hon_dsl.model.catalogue.items import Box, Item, WholeBox, boxes_of
from hon_dsl.model.symbols import Deck, Definition, Pack, every_line, notes
from hon_dsl.runtime.names import loosely, matching

from .contents import alphabetical, sort_key
from .entries import Prose, prose


def recruited_from(scenarios: Iterable[Definition]) -> list[Box]:
    lines = every_line(it for each in scenarios for army in each.armies.values() for it in army)
    return [line.item.box for line in lines if line.item]


def boxes_needed(scenario: Definition) -> list[str]:
    """Those on its `box` line, and then any others that its armies recruit from."""
    declared = notes(scenario.body, "box")
    others = (it for it in recruited_from([scenario]) if not any(map(it.is_called, declared)))
    return list(dict.fromkeys([*declared, *(each.name for each in others)]))


def keys_of_boxes_used(model: Model) -> set[tuple[str, str]]:
    """The pack and name of each box that the scenarios of the given packs recruit from."""
    own = (each for each in model.definitions if each.pack.given)
    return {(box.pack, box.name) for box in recruited_from(own)}


def boxes_shown(model: Model) -> list[WholeBox]:
    """A site has the boxes that its own packs declare or recruit from, and no others."""
    used = keys_of_boxes_used(model)
    holders = {pack for pack, _ in used}
    packs = (each for each in model.packs if each.given or each.name in holders)
    boxes = (box for pack in packs for box in boxes_of(pack))
    shown = (box for box in boxes if box.pack.given or (box.pack.name, box.name) in used)
    return sorted(shown, key=lambda it: (sort_key(it.name), it.name, it.pack.name))


class ItemEntry(NamedTuple):
    item: Item
    title: str
    price: str
    particulars: list[Particular]
    option: Definition | None
    """The option that it plays as, if the site has that."""
    prose: Prose


class Shelf(NamedTuple):
    title: str
    entries: list[ItemEntry]


class BoxEntry(NamedTuple):
    box: WholeBox
    prose: Prose
    credit: Prose
    """What the box's pack says of itself, and so of where its data comes from."""
    shelves: list[Shelf]
    scenarios: list[Definition]

    @property
    def summary(self) -> str:
        nations = ", ".join(side_name(each.nation) for each in self.box.blocks)
        keywords = [each.keyword for each in self.box.items]
        counts = (plural(keywords.count(it), it) for it in ("tile", "option") if it in keywords)
        return " · ".join(filter(None, (nations, ", ".join(counts))))


def box_entries(model: Model) -> list[BoxEntry]:
    users: dict[tuple[str, str], set[Definition]] = {}
    for scenario in model.definitions:
        for box in recruited_from([scenario]):
            users.setdefault((box.pack, box.name), set()).add(scenario)
    options = options_by_spelling(model)
    return [
        BoxEntry(
            box,
            prose(model, box.body, box.pack),
            _credit(model, box.pack),
            _shelves(model, box, options),
            alphabetical(users.get((box.pack.name, box.name), ())),
        )
        for box in boxes_shown(model)
    ]


def options_by_spelling(model: Model) -> dict[str, list[Definition]]:
    found: dict[str, list[Definition]] = {}
    for option in (each for each in model.definitions if each.kind == "option"):
        for spelling in (option.name, *notes(option.body, "alias")):
            found.setdefault(loosely(spelling), []).append(option)
    return found


def played_as(item: Item, options: dict[str, list[Definition]]) -> Definition | None:
    """A pack that recruits the item may have its own option of that name, and this is the first."""
    found = options.get(loosely(item.plays_as or item.name), [])
    if item.plays_as is None and item.keyword == "option":
        own = (each for each in found if each.pack.name == item.box.pack)
        return next(iter(matching(item.name, own, lambda it: (it.name,))), None)
    return next(iter(found), None) if item.plays_as else None


def _credit(model: Model, pack: Pack) -> Prose:
    return prose(model, pack.source.header.body if pack.source.header else (), pack)


def _shelves(model: Model, box: WholeBox, options: dict[str, list[Definition]]) -> list[Shelf]:
    def entry(item: Item) -> ItemEntry:
        words = prose(model, item.node.body, box.pack)
        # An alias that differs only in its capitals is there to name a piece, and tells nothing.
        others = [each for each in words.aliases if loosely(each) != loosely(item.name)]
        return ItemEntry(
            item,
            title_of_item(item),
            price_of_item(item),
            particulars(item),
            played_as(item, options),
            words._replace(aliases=others),
        )

    shelves = (
        Shelf(
            f"{side_name(block.nation)}: {plural_noun}",
            [entry(each) for each in items if each.keyword == keyword],
        )
        for block, items in box.blocks.items()
        for keyword, plural_noun in (("tile", "recruitment tiles"), ("option", "options"))
    )
    return [each for each in shelves if each.entries]


class DeckEntry(NamedTuple):
    deck: Deck
    prose: Prose
    cards: list[tuple[Definition, int]]
    scenarios: list[Definition]

    @property
    def summary(self) -> str:
        return plural(sum(self.deck.cards.values()), "card")


def deck_entries(model: Model) -> list[DeckEntry]:
    decks = (deck for pack in model.packs for deck in pack.decks)
    return [
        DeckEntry(
            deck,
            prose(model, deck.node.body, deck.pack),
            [(card, deck.cards[card]) for card in alphabetical(deck.cards)],
            alphabetical(it for it in model.definitions if deck in it.decks.values()),
        )
        for deck in sorted(decks, key=lambda it: (sort_key(it.name), it.name, it.pack.name))
    ]
