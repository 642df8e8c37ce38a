"""All that the reference interpreter knows of a game. A shallow copy is a snapshot."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ..tree import Definition, Kind

OWN = "own"


class FaultError(Exception):
    """What the manual calls an error in play."""


class NotPermittedError(Exception):
    """What the rules refuse."""


class ImpossibleFactsError(Exception):
    pass


class TooBigError(Exception):
    """The game is on its way to one of the limits, which the interpreter does not model."""


class DisputedError(Exception):
    """The game has reached a case that is switched off in `switches.py`."""


class Piece(NamedTuple):
    number: int
    kind: Kind


@dataclass(eq=False)
class Copy:
    """One copy of a declaration, with its bearer if it has one."""

    definition: Definition
    age: int
    bearer: Piece | None = None


@dataclass(eq=False)
class Roll:
    made_for: object
    roller: Piece | None


@dataclass
class World:
    part: int = 1
    turn: int = 1
    phase: str = "setup"
    cells: dict = field(default_factory=dict)
    """By the holder, or `None` for the game, and the slot or built-in word."""
    pieces: tuple = ()
    copies: tuple = ()
    leaving: tuple = ()
    """Pieces that were discarded in this action."""
    fallen: tuple = ()
    """Pairs of a discarded piece and a period that has not ended since, for what `lasts`."""
    too_late: tuple = ()
    """The copies that were granted to a piece that had left, and so never apply."""
    held: frozenset = frozenset()
    """The discarded pieces that keep their positions, since something of theirs lasts."""
    loans: tuple = ()
    messages: tuple = ()
    reported: dict = field(default_factory=dict)
    result: tuple | None = None

    def snapshot(self):
        return replace(self, cells=dict(self.cells), reported=dict(self.reported))
