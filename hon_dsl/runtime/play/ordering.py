"""The order in which the triggers of one moment run."""

from collections.abc import Iterator, Sequence
from typing import Any

from ..budget import charge_slow
from ..rules.handlers import Hook, Unmet
from ..table import Omniscient
from . import commuting, secrecy
from .context import Context
from .guards import try_guards
from .questions import ask_order


def in_order(game: Context, hooks: Sequence[Hook], arguments: tuple[Any, ...]) -> Iterator[Hook]:
    """Yields each hook when its turn has come and its guards hold."""
    waiting = list(hooks)
    earlier: list[Hook] = []
    while waiting := [hook for hook in waiting if hook.instance.is_in_force]:
        charge_slow(len(waiting))
        with game.untraced():
            unmet = {hook: try_guards(game, hook, arguments) for hook in waiting}
        ready = [hook for hook in waiting if not unmet[hook]]
        chosen = _next(game, ready, waiting, earlier) if ready else None
        passed = _passed_over(game, waiting, chosen, unmet)
        for hook in passed:
            game.note_clause(hook, unmet[hook])
        if chosen is None:
            return
        waiting = [hook for hook in waiting if hook != chosen and hook not in passed]
        earlier.append(chosen)
        yield chosen


def _passed_over(
    game: Context, waiting: list[Hook], chosen: Hook | None, unmet: dict[Hook, Unmet | None]
) -> dict[Hook, None]:
    """The hooks that come before the chosen one, and so have missed their turn."""
    if chosen is None:
        return dict.fromkeys(waiting)
    clause, place = chosen.clause, waiting.index(chosen)
    return dict.fromkeys(
        hook
        for index, hook in enumerate(waiting)
        if unmet[hook]
        and hook.clause.of not in clause.overrides
        and (
            clause.of in hook.clause.overrides
            or hook.clause.class_rank < clause.class_rank
            or (hook.group == chosen.group and index < place)
            or _extends(game, chosen, hook)
        )
    )


def _next(game: Context, ready: list[Hook], waiting: list[Hook], earlier: list[Hook]) -> Hook:
    if len(ready) == 1:
        return ready[0]
    heads = list({hook.group: hook for hook in reversed(ready)}.values())[::-1]
    if len({hook.clause.of for hook in heads}) < len(heads):
        heads = [hook for hook in heads if not any(_extends(game, hook, it) for it in heads)]
    overridden = {name for hook in ready for name in hook.clause.overrides}
    free = [hook for hook in heads if hook.clause.of not in overridden] or heads
    earliest = min(hook.clause.class_rank for hook in free)
    level = [hook for hook in free if hook.clause.class_rank == earliest]
    if earlier:
        current = earlier[-1]
        same_group = [hook for hook in level if hook.group == current.group]
        level = same_group or [it for it in level if it.clause.of == current.clause.of] or level
    if len(level) == 1:
        return level[0]
    offered, why = secrecy.open_to_choice(game, level, earlier), "so that a secret is kept"
    is_a_choice = offered[1:] and not isinstance(game.dialogue.table, Omniscient)
    if is_a_choice and (free_to_go := commuting.independent(game, offered, ready, waiting)):
        offered, why = [free_to_go], "since the order cannot matter"
    names = {hook: hook.clause.of._replace(pack=hook.clause.pack) for hook in level}
    first = ask_order(game, [*names.values()], [names[hook] for hook in offered], why)
    return next(hook for hook in level if names[hook] == first)


def _extends(game: Context, hook: Hook, other: Hook) -> bool:
    """Whether its pack added it to the other's declaration, and so wrote it later."""
    own, others = hook.clause, other.clause
    return own.of == others.of and others.pack in game.rules.packs[own.pack].sees
