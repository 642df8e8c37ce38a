"""Changes to the game, some of which last only until the end of a phase, a turn or an event.

While a timed change to a field is pending, every change to that field is logged. When one ends, the
field is worked out again without it, so it leaves no trace however the changes were mixed.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from .budget import charge, charge_slow
from .definitions import RuleInstance
from .lists import bounded, joined, without

if TYPE_CHECKING:
    from .engine import Engine


class Change(NamedTuple):
    verb: Literal["set", "add", "remove"]
    """A number is subtracted by adding its opposite."""
    amount: Any
    at_least: int | None = None
    until: object = None
    """None for a permanent change."""

    def applied_to(self, value: Any) -> Any:
        if self.verb == "set":
            value = self.amount
        elif isinstance(value, tuple):
            return (joined if self.verb == "add" else without)(value, self.amount)
        elif value is not None:
            value = bounded(value + self.amount)
        return value if self.at_least is None else max(value, self.at_least)


@dataclass(frozen=True)
class _Log:
    holder: object
    base: Any
    """What the field was before the first of the changes, which is a timed one."""
    changes: tuple[Change, ...] = ()

    def followed_by(self, change: Change) -> "_Log":
        changes = self.changes
        if change.until is None and change.verb == "set":
            return replace(self, changes=())
        if changes and (both := _merged(changes[-1], change)):
            return replace(self, changes=(*changes[:-1], both))
        charge(len(changes))
        return replace(self, changes=(*changes, change))


def _merged(first: Change, second: Change) -> Change | None:
    """Two permanent additions as one, so that a running total does not lengthen the log."""
    if not all(it.until is None and type(it.amount) is int for it in (first, second)):
        return None
    floor = None if first.at_least is None else second.applied_to(first.at_least)
    return Change("add", first.amount + second.amount, floor)


def _after(value: Any, changes: Iterable[Change]) -> Any:
    for change in changes:
        value = change.applied_to(value)
    return value


class Lifetimes:
    def __init__(self) -> None:
        self.logs: dict[str, tuple[_Log, ...]] = {}
        """By the name of the field."""
        self.grants: tuple[tuple[object, RuleInstance], ...] = ()
        """Each with the moment at which it is revoked."""

    def make(self, holder: object, field: str, change: Change) -> None:
        # An input that was never given can still be set for good.
        is_outright = change.verb == "set" and change.until is None
        value, logs = None if is_outright else getattr(holder, field), self.logs.get(field, ())
        setattr(holder, field, change.applied_to(value))
        charge(len(logs))
        log = next((each for each in logs if each.holder is holder), None)
        if log or change.until is not None:
            others = (each for each in logs if each is not log)
            self._keep(field, (*others, (log or _Log(holder, value)).followed_by(change)))

    def _keep(self, field: str, logs: Iterable[_Log]) -> None:
        self.logs[field] = tuple(each for each in logs if each.changes)
        if not self.logs[field]:
            del self.logs[field]

    def revoke(self, until: object, instance: RuleInstance) -> None:
        charge(len(self.grants))
        self.grants += ((until, instance),)

    def expire(self, game: "Engine", moment: object) -> None:
        if self.grants:
            charge(len(self.grants))
            for until, instance in self.grants:
                if until == moment:
                    game.roster.revoke(instance)
            left = ((until, instance) for until, instance in self.grants if until != moment)
            self.grants = tuple((_aged(until, moment), instance) for until, instance in left)
        for field, logs in list(self.logs.items()):
            charge(sum(len(each.changes) for each in logs))
            self._keep(field, [_expired(each, field, moment) for each in logs])


def _aged(until: object, moment: object) -> object:
    return moment if (until, moment) == ("end of next turn", "end of turn") else until


def _expired(log: _Log, field: str, moment: object) -> _Log:
    if all(_aged(each.until, moment) != moment for each in log.changes):
        return log
    charge_slow(len(log.changes))
    left = [it._replace(until=_aged(it.until, moment)) for it in log.changes if it.until != moment]
    settled = next((index for index, it in enumerate(left) if it.until is not None), len(left))
    base = _after(log.base, left[:settled])
    setattr(log.holder, field, _after(base, left[settled:]))
    return _Log(log.holder, base, tuple(left[settled:]))
