"""Changes to the game, some of which last only until the end of a phase, a turn or an event.

While a timed change to a field is pending, every change to that field is logged. When one ends, the
field is worked out again without it, so it leaves no trace however the changes were mixed.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

from ..budget import charge, charge_slow
from ..lists import bounded, joined, without
from ..rules.definitions import RuleInstance
from ..tracked import Tracked
from .rules_in_force import RulesInForce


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
class Log:
    base: Any
    """What the field was before the first of the changes, which is a timed one."""
    changes: tuple[Change, ...] = ()

    def followed_by(self, change: Change) -> "Log":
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


def after(value: Any, changes: Iterable[Change]) -> Any:
    for change in changes:
        value = change.applied_to(value)
    return value


class Lifetimes(Tracked):
    logs: Mapping[tuple[object, str], Log] = {}
    """By the holder and the name of the field."""
    grants: tuple[tuple[object, RuleInstance], ...] = ()
    """Each with the moment at which it is revoked."""
    lingering: tuple[tuple[str, RuleInstance], ...] = ()
    """Those whose bearers have left play, each with the moment at which it stops working."""

    def make(self, holder: object, field: str, change: Change) -> None:
        # An input that was never given can still be set for good.
        is_outright = change.verb == "set" and change.until is None
        value = None if is_outright else getattr(holder, field)
        setattr(holder, field, change.applied_to(value))
        log = self.logs.get((holder, field))
        if log or change.until is not None:
            self._keep({(holder, field): (log or Log(value)).followed_by(change)})

    def _keep(self, changed: Mapping[tuple[object, str], Log]) -> None:
        charge(len(self.logs))
        self.logs = {at: log for at, log in {**self.logs, **changed}.items() if log.changes}

    def revoke(self, until: object, instance: RuleInstance) -> None:
        charge(len(self.grants))
        self.grants += ((until, instance),)

    def expire(self, in_force: RulesInForce, moment: object) -> None:
        if self.grants:
            charge(len(self.grants))
            for until, instance in self.grants:
                if until == moment:
                    in_force.revoke(instance)
            left = ((until, instance) for until, instance in self.grants if until != moment)
            self.grants = tuple((_aged(until, moment), instance) for until, instance in left)
        if self.logs:
            charge(sum(len(each.changes) for each in self.logs.values()))
            self._keep({at: _expired(log, *at, moment) for at, log in self.logs.items()})


def _aged(until: object, moment: object) -> object:
    return moment if (until, moment) == ("end of next turn", "end of turn") else until


def _expired(log: Log, holder: object, field: str, moment: object) -> Log:
    if all(_aged(each.until, moment) != moment for each in log.changes):
        return log
    charge_slow(len(log.changes))
    left = [it._replace(until=_aged(it.until, moment)) for it in log.changes if it.until != moment]
    settled = next((index for index, it in enumerate(left) if it.until is not None), len(left))
    base = after(log.base, left[:settled])
    setattr(holder, field, after(base, left[settled:]))
    return Log(base, tuple(left[settled:]))
