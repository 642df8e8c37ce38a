"""A value: its base, then the changes of the rules in force, stage by stage."""

from collections.abc import Callable
from typing import Any, ParamSpec, Protocol, TypeVar

from ..errors import RuleError
from ..lists import bounded, joined, without
from ..memo import kept
from ..rules.handlers import KEEP, Change, Clause, Handler, Unmet, Value
from ..showing import shown, shown_call
from .context import Context

T_co = TypeVar("T_co", covariant=True)
A = ParamSpec("A")

_Changes = list[tuple[Clause, Change]]


class Reader(Protocol[A, T_co]):
    """A value, as generated code has it."""

    key: str

    def __call__(self, game: Context, /, *arguments: A.args, **_: A.kwargs) -> T_co: ...


def reader(value: Value) -> Callable[..., Any]:
    base, hooked = value.function, ("modify", value.key)

    def evaluate(game: Context, *arguments: Any) -> Any:
        if hooked in game.in_force.clauses or game.trace is not None:
            return _modified(game, value, arguments)
        game.spend(1)
        return base(game, *arguments)

    def quickly(game: Context, *arguments: Any) -> Any:
        if hooked in game.in_force.clauses or game.trace is not None:
            return recall(game, *arguments)
        game.steps_left -= 1
        return base(game, *arguments)

    recall = kept(evaluate)
    return quickly if value.is_quick else recall


def _modified(game: Context, value: Handler, arguments: tuple[Any, ...]) -> Any:
    hooks = game.in_force.hooks("modify", value.key, arguments)
    game.spend(1 + len(hooks))
    if not hooks and game.trace is None:
        return value.function(game, *arguments)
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


def _start(game: Context, value: Handler, arguments: tuple[Any, ...], changes: _Changes) -> Any:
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
