"""An event: permission, replacement, then its triggers around its default effect."""

from typing import Any

from ..rules.handlers import Handler, Hook, Unmet
from .context import Context
from .guards import refusal
from .ordering import in_order

Arguments = tuple[Any, ...]

_ALREADY_REPLACING = Unmet("this clause is still running, so it cannot replace again", 0)


def happen(game: Context, event: Handler, arguments: Arguments) -> Unmet | None:
    """Runs the event, or says why it did not happen."""
    with game.inside(event, arguments) as frame:
        unmet = refusal(game, event, *arguments)
        if unmet is None and not _replaced(game, event, arguments):
            run_triggers(game, "before", event.key, arguments)
            # The guards run again here, since a trigger may have changed things.
            unmet = event.function(game, *arguments)
            if unmet is None:
                game.note_happened(event, arguments)
                run_triggers(game, "after", event.key, arguments)
        if unmet:
            game.note(f"does not happen: {unmet.reason}")
    game.expire(frame)
    return unmet


def _replaced(game: Context, event: Handler, arguments: Arguments) -> bool:
    if not (hooks := game.in_force.hooks("instead of", event.key, arguments)):
        return False
    # A clause never replaces what it has raised itself, so two that cover each other come to rest.
    running = {frame.what for frame in game.frames}
    for hook in hooks:
        if hook in running:
            game.note_clause(hook, _ALREADY_REPLACING)
    waiting = [hook for hook in hooks if hook not in running]
    return any(_run(game, hook, arguments) for hook in in_order(game, waiting, arguments))


def run_triggers(game: Context, keyword: str, key: str, arguments: Arguments = ()) -> None:
    if hooks := game.in_force.hooks(keyword, key, arguments):
        for hook in in_order(game, hooks, arguments):
            _run(game, hook, arguments)


def _run(game: Context, hook: Hook, arguments: Arguments) -> bool:
    with game.inside(hook, ()):
        unmet = hook.clause.function(game, hook.instance, *arguments)
        if unmet and game.trace is not None:
            game.take_back_note(hook, unmet)
    return unmet is None
