"""Changes that undo themselves at the end of a phase, a turn or an event."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from .definitions import Bearing
from .effort import charge
from .lists import joined, without

if TYPE_CHECKING:
    from .engine import Engine


@dataclass(frozen=True)
class _Setting:
    until: object
    holder: object
    field: str
    old: Any


@dataclass(frozen=True)
class _Adjustment:
    until: object
    holder: object
    field: str
    amount: Any
    sign: int

    def make(self) -> None:
        now = getattr(self.holder, self.field)
        if isinstance(now, tuple):
            now = joined(now, self.amount) if self.sign > 0 else without(now, self.amount)
        elif now is not None:
            now += self.sign * self.amount
        setattr(self.holder, self.field, now)


@dataclass(frozen=True)
class _Grant:
    until: object
    bearing: Bearing


_Pending = _Setting | _Adjustment | _Grant


class Lifetimes:
    def __init__(self) -> None:
        self.pending: tuple[_Pending, ...] = ()

    def restore(self, until: object, holder: object, field: str) -> None:
        self._add(_Setting(until, holder, field, getattr(holder, field)))

    def adjust(self, until: object, holder: object, field: str, amount: Any, sign: int) -> None:
        self._add(_Adjustment(until, holder, field, amount, sign))

    def revoke(self, until: object, bearing: Bearing) -> None:
        self._add(_Grant(until, bearing))

    def _add(self, change: _Pending) -> None:
        charge(len(self.pending))
        self.pending += (change,)

    def expire(self, game: "Engine", until: object) -> None:
        if not self.pending:
            return
        charge(len(self.pending))
        kept = list(self.pending)
        for index in reversed(range(len(kept))):
            if kept[index].until != until:
                continue
            ended = kept.pop(index)
            if isinstance(ended, _Grant):
                game.roster.revoke(ended.bearing)
            elif isinstance(ended, _Adjustment):
                ended.make()
            else:
                _undo(ended, kept, index)
        if until == "end of turn":
            kept = [
                replace(it, until=until) if it.until == "end of next turn" else it for it in kept
            ]
        self.pending = tuple(kept)


def _undo(ended: _Setting, kept: list[_Pending], start: int) -> None:
    for index in range(start, len(kept)):
        later = kept[index]
        if isinstance(later, _Setting) and (later.holder, later.field) == (
            ended.holder,
            ended.field,
        ):
            # A later setting outlives this one, and will be the one to bring the old value back.
            kept[index] = replace(later, old=ended.old)
            return
    setattr(ended.holder, ended.field, ended.old)
