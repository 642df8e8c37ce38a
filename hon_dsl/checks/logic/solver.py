"""z3, spoken to in SMT-LIB text, which is far quicker to build than its Python objects."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any, Literal

from hon_dsl.checks.memo import memoized
from hon_dsl.diagnostics import Source
from hon_dsl.model import Model
from hon_dsl.processor_time import IN_A_BROWSER, processor_time

from .session import Session
from .session import SolverError as SolverError
from .session import UndecidedError as UndecidedError

Sort = Literal["Int", "Bool"]

_SECONDS_A_FILE = {"endings": 5.0, "premises": 1.5, "guards": 1.5, "turns": 1.5}
"""Seconds of processor time for one file, so a busy machine proves as much as an idle one."""
_LEAST_SHARE = 0.1
"""A large file has taken long to read, so it gets less time, down to this share."""
_LARGE_FILE = 900_000
_TIMEOUT_FACTOR = 1.5
_OVERTIME = 1.0
_GRACE = 0.2
_WORK_BETWEEN_CHECKS = 200
# Past either of these two, z3 may work for minutes without looking at its timeout.
_MOST_NONLINEAR_TERMS = 5
_LONGEST_SCRIPT = 200_000
_LONGEST_NUMBER = re.compile(r"\b\d{1000}")
_SHORT_TERM = 60
_VALUE = re.compile(r"\((\w+) (?:(true|false)|(\d+)|\(- (\d+)\))\)")


def literal(value: int | bool) -> str:
    return str(value).lower() if value >= 0 else f"(- {-value})"


def all_of(*terms: str) -> str:
    return f"(and true {' '.join(terms)})"


def any_of(*terms: str) -> str:
    return f"(or false {' '.join(terms)})"


def negated(term: str) -> str:
    return f"(not {term})"


class Solver:
    """The queries about one file, which share a budget. Nothing is sent until one is asked."""

    def __init__(self, session: Session, seconds: float) -> None:
        self._session = session
        self._seconds_left = seconds
        self._unsent: list[str] = []
        self._sent: list[str] = []
        self._length = self._unchecked_work = 0
        self.nonlinear_terms = 0
        self._names = 0
        self._is_open = False
        self._started = 0.0
        self.failure: SolverError | None = None
        """Once z3 has failed, it is asked nothing more."""

    @property
    def is_spent(self) -> bool:
        return self._seconds_left <= 0 or self.failure is not None

    @contextmanager
    def scope(self) -> Iterator[None]:
        """What is declared and asserted inside is forgotten afterwards."""
        if self.is_spent:
            raise self.failure or UndecidedError
        self._unsent, self._names = ["(push)"], 0
        self._sent, self.nonlinear_terms, self._length = [], 0, 0
        self._started = self._now()
        try:
            yield
        finally:
            if self._is_open:
                self._is_open = False
                with suppress(UndecidedError):
                    self._session.run("(pop)", _OVERTIME)
            self._seconds_left -= self._now() - self._started

    @contextmanager
    def overtime(self) -> Iterator[None]:
        """This grants more time to read off a case that has been found, so that it is not lost."""
        self._seconds_left += (extra := self._now() - self._started + _OVERTIME)
        try:
            yield
        finally:
            self._seconds_left -= extra

    def _now(self) -> float:
        return processor_time() + self._session.worker_seconds

    def _left(self) -> float:
        if (left := self._seconds_left - (self._now() - self._started)) <= 0:
            raise UndecidedError
        return left

    def declare(self, sort: Sort) -> str:
        self._names += 1
        self._unsent.append(f"(declare-const v{self._names} {sort})")
        return f"v{self._names}"

    def require(self, term: str) -> None:
        self._unsent.append(f"(assert {term})")
        self.count_work(len(term) // 20)

    def count_work(self, amount: int = 0) -> None:
        """Writing a query takes time too, so this checks the budget now and then."""
        self._unchecked_work += amount + 1
        if self._unchecked_work > _WORK_BETWEEN_CHECKS:
            self._unchecked_work = 0
            self._left()

    def name(self, sort: Sort, term: str) -> str:
        name = self.declare(sort)
        self.require(f"(= {name} {term})")
        return name

    def shortened(self, sort: Sort, term: str) -> str:
        """This names a long term that is to be repeated, or it could double at each level."""
        return term if len(term) <= _SHORT_TERM else self.name(sort, term)

    def possible(self, *terms: str) -> bool:
        return self.example(terms, ()) is not None

    def example(self, terms: Sequence[str], names: Sequence[str]) -> dict[str, Any] | None:
        """Values of these names under which all the terms hold, if there are any."""
        if self._sent and not self._is_open:
            # z3 has forgotten what it was told, so no answer could be trusted.
            raise self.failure or UndecidedError
        script, self._unsent = "".join(self._unsent), []
        self._sent.append(script)
        self._length += len(script)
        is_risky = self.nonlinear_terms > _MOST_NONLINEAR_TERMS or self._length > _LONGEST_SCRIPT
        # A browser cannot start a process. There the page ends the whole of Python instead.
        if is_risky and not (self._session.is_isolated or IN_A_BROWSER):
            self._session.is_isolated = True
            script, self._is_open = "".join(self._sent), False
        answer = self._ask(f"{script}(push)(assert {all_of(*terms)})", "(check-sat)")
        try:
            if answer == "unknown":
                # This tactic is slower to start, but much better at products of facts.
                answer = self._ask("", "(check-sat-using qfnia)")
            if answer == "unknown":
                raise UndecidedError
            if answer == "unsat":
                return None
            if answer != "sat":
                self.failure = SolverError(f"it answered {answer[:200]!r}")
                raise self.failure
            values = self._run(f"(get-value ({' '.join(names)}))") if names else ""
        finally:
            if self._is_open:
                self._run("(pop)")
        if _LONGEST_NUMBER.search(values):
            raise UndecidedError
        return {
            name: truth == "true" if truth else int(plus) if plus else -int(minus)
            for name, truth, plus, minus in _VALUE.findall(values)
        }

    def _ask(self, script: str, question: str) -> str:
        seconds = self._left()
        timeout = f"(set-option :timeout {int(seconds * _TIMEOUT_FACTOR * 1000) + 1})"
        return self._run(script + timeout + question, seconds * _TIMEOUT_FACTOR + _GRACE).strip()

    def _run(self, script: str, seconds: float = _OVERTIME) -> str:
        self._is_open = False
        try:
            answer = self._session.run(script, seconds)
        except SolverError as failure:
            self.failure = failure
            raise
        self._is_open = True
        return answer


@memoized
def _solvers(_model: Model) -> tuple[Session, dict[tuple[Source, str], Solver]]:
    return Session(), {}


def solver_for(
    model: Model, file: Source, purpose: Literal["endings", "premises", "guards", "turns"]
) -> Solver:
    session, solvers = _solvers(model)
    if (file, purpose) not in solvers:
        share = max(_LEAST_SHARE, 1 - (len(file.text) / _LARGE_FILE) ** 2)
        solvers[file, purpose] = Solver(session, _SECONDS_A_FILE[purpose] * share)
    return solvers[file, purpose]


def failures(model: Model) -> dict[Source, SolverError]:
    """The files on which z3 has failed so far."""
    solvers = _solvers(model)[1].items()
    return {file: solver.failure for (file, _), solver in solvers if solver.failure}
