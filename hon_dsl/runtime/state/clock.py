"""Where a game is in its parts, turns and phases."""

from dataclasses import dataclass

from ..phases import Phase
from ..tracked import Tracked


@dataclass
class Clock:
    """The time at one moment, as an app gets it."""

    turns: tuple[int, ...]
    initiative: str
    part: int = 1
    turn: int = 1
    phase: Phase = Phase.SETUP

    @property
    def last_turn(self) -> int:
        return self.turns[self.part - 1]

    def __str__(self) -> str:
        part = f", part {self.part}" if len(self.turns) > 1 else ""
        return f"{self.phase} phase, turn {self.turn}{part}"


class RunningClock(Tracked):
    turns: tuple[int, ...]
    initiative: str
    part: int = 1
    turn: int = 1
    phase: Phase = Phase.SETUP

    @property
    def last_turn(self) -> int:
        return self.turns[self.part - 1]

    @last_turn.setter
    def last_turn(self, turn: int) -> None:
        """The turn that is being played is always played out."""
        before, after = self.turns[: self.part - 1], self.turns[self.part :]
        self.turns = (*before, max(turn, self.turn), *after)

    def now(self) -> Clock:
        return Clock(self.turns, self.initiative, self.part, self.turn, self.phase)
