"""How much the examples of one file may do between them."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from hon_dsl.processor_time import processor_time
from hon_dsl.runtime.play.engine import Engine

from .scripted_table import ExampleError

T = TypeVar("T")

STEPS_A_FILE = 3_000_000
_SECONDS_A_FILE = 20
"""Seconds of processor time for one file's examples, in case their steps are unusually long."""
_STEPS_BETWEEN_CHECKS = 100
LONGEST_TRACE = 10_000


class Budget:
    def __init__(self) -> None:
        self.steps_left = STEPS_A_FILE
        self._seconds_left: float = _SECONDS_A_FILE
        self._since = 0.0

    def resume(self) -> None:
        self._since = processor_time()

    def count_time(self) -> None:
        now = processor_time()
        self._seconds_left, self._since = self._seconds_left - (now - self._since), now

    def check(self) -> None:
        self.count_time()
        if self.steps_left < 0 or self._seconds_left < 0:
            most = (
                f"{STEPS_A_FILE:,} steps" if self.steps_left < 0 else f"{_SECONDS_A_FILE} seconds"
            )
            raise ExampleError(
                f"the examples of one file to take {most} at most",
                "they reached that limit, so this one did not finish. Split the file",
            )


class MeteredEngine(Engine):
    budget: Budget
    _steps_unchecked = 0

    def spend(self, steps: int) -> None:
        # What an action's own budget refuses is never done.
        Engine.spend(self, steps)
        self.budget.steps_left -= steps
        self._steps_unchecked += steps
        if self._steps_unchecked >= _STEPS_BETWEEN_CHECKS:
            self._check_budget()

    def each(self, items: tuple[T, ...]) -> Iterable[T]:
        return self._watched(super().each(items))

    def times(self, count: int) -> Iterable[int]:
        return self._watched(super().times(count))

    def _watched(self, items: Iterable[T]) -> Iterator[T]:
        """Checks the budget during a loop, which is charged only once, before it starts."""
        for each in items:
            self._steps_unchecked += 1
            if self._steps_unchecked >= _STEPS_BETWEEN_CHECKS:
                self._check_budget()
            yield each

    def _check_budget(self) -> None:
        self._steps_unchecked = 0
        if self.trace is not None and len(self.trace) >= LONGEST_TRACE:
            self.note("The trace stops here.")
            self.trace = None
        self.budget.check()
