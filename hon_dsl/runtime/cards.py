"""Decks, hands and discards. A deck has no order: the table says which card comes up."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from .budget import charge
from .definitions import RuleRef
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
        self.last_seen_aside: Pile = ()
        """Those that have been set aside, and not discarded since."""
        self.taken: dict[str, Pile] = {}
        """Of those, the ones that each side has taken."""
        self.gone_unseen: dict[str, int] = {}
        """How many cards have been taken out of each deck while its side held a hand."""

    def deck(self, side: str) -> Pile:
        return self.decks.get(side, ())

    def hand(self, side: str) -> Pile:
        return self.hands.get(side, ())

    def discards(self, side: str) -> Pile:
        return self.discarded.get(side, ())

    def aside_as_known_to(self, side: str) -> Pile:
        """No side sees which card another takes."""
        return without(self.last_seen_aside, self.taken.get(side, ()))

    def deck_size_as_known_to(self, side: str | None, owner: str) -> int:
        """The number of copies that a deck has lost would tell how many are in the hand."""
        unseen = 0 if side in (owner, None) else self.gone_unseen.get(owner, 0)
        return len(self.deck(owner)) + unseen

    def remove(self, cards: Iterable[Name], sides: Iterable[str]) -> None:
        """Every copy of them."""
        unwanted = set(cards)
        for side in sides:
            charge(len(self.deck(side)) + len(unwanted))
            kept = tuple(card for card in self.deck(side) if card not in unwanted)
            if self.hand(side):
                lost = len(self.deck(side)) - len(kept)
                self.gone_unseen[side] = self.gone_unseen.get(side, 0) + lost
            self.decks[side] = kept

    def set_aside(self, cards: Pile) -> None:
        unwanted = set(cards)
        self.remove(cards, list(self.decks))
        for piles in (self.discarded, self.taken):
            for side, pile in piles.items():
                charge(len(pile))
                piles[side] = tuple(card for card in pile if card not in unwanted)
        self.aside = distinct((*self.aside, *cards))
        self.last_seen_aside = distinct((*self.last_seen_aside, *cards))


@built_in
def draw_card(game: "Engine", side: Side) -> None:
    cards = game.cards
    if not cards.deck(side):
        cards.decks[side], cards.discarded[side] = cards.discards(side), ()
        cards.gone_unseen[side] = 0
    if cards.deck(side):
        card = game.ask("draw", side, f"Which card does {side} draw?", cards.deck(side))
        cards.decks[side] = without(cards.deck(side), [card])
        _put_in_hand(game, side, card)


@built_in
def take_card(game: "Engine", side: Side, card: Card) -> None:
    cards = game.cards
    cards.aside = without(cards.aside, [card])
    if card in cards.aside_as_known_to(side):
        cards.taken[side] = (*cards.taken.get(side, ()), card)
    _put_in_hand(game, side, card)


take_card.secret_arguments = True


def _put_in_hand(game: "Engine", side: Side, card: Card) -> None:
    game.cards.hands[side] = joined(game.cards.hand(side), (card,))
    game.roster.use(RuleRef(card), openly=False)


@built_in
def discard_card(game: "Engine", side: Side, card: Card) -> None:
    cards = game.cards
    if card not in cards.hand(side):
        raise RuleError(f'{side} cannot discard "{card}", which is not in its hand.')
    cards.hands[side] = without(cards.hand(side), [card])
    cards.discarded[side] = (*cards.discards(side), card)
    cards.last_seen_aside = without(cards.last_seen_aside, [card])
    game.roster.use(RuleRef(card))
