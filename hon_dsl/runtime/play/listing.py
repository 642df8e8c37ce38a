"""The legal ways to finish an action, all of them or only the first."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from ..budget import charge_slow
from ..errors import RuleError
from ..lists import counted
from ..memo import kept
from ..rules.handlers import Hook
from . import guards, turns
from .actions import END_PHASE, Action, bound, clause_of
from .call_stack import BUDGET
from .context import Context

Arguments = tuple[Any, ...]

_FOR_MANY_TRIES = BUDGET**2
"""To see whether a kept list still holds may take the work of all its tries at once."""


@kept
def timely(game: Context, phase: str) -> list[Hook]:
    """The actions in force that belong to the phase: the oldest rule's first, as it has them."""
    in_force = game.in_force
    clauses = (it for it in game.rules.action_clauses if it.pack in game.packs)
    lingering = [each for _, each in game.lifetimes.lingering]
    hooks = [
        Hook(clause, instance)
        for clause in clauses
        if phase in (clause.phases or [phase])
        for instance in in_force.copies[clause.of]
        if instance not in lingering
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
    hooks = (each for each in hooks_now(game) if name in (None, each.clause.key))
    found = [action for hook in hooks for action in _completions(game, hook, side, ())]
    if name in (None, END_PHASE.name) and can_end_phase(game):
        found.append(END_PHASE)
    return found


def options(game: Context, hook: Hook, side: str | None, arguments: Arguments) -> list[Any]:
    """What the next argument may be, if the action is to have a legal end."""
    if len(arguments) + 1 == len(clause_of(hook).offers):
        return [each.arguments[-1] for each in _completions(game, hook, side, arguments)]
    longer = on_offer(game, hook, side, arguments)
    return [each[-1] for each in longer if can_finish(game, hook, side, each)]


def can_finish(game: Context, hook: Hook, side: str | None, arguments: Arguments = ()) -> bool:
    game.steps_left = _FOR_MANY_TRIES
    return bool(_search(game, hook, side, arguments, 1).actions)


def first_legal(game: Context, hook: Hook, side: str | None, arguments: Arguments) -> list[Action]:
    """One legal action that starts with these arguments, which `options` gave, or none."""
    if arguments and len(arguments) == len(clause_of(hook).offers):
        return [bound(game, hook, arguments)]
    game.steps_left = _FOR_MANY_TRIES
    return _search(game, hook, side, arguments, 1).actions


def _completions(game: Context, hook: Hook, side: str | None, arguments: Arguments) -> list[Action]:
    game.steps_left = _FOR_MANY_TRIES
    return _search(game, hook, side, arguments, None).actions


class _Found(NamedTuple):
    actions: list[Action]
    tries: int


@kept
def _search(
    game: Context, hook: Hook, side: str | None, arguments: Arguments, enough: int | None
) -> _Found:
    """The legal actions that start with these arguments. Each try has a budget of its own."""
    clause, instance = clause_of(hook), hook.instance
    is_last = len(arguments) + 1 >= len(clause.offers)
    actions: list[Action] = []
    tries = 0
    for longer in on_offer(game, hook, side, arguments) if clause.offers else [()]:
        tries += 1
        if is_last:
            game.steps_left = BUDGET
            if guards.dry_run(game, clause, instance, *longer) is None:
                action = bound(game, hook, longer)
                actions += [action] * (side in (None, action.side))
        else:
            game.steps_left = _FOR_MANY_TRIES
            found = _search(game, hook, side, longer, enough)
            actions += found.actions
            tries += found.tries
        if tries > BUDGET:
            error = RuleError(f"There are more than {BUDGET:,} ways to try {clause.key}.")
            error.where = clause.where
            raise error
        if len(actions) == enough:
            break
    game.steps_left = _FOR_MANY_TRIES
    return _Found(actions, tries)


def on_offer(
    game: Context, hook: Hook, side: str | None, arguments: Arguments
) -> Iterator[Arguments]:
    """With each next argument that is on offer, unless it is already another side's action."""
    clause, instance = clause_of(hook), hook.instance
    game.steps_left = BUDGET
    is_told = side is not None and len(arguments) == clause.arguments_for_side
    if is_told and clause.side(game, instance, *arguments) != side:
        return
    seen = set()
    for offered in clause.offer_for[len(arguments)](game, instance, *arguments):
        for option in counted(offered):
            if option not in seen:
                seen.add(option)
                yield (*arguments, option)
        game.steps_left = BUDGET
