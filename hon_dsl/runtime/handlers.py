"""Compiled values, events and clauses, and what they hand back to the engine."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import (
    TYPE_CHECKING,
    Any,
    Concatenate,
    Generic,
    NamedTuple,
    ParamSpec,
    Protocol,
    TypeVar,
)

from .names import Name

if TYPE_CHECKING:
    from .engine import Engine

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)
A = ParamSpec("A")

Secrecy = bool | tuple[tuple[str, ...], ...]
"""Always, never, or in a game that has all the packs of one of these groups."""

CLASS_ORDER = ("rule", "ability", "card", "option", "scenario")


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
    secret_guards: Secrecy = field(default=False, kw_only=True)
    """Whether it could be a secret that decides if it runs."""
    secret_steps: Secrecy = field(default=False, kw_only=True)
    """Whether its steps could read or change a secret."""
    secret_arguments: bool = field(default=False, kw_only=True)
    """Whether it is an event that could make a secret of what it is given."""

    @property
    def word(self) -> str:
        return self.key.rpartition(".")[2]

    @property
    def where(self) -> str:
        return f"{self.file}:{self.line}"

    @cached_property
    def parameter_types(self) -> list[Any]:
        skipped = ("game", "this", "return")
        return [hint for name, hint in self.function.__annotations__.items() if name not in skipped]


@dataclass(eq=False, kw_only=True)
class Value(Handler):
    """Its `function` is its base."""

    read: Callable[..., Any] = field(init=False)


class Reader(Protocol[A, T_co]):
    """A value, as generated code has it."""

    key: str

    def __call__(self, game: "Engine", /, *arguments: A.args, **_: A.kwargs) -> T_co: ...


class Event(Handler, Generic[A]):
    def __call__(self, game: "Engine", /, *arguments: A.args, **_: A.kwargs) -> None:
        game.happen(self, arguments)


def built_in(effect: Callable[Concatenate["Engine", A], None]) -> Event[A]:
    return Event(effect.__name__, effect, "", 0)


@dataclass(eq=False)
class Input(Handler):
    required: bool = True


@dataclass(eq=False)
class Cell(Generic[T]):
    value: T


@dataclass(frozen=True, eq=False)
class State(Generic[T]):
    """A top-level `state`. Each game keeps its own cell for it."""

    key: str
    initial: T
    secret: bool = False

    def __call__(self, game: "Engine") -> Cell[T]:
        if self not in game.cells:
            game.cells[self] = Cell(self.initial)
        return game.cells[self]


@dataclass(eq=False, kw_only=True)
class Clause(Handler):
    keyword: str
    of: Name
    pack: str
    """Differs from that of its declaration when another pack added it."""
    overrides: tuple[Name, ...] = ()
    despite: tuple[Name, ...] = ()
    stacks: bool = True

    @cached_property
    def class_rank(self) -> int:
        return CLASS_ORDER.index(self.of.kind)


@dataclass(eq=False, kw_only=True)
class ActionClause(Clause):
    phases: tuple[str, ...] = ()
    side: Callable[..., str]
    """Whose action it is, given the same arguments as the clause."""
    offers: Callable[..., Any]
    """Yields the arguments to try when legal actions are listed."""
