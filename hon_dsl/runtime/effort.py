"""Charges work on long lists to the budget of whichever game is running, if any is."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_ITEMS_A_STEP = 20
_spend: ContextVar[Callable[[int], None] | None] = ContextVar("spend", default=None)


def charge(items: int) -> None:
    """Before going through that many things."""
    if items >= _ITEMS_A_STEP and (spend := _spend.get()):
        spend(items // _ITEMS_A_STEP)


def charge_slow(items: int) -> None:
    """For things that take Python code of their own, as spaces do."""
    charge(items * 5)


@contextmanager
def charged_to(spend: Callable[[int], None]) -> Iterator[None]:
    outer = _spend.set(spend)
    try:
        yield
    finally:
        _spend.reset(outer)
