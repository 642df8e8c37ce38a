"""The events of pieces, cards and actions that every pack has."""

from collections.abc import Callable
from typing import Concatenate, ParamSpec

from ..errors import RuleError
from ..names import Name
from ..rules.definitions import RuleRef
from ..rules.encoding import Ability, Card, Side
from ..rules.handlers import Event
from ..rules.pieces import Piece
from .call_stack import AbandonedError
from .context import Context
from .questions import ask

A = ParamSpec("A")

A_CHANGE = 100
"""The steps that a new piece, a grant or a `tell` costs."""


def _built_in(effect: Callable[Concatenate[Context, A], None]) -> Event[A]:
    return Event(effect.__name__, effect, "", 0)


@_built_in
def discard(game: Context, piece: Piece) -> None:
    game.roster.discard(piece)


@_built_in
def bring_back(game: Context, piece: Piece) -> None:
    game.spend(A_CHANGE)
    game.bring_back(piece)


def abilities_of(piece: Piece) -> tuple[Name, ...]:
    names = (each.about.name for each in piece.rule_instances)
    return tuple(dict.fromkeys(name for name in names if name.kind == "ability"))


@_built_in
def copy_ability(game: Context, ability: Ability, giver: Piece, taker: Piece) -> None:
    for instance in giver.rule_instances:
        about = instance.about
        if about.name == ability and isinstance(taker, about.borne_by):
            arguments = tuple(getattr(instance, field) for field, _ in about.parameters)
            game.spend(A_CHANGE)
            game.give(RuleRef(ability, arguments), taker)


@_built_in
def draw_card(game: Context, side: Side) -> None:
    cards = game.cards
    if not cards.deck(side):
        cards.reshuffle(side)
    if cards.deck(side):
        card = ask(game, "draw", side, f"Which card does {side} draw?", cards.deck(side))
        cards.draw(side, card)
        game.in_force.use(RuleRef(card), openly=False)


@_built_in
def take_card(game: Context, side: Side, card: Card) -> None:
    game.cards.take(side, card)
    game.in_force.use(RuleRef(card), openly=False)


take_card.secret_arguments = True


@_built_in
def discard_card(game: Context, side: Side, card: Card) -> None:
    if card not in game.cards.hand(side):
        raise RuleError(f'{side} cannot discard "{card}", which is not in its hand.')
    game.cards.discard(side, card)
    game.in_force.use(RuleRef(card))


@_built_in
def shuffle_in(game: Context, side: Side, card: Card) -> None:
    game.cards.shuffle_in(side, card)
    game.in_force.use(RuleRef(card))


@_built_in
def abandon_action(game: Context) -> None:
    if game.is_acting:
        raise AbandonedError(game.frames)


_RAISABLE: list[Event[...]] = [
    discard,
    bring_back,
    copy_ability,
    draw_card,
    take_card,
    discard_card,
    shuffle_in,
]


def find_event(game: Context, written: str) -> Event[...]:
    """A pack's own event of that word comes before a built-in one."""
    if not any(f"{pack}.{written}" in game.rules.events for pack in game.packs):
        for each in _RAISABLE:
            if each.key == written:
                return each
    return game.rules.find_event(written, game.packs)
