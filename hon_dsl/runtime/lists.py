"""The language's words for lists, and the limits on how far things grow."""

from collections import Counter
from collections.abc import Iterable
from typing import TypeVar

from .budget import ITEMS_A_STEP, charge
from .errors import RuleError

T = TypeVar("T")
L = TypeVar("L", bound=tuple[object, ...] | None)

LONGEST = 1_000_000
LARGEST = 10**18
_FEW = 4


def _check_length(length: int) -> None:
    if length > LONGEST:
        raise RuleError(f"A list may hold {LONGEST:,} things at most.")
    charge(length)


def size(items: tuple[object, ...]) -> int:
    """With the things in the lists that it holds. It stops counting past the limit."""
    total = len(items)
    if tuple in map(type, items):
        for each in items:
            total += size(each) if type(each) is tuple else 0
            if total > LONGEST:
                break
    return total


def counted(items: L) -> L:
    """A list that is about to be gone through, or that has just been made of other lists."""
    some: tuple[object, ...] | None = items
    # A list holds things of one type, so the first tells whether it could hold lists.
    if some and (len(some) >= ITEMS_A_STEP or some[0] is None or type(some[0]) is tuple):
        _check_length(size(some))
    return items


def bounded(number: int) -> int:
    """Doubling a number again and again would fill the memory well within the step budget."""
    if not -LARGEST <= number <= LARGEST:
        raise RuleError(f"A number may be {LARGEST:,} at most.")
    return number


def between(low: int, high: int) -> tuple[int, ...]:
    if high - low + 1 >= ITEMS_A_STEP:
        _check_length(high - low + 1)
    return tuple(range(low, high + 1))


def joined(items: tuple[T, ...], more: tuple[T, ...]) -> tuple[T, ...]:
    return counted(items + more)


def without(items: tuple[T, ...], unwanted: Iterable[object]) -> tuple[T, ...]:
    """Takes away one copy for each unwanted thing."""
    gone = counted(tuple(unwanted))
    kept: list[object] = list(counted(items))
    if len(gone) <= _FEW:
        for each in gone:
            if each in kept:
                kept.remove(each)
    else:
        left, kept = Counter(gone), []
        for each in items:
            if left.get(each):
                left[each] -= 1
            else:
                kept.append(each)
    return tuple(kept)  # type: ignore[arg-type]


def distinct(items: tuple[T, ...]) -> tuple[T, ...]:
    return tuple(dict.fromkeys(counted(items)))


def item(items: tuple[T, ...], number: int) -> T:
    if not 1 <= number <= len(items):
        which = f"A list of {len(items)}" if items else "The list is empty, so it"
        raise RuleError(f"{which} has no item {number}.")
    return items[number - 1]


def first(items: tuple[T, ...]) -> T:
    return items[0] if items else item(items, 1)


def last(items: tuple[T, ...]) -> T:
    return items[-1] if items else item(items, 1)
