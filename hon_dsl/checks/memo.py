"""Answers that last as long as the model or the node that they are about."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar
from weakref import WeakKeyDictionary

K = TypeVar("K")
V = TypeVar("V")


def memoized(work_out: Callable[[K], V]) -> Callable[[K], V]:
    """Caches a function weakly. An answer that refers to its argument would never be freed."""
    answers: WeakKeyDictionary[K, V] = WeakKeyDictionary()

    @wraps(work_out)
    def answer(subject: K) -> V:
        if (found := answers.get(subject)) is None:
            found = answers[subject] = work_out(subject)
        return found

    return answer
