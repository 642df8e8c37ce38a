"""Finds things by a quoted name, without going through all of them each time."""

from collections.abc import Iterable
from typing import Generic, TypeVar

from hon_dsl.runtime.names import exactly_as, loosely

T = TypeVar("T")


class NameIndex(Generic[T]):
    def __init__(self, named: Iterable[tuple[str, T]]) -> None:
        self._exact: dict[str, list[T]] = {}
        self._loose: dict[str, list[T]] = {}
        for name, item in named:
            self._exact.setdefault(exactly_as(name), []).append(item)
            self._loose.setdefault(loosely(name), []).append(item)

    def matching(self, written: str) -> list[T]:
        """The items with exactly that spelling or, if there are none, with a loosely equal one."""
        return self._exact.get(exactly_as(written)) or self._loose.get(loosely(written), [])
