"""The decorators with which a generated module says what its functions are."""

from collections.abc import Callable
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from ..endings.facts import Fact, OnFacts
from ..rules.definitions import RuleInstance
from ..rules.handlers import ActionClause, Clause, Event, Input, State, Unmet, Value
from ..rules.packs import Declarations
from .engine import Engine
from .values import Reader, reader

T = TypeVar("T")
A = ParamSpec("A")
F = TypeVar("F", bound=Callable[..., Any])
B = TypeVar("B", bound=type[RuleInstance])


class Module(Declarations):
    def defines(self, definition: B) -> B:
        self.definition = definition
        return definition

    def value(
        self, word: str, line: int, *, quick: bool = False
    ) -> Callable[[Callable[Concatenate[Engine, A], T]], Reader[A, T]]:
        def declare(base: Callable[Concatenate[Engine, A], T]) -> Reader[A, T]:
            value = Value(self._key(word), base, self.file, line, pack=self.pack, is_quick=quick)
            read = cast(Reader[A, T], reader(value))
            self.vocabulary[word], read.key, value.read = value, value.key, read
            return read

        return declare

    def event(
        self, word: str, line: int, **details: Any
    ) -> Callable[[Callable[Concatenate[Engine, A], Unmet | None]], Event[A]]:
        def declare(effect: Callable[Concatenate[Engine, A], Unmet | None]) -> Event[A]:
            self.events[word] = event = Event[A](
                self._key(word), effect, self.file, line, pack=self.pack, **details
            )
            return event

        return declare

    def input(self, word: str, line: int, **details: Any) -> Callable[[F], F]:
        def declare(function: F) -> F:
            key = self._key(word)
            self.vocabulary[word] = Input(key, function, self.file, line, pack=self.pack, **details)
            return function

        return declare

    def state(self, word: str, type_: Any, initial: T, *, secret: bool = False) -> State[T]:
        self.vocabulary[word] = state = State(self._key(word), type_, initial, secret)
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
