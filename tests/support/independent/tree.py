"""A pack as data. An expression or a step is a tuple whose first item names its form.

Whatever a tuple refers to is in it as an object, so nothing here has to look up a name.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

NUMBER, YES_NO, SIDE, SPACE, ROLL = "number", "yes/no", "side", "space", "roll"
PHASES = ("order", "activation", "supply")
MAP_SIZE = 7


class ListOf(NamedTuple):
    item: object


@dataclass(frozen=True)
class OrNone:
    item: object


@dataclass(eq=False)
class Slot:
    """A constant, an attribute, a state, a parameter or a name in a clause."""

    name: str
    type: object
    initial: tuple | None = None


@dataclass(eq=False)
class Terms:
    name: str
    words: list


@dataclass(eq=False)
class Kind:
    name: str
    parent: "Kind | None" = None
    own: list = field(default_factory=list)

    @property
    def lineage(self):
        return [self, *(self.parent.lineage if self.parent else [])]

    @property
    def attributes(self):
        return [each for kind in self.lineage for each in kind.own]


@dataclass(eq=False)
class Value:
    name: str
    parameters: list
    type: object
    base: tuple = ()


@dataclass(eq=False)
class Event:
    name: str
    parameters: list
    steps: list = field(default_factory=list)


PIECE = Kind("piece")
UNIT = Kind("unit", PIECE)
DISCARD = Event("discard", [Slot("piece", PIECE)])
ROLLING = Event("roll", [Slot("r", ROLL)])


@dataclass(eq=False)
class Hook:
    keyword: str
    subject: object
    """A value or an event; for `at`, a `Moment`."""
    patterns: list
    steps: list
    overrides: list = field(default_factory=list)
    despite: list = field(default_factory=list)
    stacks: bool = True


class Moment(NamedTuple):
    edge: str
    period: str
    """A phase, `turn` or `action`."""
    turns: tuple = ()


@dataclass(eq=False)
class Action:
    name: str
    parameters: list
    """The `initial` of each is the list that it is taken from, if it has one."""
    phases: list
    by: tuple | None
    steps: list


@dataclass(eq=False)
class Definition:
    keyword: str
    name: str
    bearer: Kind | None = None
    parameters: list = field(default_factory=list)
    constants: list = field(default_factory=list)
    states: list = field(default_factory=list)
    overrides: list = field(default_factory=list)
    always: bool = False
    uses: list = field(default_factory=list)
    hooks: list = field(default_factory=list)
    actions: list = field(default_factory=list)


class Borne(NamedTuple):
    definition: Definition
    arguments: list
    markers: int | None = None


class ArmyLine(NamedTuple):
    side: str
    name: str
    copies: int
    kind: Kind
    bears: list


@dataclass(eq=False)
class Fact(Slot):
    """Its `initial` is its formula, if it has one."""

    options: tuple = (False, True)


class VictoryLine(NamedTuple):
    winner: str
    tier: str | None
    condition: tuple | None


@dataclass(eq=False)
class Scenario(Definition):
    turns: int = 1
    initiative: str | None = None
    armies: list = field(default_factory=list)
    setup: list = field(default_factory=list)
    facts: list = field(default_factory=list)
    ends_early: tuple | None = None
    ends_at_once: tuple | None = None
    victory: list = field(default_factory=list)


@dataclass(eq=False)
class Pack:
    name: str
    sides: list
    terms: Terms
    log: Slot
    """A state that steps add numbers to, which shows the order in which they ran."""
    scenario: Scenario
    kinds: list = field(default_factory=list)
    constants: list = field(default_factory=list)
    states: list = field(default_factory=list)
    values: list = field(default_factory=list)
    events: list = field(default_factory=list)
    definitions: list = field(default_factory=list)
    examples: list = field(default_factory=list)


def fits(type_, wanted):
    if isinstance(type_, Kind):
        return wanted in type_.lineage
    return type_ == wanted
