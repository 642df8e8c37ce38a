"""The decorators with which a generated module says what its functions are."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from .definitions import Needs, RuleInstance, RuleRef
from .engine import Engine
from .facts import Endings, Fact, OnFacts
from .handlers import ActionClause, Clause, Event, Input, Reader, State, Unmet, Value
from .names import Name
from .values import read

T = TypeVar("T")
A = ParamSpec("A")
F = TypeVar("F", bound=Callable[..., Any])
B = TypeVar("B", bound=type[RuleInstance])


@dataclass(frozen=True)
class Play:
    """One scenario of a campaign."""

    scenario: Name
    carry_over: Callable[..., dict[str, Any]] | None = None
    """From the games so far to this one's inputs, by word."""


class Module:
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

    def defines(self, definition: B) -> B:
        self.definition = definition
        return definition

    def value(
        self, word: str, line: int
    ) -> Callable[[Callable[Concatenate[Engine, A], T]], Reader[A, T]]:
        def declare(base: Callable[Concatenate[Engine, A], T]) -> Reader[A, T]:
            self.vocabulary[word] = value = Value(self._key(word), base, self.file, line)
            reader = cast(Reader[A, T], partial(read, value))
            reader.key, value.read = value.key, reader
            return reader

        return declare

    def event(
        self, word: str, line: int, **details: Any
    ) -> Callable[[Callable[Concatenate[Engine, A], Unmet | None]], Event[A]]:
        def declare(effect: Callable[Concatenate[Engine, A], Unmet | None]) -> Event[A]:
            self.events[word] = event = Event[A](
                self._key(word), effect, self.file, line, **details
            )
            return event

        return declare

    def input(self, word: str, line: int, *, required: bool = True) -> Callable[[F], F]:
        def declare(function: F) -> F:
            key = self._key(word)
            self.vocabulary[word] = Input(key, function, self.file, line, required=required)
            return function

        return declare

    def state(self, word: str, initial: T, *, secret: bool = False) -> State[T]:
        self.vocabulary[word] = state = State(self._key(word), initial, secret)
        return state

    def _key(self, word: str) -> str:
        owner = f"{self.of.kind} {self.of.name}." if self.of.kind else ""
        return f"{self.pack}.{owner}{word}"

    def clause(self, keyword: str, key: str, line: int, **details: Any) -> Callable[[F], F]:
        kind = ActionClause if keyword == "action" else Clause

        def declare(function: F) -> F:
            self.clauses.append(
                kind(
                    key,
                    function,
                    self.file,
                    line,
                    keyword=keyword,
                    of=self.of,
                    pack=self.pack,
                    **details,
                )
            )
            return function

        return declare

    def fact(self, fact: Fact[T]) -> Fact[T]:
        self.endings.facts[fact.word] = fact
        return fact

    def query(self, fact: Fact[T], reads: tuple[str, ...] = ()) -> Callable[[F], F]:
        def declare(function: F) -> F:
            fact.query, fact.queries = function, reads
            return function

        return declare

    def on_facts(
        self, role: str | Fact[Any], line: int, reads: tuple[str, ...] = (), text: str = ""
    ) -> Callable[[F], F]:
        """The role is `assume`, `ends early`, `ends at once`, `part`, `victory` or a fact."""
        lists = {
            "assume": self.endings.assumptions,
            "ends early": self.endings.early,
            "ends at once": self.endings.at_once,
            "part": self.endings.parts,
        }

        def declare(function: F) -> F:
            formula = OnFacts(function, reads, f"{self.file}:{line}", text)
            if isinstance(role, Fact):
                role.formula = formula
            elif role == "victory":
                self.endings.victory = formula
            else:
                lists[role].append(formula)
            return function

        return declare


@dataclass(frozen=True)
class Pack:
    name: str
    digest: str
    """Of its behaviour: text, comments, examples and layout do not move it."""
    sees: tuple[str, ...]
    """Every pack that it requires, directly or not, each after those that it requires."""
    modules: tuple[Module, ...]
