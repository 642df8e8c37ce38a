"""Finding, refusing and carrying out what a player may do."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any

from ..budget import charge_slow
from ..errors import RefusedError, UnknownNameError
from ..memo import kept
from ..names import unknown
from ..rules.encoding import MisfitError, encode
from ..rules.handlers import ActionClause, Handler, Hook, Unmet
from ..rules.pieces import Piece
from ..showing import shown_call
from . import events, guards, turns
from .call_stack import AbandonedError
from .context import Context


@dataclass(frozen=True, slots=True)
class Action:
    name: str
    arguments: tuple[Any, ...] = ()
    side: str | None = None
    """Whose it is. None for `end_phase`, which is anybody's."""
    rule: str = ""
    bearer: Piece | None = None
    _hook: Hook | None = field(default=None, repr=False)
    _family: object = field(default=None, repr=False, compare=False)
    """Something that only its game and the copies of that share."""

    def __str__(self) -> str:
        actor = self.bearer or self.side
        return f"{actor}: " * bool(actor) + shown_call(self.name, self.arguments)


END_PHASE = Action("end_phase")


def clause_of(hook: Hook) -> ActionClause:
    assert isinstance(hook.clause, ActionClause)
    return hook.clause


@kept
def hooks_named(game: Context, name: str) -> list[Hook]:
    hooks = game.in_force.hooks("action", name)
    charge_slow(len(hooks))
    if lingering := [each for _, each in game.lifetimes.lingering]:
        hooks = [each for each in hooks if each.instance not in lingering]
    return sorted(hooks, key=lambda each: game.in_force.place(each.instance))


def bound(game: Context, hook: Hook, arguments: tuple[Any, ...]) -> Action:
    clause, instance = clause_of(hook), hook.instance
    side = clause.side(game, instance, *arguments[: clause.arguments_for_side])
    return Action(clause.key, arguments, side, clause.of.name, instance.bearer, hook, game.inputs)


def decoded(game: Context, handler: Handler, arguments: Sequence[Any]) -> tuple[Any, ...]:
    """An app's arguments, checked against the declared types."""
    hints = handler.parameter_types.values()
    if len(arguments) != len(hints):
        wanted = "1 argument" if len(hints) == 1 else f"{len(hints)} arguments"
        raise RefusedError(f"{handler.word} takes {wanted}, not {len(arguments)}")
    try:
        return tuple(map(game.decoder.decode, arguments, hints))
    except MisfitError as misfit:
        raise RefusedError(f"An argument of {handler.word} {misfit}") from None


def find(game: Context, name: str, arguments: Sequence[Any], by: str | Piece | None) -> Action:
    """The action of that name for a side or a bearer: a legal one, if there is one."""
    if name == END_PHASE.name and not arguments:
        return END_PHASE
    if name not in game.rules.action_words:
        raise unknown("action", name, game.rules.action_words)
    candidates = []
    refusal = RefusedError(f"Nothing in force lets {by or 'anyone'} {name}")
    for hook in hooks_named(game, name):
        try:
            action = bound(game, hook, decoded(game, hook.clause, arguments))
        except RefusedError as misfit:
            refusal = misfit
            continue
        if by is None or by in (action.side, action.bearer, action.rule):
            candidates.append(action)
        elif isinstance(by, Piece) and action.bearer is None and action.side == by.side:
            refusal = RefusedError(
                f"{name} is an action of the side, {action.side}, and not of {by}"
            )
    if not candidates:
        raise refusal
    with game.untraced():
        legal_ones = [each for each in candidates if not objection(game, each)]
    if len(rules := {each.rule for each in legal_ones}) > 1:
        named = " and ".join(f'"{each}"' for each in sorted(rules))
        raise UnknownNameError(f"{name} is an action of both {named}. Say whose is meant.")
    return (legal_ones or candidates)[0]


def recorded(game: Context, name: str, arguments: Sequence[Any], source: object) -> Action:
    for hook in hooks_named(game, name):
        if _source(hook) == source:
            return bound(game, hook, decoded(game, hook.clause, arguments))
    return find(game, name, arguments, None if name == END_PHASE.name else "the recorded rule")


def is_own(game: Context, action: Action) -> bool:
    if not isinstance(action, Action):
        raise TypeError(f"This takes an Action, such as game.action({action!r}) gives")
    return action._hook is None or game.in_force.holds(action._hook.instance)


def own(game: Context, action: Action) -> Action:
    """The same action for this game, if it was made for a copy of it or for its original."""
    if not is_own(game, action) and (hook := action._hook) and action._family is game.inputs:
        with suppress(RefusedError):
            return recorded(game, action.name, encode(action.arguments), _source(hook))
    return action


def source_of(action: Action) -> object:
    return action._hook and _source(action._hook)


def _source(hook: Hook) -> dict[str, Any]:
    """Whose action it is, in terms that stay true when other rules come into force."""
    clause, bearer = hook.clause, hook.instance.bearer
    source: dict[str, Any] = encode(clause.of)
    if clause.pack != clause.of.pack:
        source["added_by"] = clause.pack
    if bearer:
        source["bearer"] = bearer.id
        copies = (each for each in bearer.rule_instances if each.about.name == clause.of)
        if earlier := sum(each.id < hook.instance.id for each in copies):
            source["copy"] = earlier + 1
    return source


def objection(game: Context, action: Action) -> RefusedError | None:
    if game.progress.result:
        return RefusedError(f"The game is over: {game.progress.result}")
    if action == END_PHASE:
        unmet = guards.refusal(game, turns.END_PHASE)
        return unmet and refused(unmet, "", "")
    if action._hook is None or not game.in_force.holds(action._hook.instance):
        return RefusedError(f"{action} is not an action of this game")
    clause = clause_of(action._hook)
    if clause.phases and game.clock.phase not in clause.phases:
        reason = f"{action.name} belongs to the {' or '.join(clause.phases)} phase"
        return RefusedError(reason, [action.rule], clause.where)
    unmet = game.memo.look(_unmet, game, action._hook, decoded(game, clause, action.arguments))
    if unmet:
        game.note_clause(action._hook, unmet)
    return unmet and refused(unmet, action.rule, clause.file)


def _unmet(game: Context, hook: Hook, arguments: tuple[Any, ...]) -> Unmet | None:
    check = clause_of(hook).check
    unmet = check(game, hook.instance, *arguments) if check else None
    return unmet or guards.dry_run(game, hook.clause, hook.instance, *arguments)


def refused(unmet: Unmet, rule: str, file: str) -> RefusedError:
    where = f"{unmet.file or file}:{unmet.line}" if unmet.file or file else ""
    return RefusedError(unmet.reason, unmet.rules or filter(None, [rule]), where)


@contextmanager
def _acting(game: Context) -> Iterator[None]:
    """A block that a rule may abandon. The events that are cut short still end their changes."""
    game.is_acting = True
    try:
        yield
    except AbandonedError as abandoned:
        for frame in reversed(abandoned.frames):
            game.expire(frame)
    finally:
        game.is_acting = False


def perform(game: Context, action: Action) -> None:
    if refusal := objection(game, action):
        raise refusal
    if action._hook is None:
        turns.advance(game)
        return
    with _acting(game), game.inside(action._hook, ()):
        action._hook.clause.function(game, action._hook.instance, *action.arguments)
    turns.strike(game, "end of action")


def drive(game: Context, event: Handler, arguments: tuple[Any, ...]) -> None:
    """Raises an event from outside the rules, for what only the players or the app can judge."""
    if game.progress.result:
        raise RefusedError(f"The game is over: {game.progress.result}")
    with _acting(game):
        if unmet := events.happen(game, event, arguments):
            raise refused(unmet, "", event.file)
    game.expire("end of action")
    turns.settle(game)
