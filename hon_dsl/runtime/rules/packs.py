"""What the modules of a generated pack declare."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from ..endings.facts import Endings
from ..names import Name
from .cardboard import Cardboard
from .definitions import Needs, RuleInstance, RuleRef
from .footprints import Footprint
from .handlers import Clause, Event, Input, State, Value


@dataclass(frozen=True)
class Play:
    """One scenario of a campaign."""

    scenario: Name
    carry_over: Callable[..., dict[str, Any]] | None = None
    """From the ledger and the games so far to this one's inputs, by word."""
    afterwards: Callable[..., None] | None = None
    """Brings the ledger up to date once this game is over."""


class Declarations:
    """What one generated module declares. It belongs to that module: there is no registry."""

    def __init__(
        self,
        pack: str,
        file: str,
        of: Name | None = None,
        uses: tuple[RuleRef, ...] = (),
        needs: Needs | None = None,
    ) -> None:
        self.uses = uses
        self.needs = needs or Needs()
        self.pack = pack
        self.file = file
        self.of = of or Name("", "", pack)
        self.definition: type[RuleInstance] | None = None
        self.vocabulary: dict[str, Value | Input | State[Any]] = {}
        self.events: dict[str, Event[...]] = {}
        self.clauses: list[Clause] = []
        self.endings = Endings()
        self.plays: list[Play] = []
        self.decided_by: Name | None = None


@dataclass(frozen=True)
class Analysis:
    """What the compiler has found out about a pack, which its handlers do not show."""

    footprints: Mapping[str, Footprint] = field(default_factory=dict)
    """By `value`, `event`, `clause` or `guards of`, and then a key or a clause's file and line."""
    texts: Mapping[str, str] = field(default_factory=dict)
    """Those that it compares or repeats, each with a checksum of the places where it stands."""
    tested: tuple[Name, ...] = ()
    """The declarations that its rules look for by name."""
    has_timed_changes: bool = False
    """Whether any of its changes can outlast the action that makes it, and then end."""


@dataclass(frozen=True)
class Pack:
    name: str
    digest: str
    """Of its behaviour: text, comments, examples and layout do not move it."""
    sees: tuple[str, ...]
    """Every pack that it requires, directly or not, each after those that it requires."""
    modules: tuple[Declarations, ...]
    analysis: Analysis
    decks: Mapping[str, Mapping[Name, int]] = field(default_factory=dict)
    """The copies of each card, in each deck that it declares."""
    cardboard: Cardboard = field(default_factory=Cardboard)
