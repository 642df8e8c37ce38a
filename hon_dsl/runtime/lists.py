"""The language's words for lists, and the limits on how far things grow."""

from collections.abc import Iterable
from typing import TypeVar

from .errors import RuleError

T = TypeVar("T")

LONGEST = 1_000_000
LARGEST = 10**18


def _check_length(length: int) -> None:
    if length > LONGEST:
        raise RuleError(f"A list may hold {LONGEST:,} things at most.")


def bounded(product: int) -> int:
    """Squaring a number again and again would fill the memory well within the step budget."""
    if abs(product) > LARGEST:
        raise RuleError(f"A product may be {LARGEST:,} at most.")
    return product


def between(low: int, high: int) -> tuple[int, ...]:
    _check_length(high - low + 1)
    return tuple(range(low, high + 1))


def joined(items: tuple[T, ...], more: tuple[T, ...]) -> tuple[T, ...]:
    _check_length(len(items) + len(more))
    return items + more


def without(items: tuple[T, ...], unwanted: Iterable[object]) -> tuple[T, ...]:
    """Takes away one copy for each unwanted thing."""
    kept: list[object] = list(items)
    for each in unwanted:
        if each in kept:
            kept.remove(each)
    return tuple(kept)  # type: ignore[arg-type]


def distinct(items: tuple[T, ...]) -> tuple[T, ...]:
    return tuple(dict.fromkeys(items))


def item(items: tuple[T, ...], number: int) -> T:
    if not 1 <= number <= len(items):
        raise RuleError(f"A list of {len(items)} has no item {number}.")
    return items[number - 1]


def first(items: tuple[T, ...]) -> T:
    return item(items, 1)


def last(items: tuple[T, ...]) -> T:
    return item(items, max(len(items), 1))
