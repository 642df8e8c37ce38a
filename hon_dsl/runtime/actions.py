"""Listing, refusing and carrying out what a player may do."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from . import clock, events
from .budget import charge
from .call_stack import BUDGET
from .encoding import Decoder, MisfitError, encode
from .engine import Engine
from .errors import RefusedError, UnknownNameError
from .events import Hook
from .handlers import ActionClause, Handler, Unmet
from .names import unknown
from .pieces import Piece
from .trace import shown_call


@dataclass(frozen=True)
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


def _all_hooks(game: Engine) -> tuple[tuple[Hook, ActionClause], ...]:
    roster = game.roster
    if roster.actions is None:
        roster.actions = tuple(
            (Hook(clause, instance), clause)
            for instance in roster.all_instances()
            for clause in game.rules.clauses_of.get(instance.about.name, ())
            if isinstance(clause, ActionClause) and clause.pack in roster.packs
        )
    charge(len(roster.actions))
    return roster.actions


def _bound(game: Engine, hook: Hook, clause: ActionClause, arguments: tuple[Any, ...]) -> Action:
    side = clause.side(game, hook.instance, *arguments)
    return Action(
        clause.key, arguments, side, clause.of.name, hook.instance.bearer, hook, game.inputs
    )


def _timely(game: Engine) -> Iterator[tuple[Hook, ActionClause]]:
    phase = game.clock.phase
    return (each for each in _all_hooks(game) if phase in (each[1].phases or [phase]))


def names_now(game: Engine) -> list[str]:
    return (
        [] if game.result else [*dict.fromkeys(it.key for _, it in _timely(game)), END_PHASE.name]
    )


def legal(game: Engine, side: str | None, name: str | None) -> list[Action]:
    if game.result:
        return []
    found = []
    for hook, clause in _timely(game):
        if name not in (None, clause.key):
            continue
        game.steps_left = BUDGET
        for arguments in list(dict.fromkeys(clause.offers(game, hook.instance))):
            game.steps_left = BUDGET
            if not events.dry_run(game, clause, hook.instance, *arguments):
                found.append(_bound(game, hook, clause, arguments))
    if name in (None, END_PHASE.name) and not events.refusal(game, clock.END_PHASE, ()):
        found.append(END_PHASE)
    return [action for action in found if side is None or action.side in (side, None)]


def decoded(game: Engine, handler: Handler, arguments: Sequence[Any]) -> tuple[Any, ...]:
    """An app's arguments, checked against the declared types."""
    hints = handler.parameter_types
    if len(arguments) != len(hints):
        wanted = "1 argument" if len(hints) == 1 else f"{len(hints)} arguments"
        raise RefusedError(f"{handler.word} takes {wanted}, not {len(arguments)}")
    decoder = Decoder(game.rules, game.roster.packs, game.sides, game.roster.pieces)
    try:
        return tuple(map(decoder.decode, arguments, hints))
    except MisfitError as misfit:
        raise RefusedError(f"An argument of {handler.word} {misfit}") from None


def find(game: Engine, name: str, arguments: Sequence[Any], by: str | Piece | None) -> Action:
    """The action of that name for a side or a bearer: a legal one, if there is one."""
    if name == END_PHASE.name and not arguments:
        return END_PHASE
    if name not in game.rules.action_words:
        raise unknown("action", name, game.rules.action_words)
    candidates = []
    refusal = RefusedError(f"Nothing in force lets {by or 'anyone'} {name}")
    for hook, clause in _all_hooks(game):
        if clause.key != name:
            continue
        try:
            action = _bound(game, hook, clause, decoded(game, clause, arguments))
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


def recorded(game: Engine, name: str, arguments: Sequence[Any], source: object) -> Action:
    for hook, clause in _all_hooks(game):
        if clause.key == name and _source(hook) == source:
            return _bound(game, hook, clause, decoded(game, clause, arguments))
    return find(game, name, arguments, None if name == END_PHASE.name else "the recorded rule")


def own(game: Engine, action: Action) -> Action:
    """The same action for this game, if it was made for a copy of it or for its original."""
    if not isinstance(action, Action):
        raise TypeError(f"This takes an Action, such as game.action({action!r}) gives")
    hook = action._hook
    if hook and action._family is game.inputs and not game.roster.in_force(hook.instance):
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


def objection(game: Engine, action: Action) -> RefusedError | None:
    if game.result:
        return RefusedError(f"The game is over: {game.result}")
    if action == END_PHASE:
        unmet = events.refusal(game, clock.END_PHASE, ())
        return unmet and refused(unmet, "", "")
    if action._hook is None or not game.roster.in_force(action._hook.instance):
        return RefusedError(f"{action} is not an action of this game")
    clause, instance = action._hook
    assert isinstance(clause, ActionClause)
    if clause.phases and game.clock.phase not in clause.phases:
        reason = f"{action.name} belongs to the {' or '.join(clause.phases)} phase"
        return RefusedError(reason, [action.rule], clause.where)
    unmet = events.dry_run(game, clause, instance, *decoded(game, clause, action.arguments))
    if unmet:
        game.note_clause(action._hook, unmet)
    return unmet and refused(unmet, action.rule, clause.file)


def refused(unmet: Unmet, rule: str, file: str) -> RefusedError:
    where = f"{unmet.file or file}:{unmet.line}" if unmet.file or file else ""
    return RefusedError(unmet.reason, unmet.rules or filter(None, [rule]), where)


def perform(game: Engine, action: Action) -> None:
    if refusal := objection(game, action):
        raise refusal
    if action._hook is None:
        clock.advance(game)
        return
    with game.inside(action._hook, ()):
        action._hook.clause.function(game, action._hook.instance, *action.arguments)
    clock.strike(game, "end of action")


def drive(game: Engine, event: Handler, arguments: tuple[Any, ...]) -> None:
    """Raises an event from outside the rules, for what only the players or the app can judge."""
    if game.result:
        raise RefusedError(f"The game is over: {game.result}")
    if unmet := events.happen(game, event, arguments):
        raise refused(unmet, "", event.file)
    game.lifetimes.expire(game, "end of action")
    clock.settle(game)
