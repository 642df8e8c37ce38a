"""Whether something could happen, found without doing it."""

from collections.abc import Sequence
from typing import Any

from ..memo import kept
from ..rules.handlers import Clause, Handler, Hook, Unmet
from ..showing import shown_call
from .context import Context


def dry_run(game: Context, handler: Handler, *arguments: Any) -> Unmet | None:
    """The first of its guards that does not hold."""
    if not handler.guarded:
        return None
    game.spend(1)
    was, game.dry_run = game.dry_run, True
    try:
        unmet: Unmet | None = handler.function(game, *arguments)
    finally:
        game.dry_run = was
    return unmet


def try_guards(game: Context, hook: Hook, arguments: tuple[Any, ...]) -> Unmet | None:
    """They are one look at the game, so a trace tells of each value in them once."""
    return game.memo.look(dry_run, game, hook.clause, hook.instance, *arguments)


@kept
def refusal(game: Context, event: Handler, *arguments: Any) -> Unmet | None:
    """Why the event cannot happen, if it cannot."""
    if unmet := dry_run(game, event, *arguments):
        return unmet._replace(file=unmet.file or event.file)
    forbids = _holding(game, game.in_force.hooks("forbid", event.key, arguments), arguments)
    if not forbids:
        return None
    allows = _holding(game, game.in_force.hooks("allow", event.key, arguments), arguments)
    lifted = {name for clause in allows for name in clause.despite}
    standing = [clause for clause in forbids if clause.of not in lifted]
    if not standing:
        return None
    rules = tuple(dict.fromkeys(clause.of.name for clause in standing))
    call = shown_call(event.word, arguments)
    reason = f'"{standing[0].of}" forbids {call}'
    return Unmet(reason, standing[0].line, standing[0].file, rules)


def _holding(game: Context, hooks: Sequence[Hook], arguments: tuple[Any, ...]) -> list[Clause]:
    holding = []
    game.spend(len(hooks))
    for hook in hooks:
        unmet = hook.clause.function(game, hook.instance, *arguments)
        if game.trace is not None or game.applied is not None:
            game.note_clause(hook, unmet)
        if not unmet:
            holding.append(hook.clause)
    return holding
