"""Decks, hands and discards. A deck has no order: the table says which card comes up."""

from collections.abc import Iterable, Mapping

from ..budget import charge
from ..lists import distinct, joined, without
from ..names import Name
from ..tracked import Tracked

Pile = tuple[Name, ...]


class Cards(Tracked):
    decks: Mapping[str, Pile] = {}
    hands: Mapping[str, Pile] = {}
    discarded: Mapping[str, Pile] = {}
    aside: Pile = ()
    last_seen_aside: Pile = ()
    """Those that have been set aside, and not discarded since."""
    taken: Mapping[str, Pile] = {}
    """Of those, the ones that each side has taken."""
    gone_unseen: Mapping[str, int] = {}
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
            kept = _but_for(self.deck(side), unwanted)
            if self.hand(side):
                lost = self.gone_unseen.get(side, 0) + len(self.deck(side)) - len(kept)
                self.gone_unseen = {**self.gone_unseen, side: lost}
            self.decks = {**self.decks, side: kept}

    def set_aside(self, cards: Pile) -> None:
        unwanted = set(cards)
        self.remove(cards, self.decks)
        self.discarded = {side: _but_for(it, unwanted) for side, it in self.discarded.items()}
        self.taken = {side: _but_for(it, unwanted) for side, it in self.taken.items()}
        self.aside = distinct((*self.aside, *cards))
        self.last_seen_aside = distinct((*self.last_seen_aside, *cards))

    def reshuffle(self, side: str) -> None:
        self.decks = {**self.decks, side: self.discards(side)}
        self.discarded = {**self.discarded, side: ()}
        self.gone_unseen = {**self.gone_unseen, side: 0}

    def draw(self, side: str, card: Name) -> None:
        self.decks = {**self.decks, side: without(self.deck(side), [card])}
        self._put_in_hand(side, card)

    def take(self, side: str, card: Name) -> None:
        self.aside = without(self.aside, [card])
        if card in self.aside_as_known_to(side):
            self.taken = {**self.taken, side: (*self.taken.get(side, ()), card)}
        self._put_in_hand(side, card)

    def _put_in_hand(self, side: str, card: Name) -> None:
        self.hands = {**self.hands, side: joined(self.hand(side), (card,))}

    def discard(self, side: str, card: Name) -> None:
        self.hands = {**self.hands, side: without(self.hand(side), [card])}
        self.discarded = {**self.discarded, side: (*self.discards(side), card)}
        self.last_seen_aside = without(self.last_seen_aside, [card])

    def shuffle_in(self, side: str, card: Name) -> None:
        """It is from the side's discards, or else from those set aside, or else a new copy."""
        if card in self.discards(side):
            self.discarded = {**self.discarded, side: without(self.discards(side), [card])}
        else:
            self.aside = without(self.aside, [card])
            self.last_seen_aside = without(self.last_seen_aside, [card])
        self.decks = {**self.decks, side: joined(self.deck(side), (card,))}

    def everywhere(self) -> set[Name]:
        piles = (*self.decks.values(), *self.hands.values(), *self.discarded.values(), self.aside)
        return {card for pile in piles for card in pile}


def _but_for(pile: Pile, unwanted: set[Name]) -> Pile:
    charge(len(pile) + len(unwanted))
    return tuple(card for card in pile if card not in unwanted)
