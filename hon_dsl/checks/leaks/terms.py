"""Symbolic names for sides, which are not known until a game is played, and their equalities.

The term for `u.carrier` is `(carrier, (u,))`, and stands for that piece's side. A test such as
`u.side == s` puts two terms in one group.
"""

from collections.abc import Iterable
from typing import Any

Term = tuple[Any, ...]
Group = frozenset[Term]
Equalities = tuple[Group, ...]
"""The terms of each group are equal, and no term is in two groups."""

ITEM: Term = ("each item of the list",)
YES: Term = ("yes",)
"""A secret is revealed once the attribute after its `unless` is in a group with this."""
SOME_CARD: Term = ("some card",)
_SEEN = "has been seen"

# These keep the cost of a line from growing with the pack. Rules that people write stay below them.
_MOST_GROUPS = 32
LARGEST_GROUP = 48
LARGEST_TERM = 8


def equal_to(terms: Group, equalities: Equalities) -> Group:
    return terms.union(*(group for group in equalities if not group.isdisjoint(terms)))


def conjoin(known: Equalities, more: Iterable[Group]) -> Equalities:
    for group in more:
        merged = equal_to(group, known)
        apart = tuple(each for each in known if each.isdisjoint(group))
        if 1 < len(merged) <= LARGEST_GROUP and len(apart) < _MOST_GROUPS:
            known = (*apart, merged)
    return known


def disjoin(one: Equalities, other: Equalities) -> Equalities:
    return tuple(shared for a in one for b in other if len(shared := a & b) > 1)


def seen(cards: Iterable[Term]) -> Group:
    """In a group with `YES`, these say that the cards are in a hand or have been played."""
    return frozenset((_SEEN, each) for each in cards)


def having_seen(cards: Group) -> Equalities:
    return (seen(cards) | {YES},) if cards else ()


def cards_seen(equalities: Equalities) -> Group:
    found = (it[1] for it in equal_to(frozenset([YES]), equalities) if it[0] == _SEEN)
    cards = equal_to(frozenset(found), equalities)
    return without_item(cards | {SOME_CARD}) if cards else cards


def size(term: Term) -> int:
    return 1 + sum(map(size, term[1:]))


def without_item(terms: Group) -> Group:
    return frozenset(each for each in terms if not _has_item(each))


def _has_item(term: Term) -> bool:
    return term == ITEM or any(map(_has_item, term[1:]))
