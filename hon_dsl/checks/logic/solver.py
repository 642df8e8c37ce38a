"""z3, spoken to in SMT-LIB text, which is far quicker to build than its Python objects."""

import re
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Any, Literal
from weakref import WeakKeyDictionary

from hon_dsl.diagnostics import Source
from hon_dsl.model import Model

Sort = Literal["Int", "Bool"]

_SECONDS_A_FILE = {"endings": 5.0, "guards": 1.5}
"""Of the processor's time, so that a busy machine proves as much as an idle one."""
_EFFORT_A_QUERY = 3_000_000
"""In z3's own units, which are the same on every machine. The clock is only a backstop."""
_PATIENCE = 1.5
_OVERTIME = 1.0
_SHORT_TERM = 60
_VALUE = re.compile(r"\((\w+) (?:(true|false)|(\d+)|\(- (\d+)\))\)")


class UndecidedError(Exception):
    """The budget has run out."""


def number(value: int) -> str:
    return str(value) if value >= 0 else f"(- {-value})"


def all_of(*terms: str) -> str:
    return f"(and true {' '.join(terms)})"


def any_of(*terms: str) -> str:
    return f"(or false {' '.join(terms)})"


def negated(term: str) -> str:
    return f"(not {term})"


class _Context:
    @cached_property
    def _z3(self) -> tuple[Any, Any]:
        import z3

        context = z3.Context()
        z3.Z3_eval_smtlib2_string(context.ref(), f"(set-option :rlimit {_EFFORT_A_QUERY})")
        return z3, context

    def run(self, script: str) -> str:
        z3, context = self._z3
        try:
            return str(z3.Z3_eval_smtlib2_string(context.ref(), script))
        except z3.Z3Exception as error:
            # What is on its stack is now anybody's guess.
            del self._z3
            raise UndecidedError from error


class Solver:
    """The questions about one file, which share a budget. Nothing is sent until one is asked."""

    def __init__(self, context: _Context, seconds: float) -> None:
        self._context = context
        self._seconds_left = seconds
        self._unsent: list[str] = []
        self._names = 0
        self._is_open = False
        self._started = 0.0

    @contextmanager
    def topic(self) -> Iterator[None]:
        """What is declared and asserted inside is forgotten afterwards."""
        if self._seconds_left <= 0:
            raise UndecidedError
        self._unsent, self._names = ["(push)"], 0
        self._started = time.thread_time()
        try:
            yield
        finally:
            if self._is_open:
                self._is_open = False
                self._context.run("(pop)")
            self._seconds_left -= self._spent()

    @contextmanager
    def overtime(self) -> Iterator[None]:
        """For reading off a case that has been found, which is quick and must not be lost."""
        self._seconds_left += (extra := self._spent() + _OVERTIME)
        try:
            yield
        finally:
            self._seconds_left -= extra

    def _spent(self) -> float:
        return time.thread_time() - self._started

    def declare(self, sort: Sort) -> str:
        self._names += 1
        self._unsent.append(f"(declare-const v{self._names} {sort})")
        return f"v{self._names}"

    def require(self, term: str) -> None:
        self._unsent.append(f"(assert {term})")

    def name(self, sort: Sort, term: str) -> str:
        name = self.declare(sort)
        self.require(f"(= {name} {term})")
        return name

    def shortened(self, sort: Sort, term: str) -> str:
        """For a term that is about to be repeated, which could otherwise double at each level."""
        return term if len(term) <= _SHORT_TERM else self.name(sort, term)

    def possible(self, *terms: str) -> bool:
        return self.example(terms, ()) is not None

    def example(self, terms: Sequence[str], names: Sequence[str]) -> dict[str, Any] | None:
        """Values of these names under which all the terms hold, if there are any."""
        script, self._unsent = "".join(self._unsent), []
        answer = self._ask(f"{script}(push)(assert {all_of(*terms)})", "(check-sat)")
        try:
            if answer == "unknown":
                # Slower to start, but much better at products of facts.
                answer = self._ask("", "(check-sat-using qfnia)")
            if answer not in ("sat", "unsat"):
                raise UndecidedError
            if answer == "unsat":
                return None
            values = self._run(f"(get-value ({' '.join(names)}))") if names else ""
        finally:
            if self._is_open:
                self._run("(pop)")
        return {
            name: truth == "true" if truth else int(plus) if plus else -int(minus)
            for name, truth, plus, minus in _VALUE.findall(values)
        }

    def _ask(self, script: str, question: str) -> str:
        left = self._seconds_left - self._spent()
        if left <= 0:
            raise UndecidedError
        timeout = f"(set-option :timeout {int(left * _PATIENCE * 1000) + 1})"
        return self._run(script + timeout + question).strip()

    def _run(self, script: str) -> str:
        self._is_open = False
        answer = self._context.run(script)
        self._is_open = True
        return answer


_solvers: WeakKeyDictionary[Model, tuple[_Context, dict[object, Solver]]] = WeakKeyDictionary()


def solver_for(model: Model, file: Source, purpose: Literal["endings", "guards"]) -> Solver:
    context, solvers = _solvers.setdefault(model, (_Context(), {}))
    return solvers.setdefault((file, purpose), Solver(context, _SECONDS_A_FILE[purpose]))
