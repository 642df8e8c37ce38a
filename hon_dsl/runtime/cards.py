"""Decks, hands and discards. A deck has no order: the table says which card comes up."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from .definitions import Borne
from .effort import charge
from .encoding import Card, Side
from .errors import RuleError
from .handlers import built_in
from .lists import distinct, joined, without
from .names import Name

if TYPE_CHECKING:
    from .engine import Engine

Pile = tuple[Name, ...]


class Cards:
    def __init__(self, decks: Mapping[str, Pile]) -> None:
        self.decks = dict(decks)
        self.hands: dict[str, Pile] = {}
        self.discarded: dict[str, Pile] = {}
        self.aside: Pile = ()

    def deck(self, side: str) -> Pile:
        return self.decks.get(side, ())

    def hand(self, side: str) -> Pile:
        return self.hands.get(side, ())

    def discards(self, side: str) -> Pile:
        return self.discarded.get(side, ())

    def remove(self, cards: Iterable[Name], sides: Iterable[str]) -> None:
        """Every copy of them."""
        unwanted = set(cards)
        for side in sides:
            charge(len(self.deck(side)) + len(unwanted))
            self.decks[side] = tuple(card for card in self.deck(side) if card not in unwanted)

    def set_aside(self, cards: Pile) -> None:
        unwanted = set(cards)
        for piles in (self.decks, self.discarded):
            for side, pile in piles.items():
                charge(len(pile))
                piles[side] = tuple(card for card in pile if card not in unwanted)
        self.aside = distinct((*self.aside, *cards))


@built_in
def draw_card(game: "Engine", side: Side) -> None:
    cards = game.cards
    if not cards.deck(side):
        cards.decks[side], cards.discarded[side] = cards.discards(side), ()
    if cards.deck(side):
        card = game.ask("draw", side, f"Which card does {side} draw?", cards.deck(side))
        cards.decks[side] = without(cards.deck(side), [card])
        cards.hands[side] = joined(cards.hand(side), (card,))


@built_in
def take_card(game: "Engine", side: Side, card: Card) -> None:
    game.cards.aside = without(game.cards.aside, [card])
    game.cards.hands[side] = joined(game.cards.hand(side), (card,))
    game.roster.use(Borne(card))


@built_in
def discard_card(game: "Engine", side: Side, card: Card) -> None:
    cards = game.cards
    if card not in cards.hand(side):
        raise RuleError(f'{side} cannot discard "{card}", which is not in its hand.')
    cards.hands[side] = without(cards.hand(side), [card])
    cards.discarded[side] = (*cards.discards(side), card)
