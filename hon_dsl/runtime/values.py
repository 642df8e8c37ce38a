"""A value: its base, then the changes of the rules in force, stage by stage."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from .errors import RuleError
from .handlers import KEEP, Change, Clause, Handler, Unmet
from .lists import bounded, joined, without
from .trace import shown, shown_call

if TYPE_CHECKING:
    from .engine import Engine

T = TypeVar("T")

_Changes = list[tuple[Clause, Change]]


def only_looking(game: "Engine", look: Callable[..., T], *arguments: Any) -> T:
    """Runs something that changes nothing, working each value out at most once."""
    if game.worked_out is not None:
        return look(game, *arguments)
    game.worked_out = {}
    try:
        return look(game, *arguments)
    finally:
        game.worked_out = None


def read(value: Handler, game: "Engine", *arguments: Any) -> Any:
    known = game.worked_out
    if known is None:
        return only_looking(game, partial(read, value), *arguments)
    if (result := known.get(asked := (value.key, arguments), KEEP)) is KEEP:
        result = known[asked] = _evaluate(game, value, arguments)
    return result


def _evaluate(game: "Engine", value: Handler, arguments: tuple[Any, ...]) -> Any:
    hooks = game.hooks("modify", value.key)
    game.spend(1 + len(hooks))
    if (trace := game.trace) is not None:
        start, call = len(trace), shown_call(value.word, arguments)
        game.note(call, where=value.where)
    game.indent += 1
    try:
        changes: _Changes = []
        for hook in hooks:
            outcome = hook.clause.function(game, hook.instance, *arguments)
            if type(outcome) is Unmet:
                game.note_clause(hook, outcome)
            else:
                changes.append((hook.clause, outcome))
                game.note_clause(hook, None, "" if trace is None else _described(outcome))
        base = _start(game, value, arguments, changes)
    finally:
        game.indent -= 1
    result = _changed(base, changes) if changes else base
    if trace is None:
        return result
    if len(trace) == start + 1 and (game.indent or game.frames):
        # No rule had a say, so inside a longer story it is only noise.
        trace.pop()
    else:
        origin = f", starting from {shown(base)}" if base != result else ""
        trace[start] = trace[start]._replace(text=f"{call} is {shown(result)}{origin}")
    return result


def _described(change: Change) -> str:
    return ", ".join(
        f"{stage.replace('_', ' ')} {shown(amount)}"
        for stage, amount in change._asdict().items()
        if amount != Change._field_defaults[stage]
    )


def _changed(result: Any, changes: _Changes) -> Any:
    if type(result) is tuple:
        once = {
            (clause if not clause.stacks else index): it
            for index, (clause, it) in enumerate(changes)
        }
        gone: tuple[Any, ...] = ()
        for change in once.values():
            result, gone = joined(result, change.join), joined(gone, change.without)
        return without(result, gone)
    if type(result) is not int:
        return result
    counted = [change for clause, change in changes if clause.stacks]
    copies: dict[Clause, list[Change]] = {}
    for clause, change in changes:
        if not clause.stacks:
            copies.setdefault(clause, []).append(change)
    for same in copies.values():
        counted.append(max(same, key=lambda it: (abs(it.add), it.add, it.multiply, it.divide)))
    result += sum(change.add for change in counted)
    result *= _product([change.multiply for change in counted])
    result = bounded(result // _product([change.divide for change in counted]))
    result = max([result, *(it.at_least for _, it in changes if it.at_least is not None)])
    return min([result, *(it.at_most for _, it in changes if it.at_most is not None)])


def _product(factors: list[int]) -> int:
    product = 0 if 0 in factors else 1
    for each in factors:
        product = bounded(product * each)
    return product


def _start(game: "Engine", value: Handler, arguments: tuple[Any, ...], changes: _Changes) -> Any:
    """The `set` that wins, or else the base. A base that is not needed asks for no input."""
    sets = [each for each in changes if each[1].set is not KEEP]
    if not sets:
        return value.function(game, *arguments)
    overridden = {name for clause, _ in sets for name in clause.overrides}
    standing = [each for each in sets if each[0].of not in overridden] or sets
    latest = max(clause.class_rank for clause, _ in standing)
    (clause, change), *others = [each for each in standing if each[0].class_rank == latest]
    for other, other_change in others:
        if other_change.set != change.set:
            advice = (
                "Give it a guard, so that only one applies."
                if other.of == clause.of
                else "Say which wins with `overrides`."
            )
            raise RuleError(
                f'"{clause.of}" ({clause.where}) sets {value.word} to {shown(change.set)}, but '
                f'"{other.of}" ({other.where}) sets it to {shown(other_change.set)}. ' + advice
            )
    return change.set
