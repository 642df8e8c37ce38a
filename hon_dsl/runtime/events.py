"""An event: permission, replacement, then its triggers around its default effect."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from . import secrecy
from .budget import charge_slow
from .definitions import RuleInstance
from .handlers import Clause, Handler, Unmet
from .trace import shown_call
from .values import only_looking

if TYPE_CHECKING:
    from .engine import Engine

Arguments = tuple[Any, ...]

_ALREADY_REPLACING = Unmet("this clause is still running, so it cannot replace again", 0)


class Hook(NamedTuple):
    clause: Clause
    instance: RuleInstance

    @property
    def group(self) -> object:
        """Hooks of one group run as written, with no question asked."""
        return self.clause.of, self.clause.pack

    def extends(self, other: "Hook", game: "Engine") -> bool:
        """Whether its pack added it to the other's declaration, and so wrote it later."""
        own, others = self.clause, other.clause
        return own.of == others.of and others.pack in game.rules.packs[own.pack].sees


def dry_run(game: "Engine", handler: Handler, *arguments: Any) -> Unmet | None:
    """The first of its guards that does not hold."""
    if not handler.guarded:
        return None
    game.spend(1)
    was, game.dry_run = game.dry_run, True
    try:
        unmet: Unmet | None = only_looking(game, handler.function, *arguments)
    finally:
        game.dry_run = was
    return unmet


def refusal(game: "Engine", event: Handler, arguments: Arguments) -> Unmet | None:
    """Why the event cannot happen, if it cannot."""
    return only_looking(game, _refusal, event, arguments)


def _refusal(game: "Engine", event: Handler, arguments: Arguments) -> Unmet | None:
    if unmet := dry_run(game, event, *arguments):
        return unmet._replace(file=unmet.file or event.file)
    forbids = _holding(game, game.hooks("forbid", event.key), arguments)
    if not forbids:
        return None
    allows = _holding(game, game.hooks("allow", event.key), arguments)
    lifted = {name for clause in allows for name in clause.despite}
    standing = [clause for clause in forbids if clause.of not in lifted]
    if not standing:
        return None
    rules = tuple(dict.fromkeys(clause.of.name for clause in standing))
    call = shown_call(event.word, arguments)
    reason = f'"{standing[0].of}" forbids {call}'
    return Unmet(reason, standing[0].line, standing[0].file, rules)


def _holding(game: "Engine", hooks: Sequence[Hook], arguments: Arguments) -> list[Clause]:
    holding = []
    game.spend(len(hooks))
    for hook in hooks:
        unmet = hook.clause.function(game, hook.instance, *arguments)
        if game.trace is not None:
            game.note_clause(hook, unmet)
        if not unmet:
            holding.append(hook.clause)
    return holding


def happen(game: "Engine", event: Handler, arguments: Arguments) -> Unmet | None:
    """Runs the event, or says why it did not happen."""
    with game.inside(event, arguments) as frame:
        unmet = refusal(game, event, arguments)
        if unmet is None and not _replaced(game, event, arguments):
            run_triggers(game, "before", event.key, arguments)
            # The guards run again here, since a trigger may have changed things.
            unmet = event.function(game, *arguments)
            if unmet is None:
                game.note_happened(event, arguments)
                run_triggers(game, "after", event.key, arguments)
        if unmet:
            game.note(f"does not happen: {unmet.reason}")
    game.lifetimes.expire(game, frame)
    return unmet


def _replaced(game: "Engine", event: Handler, arguments: Arguments) -> bool:
    if not (hooks := game.hooks("instead of", event.key)):
        return False
    # A clause never replaces what it has raised itself, so two that cover each other come to rest.
    running = {frame.what for frame in game.frames}
    for hook in hooks:
        if hook in running:
            game.note_clause(hook, _ALREADY_REPLACING)
    waiting = [hook for hook in hooks if hook not in running]
    return any(_run(game, hook, arguments) for hook in _in_order(game, waiting, arguments))


def run_triggers(game: "Engine", keyword: str, key: str, arguments: Arguments = ()) -> None:
    if hooks := game.hooks(keyword, key):
        for hook in _in_order(game, hooks, arguments):
            _run(game, hook, arguments)


def _run(game: "Engine", hook: Hook, arguments: Arguments) -> bool:
    with game.inside(hook, ()):
        unmet = hook.clause.function(game, hook.instance, *arguments)
        if unmet and game.trace is not None:
            game.take_back_note(hook, unmet)
    return unmet is None


def _in_order(game: "Engine", hooks: Sequence[Hook], arguments: Arguments) -> Iterator[Hook]:
    """Yields each hook when its turn has come and its guards hold."""
    waiting = list(hooks)
    earlier: list[Hook] = []
    while waiting := [hook for hook in waiting if game.roster.in_force(hook.instance)]:
        charge_slow(len(waiting))
        with game.untraced():
            unmet = {
                hook: dry_run(game, hook.clause, hook.instance, *arguments) for hook in waiting
            }
        ready = [hook for hook in waiting if not unmet[hook]]
        chosen = _next(game, ready, earlier) if ready else None
        passed = _passed_over(game, waiting, chosen, unmet)
        for hook in passed:
            game.note_clause(hook, unmet[hook])
        if chosen is None:
            return
        waiting = [hook for hook in waiting if hook != chosen and hook not in passed]
        earlier.append(chosen)
        yield chosen


def _passed_over(
    game: "Engine", waiting: list[Hook], chosen: Hook | None, unmet: dict[Hook, Unmet | None]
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
            or chosen.extends(hook, game)
        )
    )


def _next(game: "Engine", ready: list[Hook], earlier: list[Hook]) -> Hook:
    if len(ready) == 1:
        return ready[0]
    heads = list({hook.group: hook for hook in reversed(ready)}.values())[::-1]
    if len({hook.clause.of for hook in heads}) < len(heads):
        heads = [hook for hook in heads if not any(hook.extends(it, game) for it in heads)]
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
    return _chosen(game, level, secrecy.open_to_choice(game, level, earlier))


def _chosen(game: "Engine", level: list[Hook], offered: list[Hook]) -> Hook:
    names = {hook: hook.clause.of._replace(pack=hook.clause.pack) for hook in level}
    first = game.ask_order([*names.values()], [names[hook] for hook in offered])
    return next(hook for hook in level if names[hook] == first)
