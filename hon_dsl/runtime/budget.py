"""Charges work on long lists to the budget of whichever game is running, if any is."""

from collections.abc import Callable
from contextvars import ContextVar

ITEMS_A_STEP = 20
SPEND: ContextVar[Callable[[int], None] | None] = ContextVar("spend", default=None)
"""That of the game that is running."""


def charge(items: int) -> None:
    """Before going through that many things."""
    if items >= ITEMS_A_STEP and (spend := SPEND.get()):
        spend(items // ITEMS_A_STEP)


def charge_slow(items: int) -> None:
    """For things that take Python code of their own, as spaces do."""
    charge(items * 5)
