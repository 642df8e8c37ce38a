"""The legal ways to finish an action, one at a time, so that a caller can stop at the first."""

from collections.abc import Iterator
from typing import Any

from ..budget import charge_slow
from ..memo import kept
from ..rules.handlers import Hook
from . import guards, turns
from .actions import END_PHASE, Action, bound, clause_of
from .call_stack import BUDGET
from .context import Context


@kept
def timely(game: Context, phase: str) -> list[Hook]:
    """The actions in force that belong to the phase: the oldest rule's first, as it has them."""
    in_force = game.in_force
    clauses = (it for it in game.rules.action_clauses if it.pack in game.packs)
    hooks = [
        Hook(clause, instance)
        for clause in clauses
        if phase in (clause.phases or [phase])
        for instance in in_force.copies[clause.of]
    ]
    charge_slow(len(hooks))
    return sorted(hooks, key=lambda each: in_force.place(each.instance))


def hooks_now(game: Context) -> list[Hook]:
    return [] if game.progress.result else timely(game, game.clock.phase)


def names_now(game: Context) -> list[str]:
    names = dict.fromkeys(each.clause.key for each in hooks_now(game))
    return [] if game.progress.result else [*names, END_PHASE.name]


def can_end_phase(game: Context) -> bool:
    game.steps_left = BUDGET
    return not (game.progress.result or guards.refusal(game, turns.END_PHASE))


def legal(game: Context, side: str | None, name: str | None) -> list[Action]:
    found = [
        bound(game, hook, arguments)
        for hook in hooks_now(game)
        if name in (None, hook.clause.key)
        for arguments in Search(game, hook, side).completions(())
    ]
    if name in (None, END_PHASE.name) and can_end_phase(game):
        found.append(END_PHASE)
    return found


class Search:
    """Its offers share one budget, and each try of the guards has one of its own."""

    def __init__(self, game: Context, hook: Hook, side: str | None) -> None:
        self._game = game
        self._clause = clause_of(hook)
        self._instance = hook.instance
        self._offers = tuple(self._clause.offers.values())
        self._side = side
        self._steps_left = BUDGET

    def offered(self, arguments: tuple[Any, ...]) -> dict[Any, None]:
        """What the next argument might be."""
        game = self._game
        game.steps_left = self._steps_left
        options = self._offers[len(arguments)](game, self._instance, *arguments)
        game.spend(len(options) + 1)
        self._steps_left = game.steps_left
        return dict.fromkeys(options)

    def completions(self, arguments: tuple[Any, ...]) -> Iterator[tuple[Any, ...]]:
        """Each legal list of arguments that starts with these."""
        if len(arguments) == len(self._offers):
            if self._is_legal(arguments):
                yield arguments
        elif self._may_be_the_sides(arguments):
            is_last = len(arguments) + 1 == len(self._offers)
            for option in self.offered(arguments):
                longer = (*arguments, option)
                if not is_last:
                    yield from self.completions(longer)
                elif self._is_legal(longer):
                    yield longer

    def first(self, arguments: tuple[Any, ...]) -> tuple[Any, ...] | None:
        return next(self.completions(arguments), None)

    def _is_legal(self, arguments: tuple[Any, ...]) -> bool:
        self._game.steps_left = BUDGET
        unmet = guards.dry_run(self._game, self._clause, self._instance, *arguments)
        return unmet is None and self._may_be_the_sides(arguments)

    def _may_be_the_sides(self, arguments: tuple[Any, ...]) -> bool:
        if self._side is None or len(arguments) < (needed := self._clause.arguments_for_side):
            return True
        return self._clause.side(self._game, self._instance, *arguments[:needed]) == self._side
