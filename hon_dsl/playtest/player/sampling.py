"""Picks one legal way to take an action that the player has no tactics for."""

import random
from collections.abc import Callable, Sequence
from typing import Any

from hon_dsl.runtime import Action, Piece, Position
from hon_dsl.runtime.board import distance
from hon_dsl.runtime.play import actions, guards, listing
from hon_dsl.runtime.play.engine import Engine
from hon_dsl.runtime.rules.handlers import Hook

_MOST_TRIED = 6
_MOST_PLACES = 16
_NO_TARGET = -1000

Liking = Callable[[Any], float]


def sample(
    game: Engine, hook: Hook, side: str, chance: random.Random, liking: Liking
) -> Action | None:
    """It tries only a few last arguments, since there may be hundreds."""
    clause, arguments = actions.clause_of(hook), ()
    if not clause.offers:
        return next(iter(listing.first_legal(game, hook, side, ())), None)
    picked: tuple[Any, ...] = arguments
    while len(picked) + 1 < len(clause.offers):
        if not (options := _liked(listing.options(game, hook, side, picked), chance, liking)):
            return None
        picked = (*picked, options[0])
    offered = [each[-1] for each in listing.on_offer(game, hook, side, picked)]
    for last in _liked(offered, chance, liking)[:_MOST_TRIED]:
        if guards.dry_run(game, clause, hook.instance, *picked, last) is None:
            action = actions.bound(game, hook, (*picked, last))
            if action.side == side:
                return action
    return None


def _liked(options: Sequence[Any], chance: random.Random, liking: Liking) -> list[Any]:
    scored = [(liking(each) + chance.random(), number) for number, each in enumerate(options)]
    return [options[number] for score, number in sorted(scored, reverse=True) if score > _NO_TARGET]


def indifferent(_option: object) -> float:
    return 0


def for_an_attack(friends: Sequence[Piece], enemies: Sequence[Piece]) -> Liking:
    """A template goes where it covers enemies and no friends."""
    under: dict[tuple[float, float], float] = {}
    for pieces, worth in ((enemies, 1), (friends, -2)):
        for x, y in (space for each in pieces for space in each.spaces):
            for corner in ((x + dx, y + dy) for dx in (-0.5, 0.5) for dy in (-0.5, 0.5)):
                under[corner] = under.get(corner, 0) + worth

    def liking(option: object) -> float:
        if isinstance(option, Position) and option.is_interspace:
            return under[option] if under.get(option, 0) > 0 else 2 * _NO_TARGET
        if isinstance(option, Piece) and option in friends:
            return 0
        return -_gap(option, enemies)

    return liking


def towards(places: Sequence[Position], actor: Piece | None, *, is_aimed: bool = False) -> Liking:
    """If it `is_aimed`, nothing will do but the side's own pieces and what is at those places."""
    few = [tuple(places[:: 1 + len(places) // _MOST_PLACES])] if places else []

    def liking(option: object) -> float:
        if isinstance(option, Piece) and (not is_aimed or (actor and option.side == actor.side)):
            return 2 * (option is actor)
        gap = _gap(option, few)
        return 2 * _NO_TARGET if is_aimed and gap else -gap

    return liking


def _gap(option: object, targets: Sequence[Any]) -> float:
    """How far a space or the end of a path is from the nearest target."""
    if type(option) is tuple and option and isinstance(option[-1], Position):
        option = option[-1]
    if not isinstance(option, Position | Piece):
        return 0
    return min((distance(option, each) for each in targets), default=0)
