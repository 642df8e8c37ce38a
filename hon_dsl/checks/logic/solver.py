"""z3, spoken to in SMT-LIB text, which is far quicker to build than its Python objects."""

import re
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from copy import copy
from hashlib import sha256
from typing import Any, Literal

from hon_dsl.checks.memo import memoized
from hon_dsl.diagnostics import Source
from hon_dsl.model import Model

from .session import Session
from .session import SolverError as SolverError
from .session import UndecidedError as UndecidedError

Sort = Literal["Int", "Bool"]

_SECONDS_A_FILE = {"endings": 5.0, "premises": 1.5, "guards": 1.5}
"""Of the processor's time, so that a busy machine proves as much as an idle one."""
_LEAST_SHARE = 0.1
"""Of that, for a file so large that reading it has taken much of its time."""
_LARGE_FILE = 900_000
_PATIENCE = 1.5
_OVERTIME = 1.0
_GRACE = 0.2
_WORK_BETWEEN_LOOKS = 200
# Past either, z3 may work on for minutes without looking at its timeout.
_MOST_PRODUCTS = 5
_LONGEST_SCRIPT = 200_000
_LONGEST_NUMBER = re.compile(r"\b\d{1000}")
_SHORT_TERM = 60
_VALUE = re.compile(r"\((\w+) (?:(true|false)|(\d+)|\(- (\d+)\))\)")


_MOST_ANSWERS = 20_000
_answers: dict[bytes, dict[str, Any] | None] = {}
"""By a digest of all that was asked, since an editor asks the same after each keystroke."""


def number(value: int) -> str:
    return str(value) if value >= 0 else f"(- {-value})"


def all_of(*terms: str) -> str:
    return f"(and true {' '.join(terms)})"


def any_of(*terms: str) -> str:
    return f"(or false {' '.join(terms)})"


def negated(term: str) -> str:
    return f"(not {term})"


class Solver:
    """The questions about one file, which share a budget. Nothing is sent until one is asked."""

    def __init__(self, session: Session, seconds: float) -> None:
        self._session = session
        self._seconds_left = seconds
        self._unsent: list[str] = []
        self._sent: list[str] = []
        self._products = self._length = self._unlooked = 0
        self._premises = sha256()
        self._names = 0
        self._is_open = False
        self._started = 0.0
        self.failure: SolverError | None = None
        """Once z3 has failed, it is asked nothing more."""

    @property
    def is_spent(self) -> bool:
        return self._seconds_left <= 0 or self.failure is not None

    @contextmanager
    def topic(self) -> Iterator[None]:
        """What is declared and asserted inside is forgotten afterwards."""
        if self.is_spent:
            raise self.failure or UndecidedError
        self._unsent, self._names = ["(push)"], 0
        self._sent, self._products, self._length = [], 0, 0
        self._premises = sha256()
        self._started = self._now()
        try:
            yield
        finally:
            if self._is_open:
                self._is_open = False
                with suppress(UndecidedError):
                    self._session.run("(pop)", _OVERTIME)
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
        return self._now() - self._started

    def _now(self) -> float:
        return time.thread_time() + self._session.seconds_apart

    def _left(self) -> float:
        if (left := self._seconds_left - self._spent()) <= 0:
            raise UndecidedError
        return left

    def note_product(self) -> None:
        """Of two unknowns, or their quotient."""
        self._products += 1

    def declare(self, sort: Sort) -> str:
        self._names += 1
        self._tell(f"(declare-const v{self._names} {sort})")
        return f"v{self._names}"

    def require(self, term: str) -> None:
        self._tell(f"(assert {term})")
        self.count_work(len(term) // 20)

    def _tell(self, premise: str) -> None:
        self._unsent.append(premise)
        self._premises.update(premise.encode())

    def count_work(self, amount: int = 0) -> None:
        """Writing the question takes time too."""
        self._unlooked += amount + 1
        if self._unlooked > _WORK_BETWEEN_LOOKS:
            self._unlooked = 0
            self._left()

    @property
    def _is_lost(self) -> bool:
        """Whether z3 has forgotten what it was told, so that no answer could be trusted."""
        return bool(self._sent) and not self._is_open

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
        question = sha256(self._premises.digest() + repr((terms, names)).encode()).digest()
        if question not in _answers:
            if len(_answers) >= _MOST_ANSWERS:
                _answers.clear()
            _answers[question] = self._solve(terms, names)
        return copy(_answers[question])

    def _solve(self, terms: Sequence[str], names: Sequence[str]) -> dict[str, Any] | None:
        if self._is_lost:
            raise self.failure or UndecidedError
        script, self._unsent = "".join(self._unsent), []
        self._sent.append(script)
        self._length += len(script)
        is_risky = self._products > _MOST_PRODUCTS or self._length > _LONGEST_SCRIPT
        if is_risky and not self._session.is_apart:
            self._session.move_apart()
            script, self._is_open = "".join(self._sent), False
        answer = self._ask(f"{script}(push)(assert {all_of(*terms)})", "(check-sat)")
        try:
            if answer == "unknown":
                # Slower to start, but much better at products of facts.
                answer = self._ask("", "(check-sat-using qfnia)")
            if answer == "unknown":
                raise UndecidedError
            if answer not in ("sat", "unsat"):
                self.failure = SolverError(f"it answered {answer[:200]!r}")
                raise self.failure
            if answer == "unsat":
                return None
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
        timeout = f"(set-option :timeout {int(seconds * _PATIENCE * 1000) + 1})"
        return self._run(script + timeout + question, seconds * _PATIENCE + _GRACE).strip()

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
    model: Model, file: Source, purpose: Literal["endings", "premises", "guards"]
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
