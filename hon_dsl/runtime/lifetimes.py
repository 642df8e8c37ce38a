"""Changes that undo themselves at the end of a phase, a turn or an event."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from .definitions import Bearing

if TYPE_CHECKING:
    from .engine import Engine


@dataclass(frozen=True)
class _Setting:
    until: object
    holder: object
    field: str
    old: Any


@dataclass(frozen=True)
class _Grant:
    until: object
    bearing: Bearing


class Lifetimes:
    def __init__(self) -> None:
        self.pending: tuple[_Setting | _Grant, ...] = ()

    def restore(self, until: object, holder: object, field: str) -> None:
        self.pending += (_Setting(until, holder, field, getattr(holder, field)),)

    def revoke(self, until: object, bearing: Bearing) -> None:
        self.pending += (_Grant(until, bearing),)

    def expire(self, game: "Engine", until: object) -> None:
        kept = list(self.pending)
        for index in reversed(range(len(kept))):
            if kept[index].until != until:
                continue
            ended = kept.pop(index)
            if isinstance(ended, _Grant):
                game.roster.revoke(ended.bearing)
            else:
                _undo(ended, kept, index)
        self.pending = tuple(kept)


def _undo(ended: _Setting, kept: list[_Setting | _Grant], start: int) -> None:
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
