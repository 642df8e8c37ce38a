"""Looks for values of the unknown facts that pass some tests, by halving their ranges.

A game has no z3, and needs to know only which answers the assumptions leave open.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain
from typing import Any, NamedTuple, overload

from ..budget import charge_slow
from ..errors import HonError
from .facts import Endings, Fact, OnFacts, UnreportedError
from .intervals import Bounds, TooWideError, bounds_of

MOST_LISTED = 1_000
BUDGET = 30_000
"""How many facts and formulas one search may work out."""

Box = dict[str, Bounds]
"""The ranges of the unknown facts that have been narrowed."""

Query = Callable[[Fact[Any], Mapping[str, Any], Callable[[int], None]], Any]
"""Computes a fact from the game and these facts, or raises `UnreportedError`.

It tells the function that it is given how much of the search's budget that took.
"""


class UndecidedError(Exception):
    """The search has used up its budget."""


class Test(NamedTuple):
    formula: OnFacts
    wanted: bool = True
    """A formula that fails, as by dividing by zero, does not hold."""


class Search:
    """With no `query`, a fact that looks at the game may be anything within its range."""

    def __init__(
        self,
        endings: Endings,
        known: Mapping[str, Any],
        query: Query | None = None,
        budget: int = BUDGET,
    ) -> None:
        self._endings, self._known, self._query, self._budget = endings, known, query, budget

    def may_pass(self, tests: Iterable[Test]) -> bool:
        """False only if it is certain that no values do."""
        with suppress(UndecidedError):
            return self.example(tests) is not None
        return True

    def can_pass(self, tests: Iterable[Test]) -> bool:
        """True only if it is certain that some values do."""
        with suppress(UndecidedError):
            return self.example(tests) is not None
        return False

    def example(self, tests: Iterable[Test], box: Box | None = None) -> Box | None:
        """Ranges within the box, all of whose values pass."""
        pending = [(box or {}, list(tests))]
        while pending:
            box, untried = pending.pop()
            outcome = self._try(box, untried)
            if outcome is None:
                continue
            still_open, wide = outcome
            if not still_open:
                return box
            self._check_budget()
            word = min(wide, key=lambda each: wide[each][1] - wide[each][0])
            pending += ((box | {word: half}, still_open) for half in _halves(wide[word])[::-1])
        return None

    def options(self, fact: Fact[Any], tests: Sequence[Test]) -> Sequence[Any]:
        """Its values that pass, and those that the budget was too small to rule out."""
        parts = deque([(fact.limits, False)])

        def refined(part: Bounds) -> list[tuple[Bounds, bool]]:
            self._check_budget()
            if self.example(tests, {fact.word: part}) is None:
                return []
            # Facts that go with one end of a range usually go with all of it.
            for end in part:
                found = self.example(tests, {fact.word: (end, end)})
                whole = found and self._try(found | {fact.word: part}, tests)
                if whole and not whole[0]:
                    return [(part, True)]
            return [(half, False) for half in _halves(part)]

        with suppress(UndecidedError):
            # The two ends come first, since what lies between them is nearly always allowed.
            while parts and not parts[0][1]:
                pieces = refined(parts[0][0])
                parts.popleft()
                parts.extendleft(reversed(pieces))
            while parts and not parts[-1][1]:
                pieces = refined(parts[-1][0])
                parts.pop()
                parts.extend(pieces)
            while not all(passes for _, passes in parts):
                pieces = [parts[0]] if parts[0][1] else refined(parts[0][0])
                parts.popleft()
                parts.extend(pieces)
        return _listed(fact, sorted(part for part, _ in parts))

    def _try(self, box: Box, tests: Iterable[Test]) -> tuple[list[Test], Box] | None:
        """The tests that the box leaves open, and the ranges that they read. None if one fails."""
        still_open: list[Test] = []
        wide: Box = {}
        for test in tests:
            read: Box = {}
            order = self._endings.in_order(test.formula.reads, self._known)
            self._spend(len(order) + 1)
            charge_slow(len(order) + 4)
            try:
                low, high = self._bounds(test.formula, order, box, read)
            except TooWideError:
                low, high = (0, 1) if read else (0, 0)
            except (ZeroDivisionError, HonError):
                low = high = 0
            if low != high:
                still_open.append(test)
                wide |= read
            elif bool(low) != test.wanted:
                return None
        return still_open, wide

    def _bounds(self, formula: OnFacts, order: list[Fact[Any]], box: Box, wide: Box) -> Bounds:
        """Notes in `wide` each unknown fact that it reads."""
        values: dict[str, Bounds] = {}
        derived = [each for each in order if each.formula and each.word not in self._known]
        is_open = False
        for fact in order:
            if fact.word in self._known:
                values[fact.word] = (self._known[fact.word],) * 2
            elif not fact.formula:
                try:
                    values[fact.word] = self._source(fact, box, wide)
                except TooWideError:
                    is_open = True
        if is_open:
            raise TooWideError
        for fact in derived:
            assert fact.formula
            values[fact.word] = _apply(fact.formula, values)
        return _apply(formula, values)

    def _source(self, fact: Fact[Any], box: Box, wide: Box) -> Bounds:
        if not (fact.query and self._query):
            low, high = bounds = box.get(fact.word, fact.limits)
            if low != high:
                wide[fact.word] = bounds
            if fact.names and low != high:
                raise TooWideError
            return (fact.typed(low),) * 2 if fact.names else bounds
        facts = self._endings.facts
        fixed = {it: facts[it].typed(low) for it, (low, high) in box.items() if low == high}
        try:
            return (self._query(fact, {**self._known, **fixed}, self._spend),) * 2
        except UnreportedError as unreported:
            word = unreported.word
        low, high = bounds = box.get(word, facts[word].limits)
        if low == high:
            return self._source(fact, box | {word: bounds}, wide)
        wide[word] = bounds
        raise TooWideError

    def _spend(self, amount: int) -> None:
        self._budget -= amount

    def _check_budget(self) -> None:
        if self._budget < 0:
            raise UndecidedError


def _apply(formula: OnFacts, values: Mapping[str, Bounds]) -> Bounds:
    return bounds_of(formula.function, [values[word] for word in formula.reads])


def _halves(bounds: Bounds) -> list[Bounds]:
    low, high = bounds
    middle = (low + high) // 2
    return [(low, middle), (middle + 1, high)]


def _listed(fact: Fact[Any], parts: Iterable[Bounds]) -> Sequence[Any]:
    runs: list[range] = []
    for low, high in parts:
        start = runs.pop().start if runs and runs[-1].stop == low else low
        runs.append(range(start, high + 1))
    if sum(map(len, runs)) <= MOST_LISTED:
        return tuple(map(fact.typed, chain(*runs)))
    return Ranges(runs) if runs[1:] else runs[0]


class Ranges(Sequence[int]):
    """Too many numbers to list, with gaps between them."""

    def __init__(self, runs: Iterable[range]) -> None:
        self.runs = tuple(runs)

    def __len__(self) -> int:
        return sum(map(len, self.runs))

    def __iter__(self) -> Iterator[int]:
        return chain(*self.runs)

    def __contains__(self, value: object) -> bool:
        return type(value) is int and any(value in run for run in self.runs)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Ranges) and self.runs == other.runs

    def __hash__(self) -> int:
        return hash(self.runs)

    def __repr__(self) -> str:
        return ", ".join(f"{run[0]} to {run[-1]}" for run in self.runs)

    @overload
    def __getitem__(self, index: int) -> int: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[int]: ...
    def __getitem__(self, index: int | slice) -> int | Sequence[int]:
        if isinstance(index, slice):
            return [self[each] for each in range(len(self))[index]]
        index = range(len(self))[index]
        for run in self.runs:
            if index < len(run):
                break
            index -= len(run)
        return run[index]
