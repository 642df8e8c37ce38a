"""What generated code says about abilities, options, rules, cards and scenarios."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from types import NoneType
from typing import Any, ClassVar, NamedTuple, get_args

from ..board import Board, Position
from ..names import Name
from .pieces import Attribute, Piece, Stateful


class RuleRef(NamedTuple):
    """A rule, ability or option, with what it is given as it comes into force."""

    name: Name
    arguments: tuple[Any, ...] = ()
    markers: int | None = None


@dataclass(frozen=True)
class Needs:
    """What a declaration may call on, so that all missing inputs are known at the start."""

    inputs: tuple[str, ...] = ()
    counters: tuple[tuple[type[Piece], str, tuple[str, ...]], ...] = ()
    """The kind and name of each counter that it creates, and the fields that it sets itself."""
    others: tuple[Name, ...] = ()
    decks: bool = False
    only_with: tuple[tuple[str, type[Piece]], ...] = ()
    """An input, and a kind of piece without which the declaration never reads it."""


@dataclass(frozen=True)
class About:
    name: Name
    digest: str = ""
    """Of its behaviour alone. Level rules are offered in this order, which no renaming moves."""
    aliases: tuple[str, ...] = ()
    classes: tuple[str, ...] = ()
    always: bool = False
    price: int = 0
    borne_by: type[Piece] = Piece
    parameters: tuple[tuple[str, Any], ...] = ()
    """The field and type of each."""
    lasts: str = ""
    """`phase` or `turn`, if it goes on working to the end of that after its bearer leaves play."""

    def takes(self, count: int) -> bool:
        """An ability or an option may go without its last parameters, if those can be none."""
        if self.name.kind == "rule" or count > len(self.parameters):
            return count == len(self.parameters)
        return all(NoneType in get_args(hint) for _, hint in self.parameters[count:])

    @property
    def spellings(self) -> tuple[str, ...]:
        return (self.name.name, *self.aliases)


class RuleInstance(Stateful):
    """One copy of a declaration in force, with its state."""

    about: ClassVar[About]
    _fixed = ("bearer",)
    bearer: Any = None
    id: int
    is_in_force: bool = False

    def __repr__(self) -> str:
        name = self.about.name.name
        return f"{name} of {self.bearer}" if self.bearer else name


@dataclass(frozen=True)
class Counter:
    """What is printed on a piece of cardboard."""

    kind: type[Piece] | None = None
    fields: Mapping[str, Any] = field(default_factory=dict)
    bears: tuple[RuleRef, ...] = ()
    defaults: tuple[str, ...] = ()
    """The fields that give way to an app's counter of the same name."""
    lists_abilities: bool = True
    """False if it is an app's, and leaves the abilities to a declared counter."""

    def fields_over(self, given: "Counter") -> dict[str, Any]:
        overruled = given.fields.keys() & self.defaults
        return {name: it for name, it in self.fields.items() if name not in overruled}


@dataclass(frozen=True)
class Entry:
    """A line of an army: a `tile`, `unit`, `option`, `group` or `unlisted`."""

    keyword: str
    name: str
    copies: int | None = None
    counter: Counter = Counter()
    option: Name | None = None
    holds: tuple["Entry", ...] = ()
    """Under an `unlisted` line, the lines that stand for it unless an app gives others."""
    price: int = 0


@dataclass(frozen=True)
class Placement:
    counter: Counter
    name: str
    at: Position | tuple[Position, ...]
    field: str = ""
    """Where the scenario keeps it."""


@dataclass(frozen=True)
class Layout:
    """All that is on the table before a scenario's set-up."""

    sides: tuple[str, ...]
    turns: tuple[int, ...]
    """The length of each part."""
    initiative: str
    board: Board = field(default_factory=Board)
    zones: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """For each side, the scenario's fields that hold its zones."""
    placements: tuple[Placement, ...] = ()
    armies: Mapping[str, tuple[Entry, ...]] = field(default_factory=dict)
    teams: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    decks: Mapping[str, Name] = field(default_factory=dict)
    """The deck that a side has, unless an app gives another."""
    faces: Mapping[str, Name] = field(default_factory=dict)
    """The declared face of each map tile that has one."""

    @property
    def faceless_tiles(self) -> tuple[str, ...]:
        """The names of the map's tiles whose terrain no pack declares."""
        return tuple(dict.fromkeys(it.name for it in self.board.tiles if it.name not in self.faces))

    @cached_property
    def allies(self) -> set[tuple[str, str]]:
        return {(one, other) for team in self.teams.values() for one in team for other in team}


class Scenario(RuleInstance):
    layout: ClassVar[Layout]


def inputs_of(holder: type[Stateful], packs: frozenset[str]) -> list[Attribute]:
    return [
        each
        for each in holder.all_attributes()
        if each.input is not None and (not each.pack or each.pack in packs)
    ]
