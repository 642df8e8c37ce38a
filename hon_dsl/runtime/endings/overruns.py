"""What becomes of an ending when the rules have broken what its proof rests on."""

from collections.abc import Callable
from typing import Any, Generic, NamedTuple, TypeVar

from ..errors import FactError, RuleError, VictoryError
from .fact_sheet import FactSheet
from .facts import Fact

T = TypeVar("T")


class Reading(NamedTuple, Generic[T]):
    answer: T
    sheet: FactSheet
    """The facts that gave it."""
    capped: dict[str, int]
    """The true values of those that had to count as their limits."""


def read_endings(sheet: FactSheet, question: Callable[[FactSheet], T]) -> Reading[T]:
    """The proof covers the ranges, so the nearest values in them count if the true ones fail."""
    try:
        return Reading(question(sheet), sheet, {})
    except (FactError, VictoryError) as failure:
        if not (beyond := _beyond_their_ranges(sheet)):
            raise _blamed(sheet, failure) from None
    try:
        return Reading(question(nearest := _within_ranges(sheet)), nearest, beyond)
    except (FactError, VictoryError) as failure:
        raise _blamed(nearest, failure) from None


def _nearest(fact: Fact[Any], value: Any) -> Any:
    return max(fact.bounds[0], min(value, fact.bounds[1])) if fact.bounds else value


def _beyond_their_ranges(sheet: FactSheet) -> dict[str, int]:
    known = ((sheet.endings.facts[word], value) for word, value in sheet.known.items())
    return {it.word: value for it, value in known if it.query and _nearest(it, value) != value}


def _within_ranges(sheet: FactSheet) -> FactSheet:
    def query(fact: Fact[Any], asking: FactSheet) -> Any:
        assert sheet.query
        return _nearest(fact, sheet.query(fact, asking))

    known = sheet.given | sheet.answers
    # An answer that fitted only the true value is asked for again.
    stale = FactSheet(sheet.endings, known, query).stale_words()
    fitting = {word: value for word, value in known.items() if word not in stale}
    return FactSheet(sheet.endings, fitting, query, sheet.ask)


def _blamed(sheet: FactSheet, failure: FactError | VictoryError) -> Exception:
    """A proved table fails only where the rules have broken an assumption, so that is the cause."""
    broken = sheet.broken_assumption(sheet.endings.assumptions)
    if broken is None:
        return failure
    message = f"{failure.args[0]} The cause is in the rules: {sheet.breach(broken)}."
    if isinstance(failure, VictoryError):
        return VictoryError(failure.code, message, broken.where)
    error = RuleError(message)
    error.where = broken.where
    return error
