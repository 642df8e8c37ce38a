"""Compiled values, events and clauses, and what they hand back to the engine."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import (
    Any,
    Generic,
    NamedTuple,
    ParamSpec,
    Protocol,
    TypeVar,
)

from ..names import CLASS_ORDER, Name
from ..tracked import Tracked
from .definitions import RuleInstance

T = TypeVar("T")
A = ParamSpec("A")

Offer = Callable[..., Iterator[tuple[Any, ...]]]
Secrecy = bool | tuple[tuple[str, ...], ...]
"""Always, never, or in a game that has all the packs of one of these groups."""


class Unmet(NamedTuple):
    """A guard that did not hold."""

    reason: str
    line: int
    file: str = ""
    """Given where the guard is not in the clause that returns this."""
    rules: tuple[str, ...] = ()


NO_MATCH = Unmet("it is about something else", 0)
KEEP: Any = object()


class Change(NamedTuple):
    """What one `modify` does, stage by stage."""

    set: Any = KEEP
    add: int = 0
    multiply: int = 1
    divide: int = 1
    at_least: int | None = None
    at_most: int | None = None
    join: tuple[Any, ...] = ()
    without: tuple[Any, ...] = ()
    """These two are `add` and `subtract` for a list."""


@dataclass(eq=False)
class Handler:
    key: str
    """Of a value, event or input: its pack, a dot and its word. Of a clause: what it hooks."""
    function: Callable[..., Any]
    file: str
    line: int
    guarded: bool = False
    """Whether it has guards, which a dry run tests without going on to its effects."""
    pack: str = field(default="", kw_only=True)
    """That of a clause differs from that of its declaration when another pack added it."""
    secret_guards: Secrecy = field(default=False, kw_only=True)
    """Whether it could be a secret that decides if it runs."""
    secret_steps: Secrecy = field(default=False, kw_only=True)
    """Whether its steps could read or change a secret."""
    secret_arguments: bool = field(default=False, kw_only=True)
    """Whether it is an event that could make a secret of what it is given."""
    shows_arguments: bool = field(default=False, kw_only=True)
    """Whether it is an event that shows every side what it is given, before it raises another."""

    @property
    def word(self) -> str:
        return self.key.rpartition(".")[2]

    @property
    def where(self) -> str:
        return f"{self.file}:{self.line}"

    @cached_property
    def parameter_types(self) -> dict[str, Any]:
        hints = self.function.__annotations__.items()
        return {name: hint for name, hint in hints if name not in ("game", "this", "return")}


@dataclass(eq=False, kw_only=True)
class Value(Handler):
    """Its `function` is its base."""

    is_quick: bool = False
    """Whether that is quicker to work out again than to keep."""
    read: Callable[..., Any] = field(init=False)


class Variable(Tracked, Generic[T]):
    """What a top-level `state` is in one game."""

    value: T


class _Game(Protocol):
    def happen(self, event: Handler, arguments: tuple[Any, ...], /) -> object: ...

    def variable(self, state: "State[T]", /) -> Variable[T]: ...


class Event(Handler, Generic[A]):
    def __call__(self, game: _Game, /, *arguments: A.args, **_: A.kwargs) -> None:
        game.happen(self, arguments)


@dataclass(eq=False)
class Input(Handler):
    required: bool = True
    on_faces: bool = False
    """Whether it has a default after all, on a map whose tiles all have a declared face."""
    label: str = ""


@dataclass(frozen=True, eq=False)
class State(Generic[T]):
    """A top-level `state`."""

    key: str
    type: Any
    initial: T
    secret: bool = False

    def __call__(self, game: _Game) -> Variable[T]:
        return game.variable(self)


@dataclass(eq=False, kw_only=True)
class Clause(Handler):
    keyword: str
    of: Name
    overrides: tuple[Name, ...] = ()
    despite: tuple[Name, ...] = ()
    stacks: bool = True
    bearer_at: int | None = None
    """The argument that has to be its bearer, if one has."""

    @cached_property
    def class_rank(self) -> int:
        return CLASS_ORDER.index(self.of.kind)


@dataclass(eq=False, kw_only=True)
class ActionClause(Clause):
    phases: tuple[str, ...] = ()
    offers: Mapping[str, Offer] = field(default_factory=dict)
    """For each parameter, lists of what to try, given the arguments before it."""
    check: Callable[..., Unmet | None] | None = None
    """Refuses arguments that have to be among those on offer, and are not."""
    side: Callable[..., str]
    """Whose action it is, given as many of the first arguments as it takes to tell."""

    @cached_property
    def offer_for(self) -> list[Offer]:
        """By the number of arguments so far."""
        return list(self.offers.values())

    @cached_property
    def arguments_for_side(self) -> int:
        return self.side.__code__.co_argcount - len(("game", "this"))


class Hook(NamedTuple):
    """A clause of one copy of a declaration."""

    clause: Clause
    instance: RuleInstance

    @property
    def group(self) -> object:
        """Hooks of one group run as written, with no question asked."""
        return self.clause.of, self.clause.pack
