"""Interval arithmetic: runs a formula on whole ranges of facts at once.

A compiled formula is plain Python, so it takes an `Interval` in place of a number or a yes/no.
Where a test could go either way, the formula is run again for the other way.
"""

import operator
from collections.abc import Callable, Sequence
from itertools import product
from typing import Any

from ..lists import LARGEST

Bounds = tuple[int, int]
"""The least and the most, which may be the same. No is 0, and yes is 1."""

_MOST_BRANCHES = 64


class TooWideError(Exception):
    """Nothing can be said of the result until the ranges are narrower."""


class _Branches:
    """Which way each open test goes in this run."""

    def __init__(self) -> None:
        self.taken: list[bool] = []
        self._met = 0

    def take(self) -> bool:
        if self._met == len(self.taken):
            self.taken.append(False)
        self._met += 1
        return self.taken[self._met - 1]

    def advance(self) -> bool:
        """Prepares the next run, if there is a way that has not been tried."""
        while self.taken and self.taken[-1]:
            self.taken.pop()
        self._met = 0
        if self.taken:
            self.taken[-1] = True
        return bool(self.taken)


def _bounds(value: Any) -> Bounds:
    return (value.low, value.high) if isinstance(value, Interval) else (value, value)


class Interval:
    def __init__(self, low: int, high: int, branches: _Branches) -> None:
        self.low, self.high, self._branches = low, high, branches

    def _combine(self, operation: Callable[[int, int], int], left: Any, right: Any) -> "Interval":
        low, high = _bounds(right)
        if operation is operator.floordiv and low <= 0 <= high and low != high:
            raise TooWideError
        corners = [operation(*each) for each in product(_bounds(left), (low, high))]
        return Interval(min(corners), max(corners), self._branches)

    def _test(self, *, always: bool, never: bool) -> bool:
        return always or (not never and self._branches.take())

    def __add__(self, other: Any) -> "Interval":
        return self._combine(operator.add, self, other)

    def __sub__(self, other: Any) -> "Interval":
        return self._combine(operator.sub, self, other)

    def __rsub__(self, other: Any) -> "Interval":
        return self._combine(operator.sub, other, self)

    def __mul__(self, other: Any) -> "Interval":
        return self._combine(operator.mul, self, other)

    def __floordiv__(self, other: Any) -> "Interval":
        return self._combine(operator.floordiv, self, other)

    def __rfloordiv__(self, other: Any) -> "Interval":
        return self._combine(operator.floordiv, other, self)

    def __mod__(self, other: Any) -> "Interval":
        low, high = _bounds(other)
        if low != high:
            raise TooWideError
        if self.low // low == self.high // low:
            return Interval(self.low % low, self.high % low, self._branches)
        return Interval(min(0, low + 1), max(0, low - 1), self._branches)

    def __rmod__(self, other: Any) -> "Interval":
        return Interval(other, other, self._branches) % self

    __radd__ = __add__
    __rmul__ = __mul__

    def __neg__(self) -> "Interval":
        return 0 - self

    def __abs__(self) -> "Interval":
        return Interval(max(self.low, -self.high, 0), max(-self.low, self.high), self._branches)

    def __lt__(self, other: Any) -> bool:
        low, high = _bounds(other)
        return self._test(always=self.high < low, never=self.low >= high)

    def __gt__(self, other: Any) -> bool:
        low, high = _bounds(other)
        return self._test(always=self.low > high, never=self.high <= low)

    def __le__(self, other: Any) -> bool:
        return not self > other

    def __ge__(self, other: Any) -> bool:
        return not self < other

    def __eq__(self, other: object) -> bool:
        low, high = _bounds(other)
        return self._test(
            always=self.low == self.high == low == high, never=self.high < low or self.low > high
        )

    def __bool__(self) -> bool:
        return self != 0


def bounds_of(function: Callable[..., Any], arguments: Sequence[Bounds]) -> Bounds:
    """All that the function may give lies within these.

    It raises `ZeroDivisionError` only if it would for every one of the arguments.
    """
    branches = _Branches()
    given = [low if low == high else Interval(low, high, branches) for low, high in arguments]
    results: list[Any] = []
    for _ in range(_MOST_BRANCHES):
        try:
            results += _bounds(function(*given))
        except ZeroDivisionError:
            if branches.taken:
                raise TooWideError from None
            raise
        if not branches.advance():
            if isinstance(results[0], str):
                # Names have no order, so there is nothing between two of them.
                if len(set(results)) > 1:
                    break
            elif min(results) < -LARGEST or max(results) > LARGEST:
                break
            return min(results), max(results)
    raise TooWideError
