"""Exact odds: the same play for every way that the dice can fall."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from math import prod
from typing import Any, NamedTuple, TypeVar

from hon_dsl.model.symbols import Example, notes
from hon_dsl.runtime import Question
from hon_dsl.runtime.names import matching, unknown

from .harness import Run
from .scripted_table import ExampleError, ScriptedTable

T = TypeVar("T")

MOST_FALLS = 50_000
"""The most ways that the dice may fall for one row. Six dice can fall 46,656 ways."""
_MOST_DICE = 100


class Row(NamedTuple):
    values: tuple[str, ...]
    chances: tuple[Fraction, ...]


@dataclass(frozen=True)
class Odds:
    example: Example
    varied: tuple[str, ...]
    """The heading of each of a row's `values`."""
    outcomes: tuple[str, ...]
    """The heading of each of a row's `chances`."""
    rows: tuple[Row, ...]


def odds_called(name: str, tables: Sequence[Example]) -> list[Example]:
    """The tables that have this name, or that stand in a definition of this name."""

    def spellings(table: Example) -> list[str]:
        home = table.part and table.part.definition
        return [table.name, *([home.name, *notes(home.body, "alias")] if home else ())]

    if found := matching(name, tables, spellings):
        return found
    raise unknown(
        "rule or table with odds", name, {it for each in tables for it in spellings(each)}
    )


def percent(chance: Fraction) -> str:
    """A chance as a percentage, never rounded to look certain or impossible."""
    tenths = int(chance * 1000 + Fraction(1, 2))
    if chance.denominator > 1 and tenths in (0, 1000):
        return ">99.9%" if tenths else "<0.1%"
    return f"{tenths / 10:g}%"


class _Enumerator(ScriptedTable):
    """Counts through the falls as an odometer does, with a wheel for each die or draw."""

    def __init__(self, *, reverse: bool) -> None:
        super().__init__(reverse=reverse)
        self.wheels: list[list[int]] = []
        """For each die or draw, its present choice and its number of choices."""
        self.turned = 0
        self.is_playing = False
        self.fallen: list[object] = []

    def answer(self, question: Question) -> object:
        is_free = question.kind == "draw" or (question.kind == "die" and not self.dice.items)
        if not (is_free and self.is_playing):
            return super().answer(question)
        if question.several is None:
            return self._one_of(question.options)
        left = list(question.options)
        drawn = []
        for _ in range(question.several[0]):
            drawn.append(self._one_of(left))
            left.remove(drawn[-1])
        return drawn

    def _one_of(self, options: Sequence[T]) -> T:
        if self.turned == len(self.wheels):
            self.wheels.append([0, len(options)])
        if self.turned >= _MOST_DICE:
            raise _too_many()
        picked = options[self.wheels[self.turned][0]]
        self.turned += 1
        self.fallen.append(picked)
        return picked

    def advance(self) -> bool:
        """Moves on to the next way that the dice can fall, and returns whether there is one."""
        self.turned, self.fallen = 0, []
        while self.wheels and self.wheels[-1][0] + 1 == self.wheels[-1][1]:
            self.wheels.pop()
        if self.wheels:
            self.wheels[-1][0] += 1
        return bool(self.wheels)


def _too_many() -> ExampleError:
    return ExampleError(
        f"the dice to fall in {MOST_FALLS:,} ways at most",
        "there are more. Use fewer dice, or fix the first ones with `given rolls`",
    )


class _UndoError(Exception):
    pass


class OddsRun(Run):
    """One row of a table."""

    table: _Enumerator
    script = _Enumerator

    def __init__(self, *arguments: Any, row: Sequence[int], **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._row = iter(row)
        self._holding: list[str] = []
        self._counts: Counter[tuple[str, int]] = Counter()
        """Counts the falls in which a chance held, by its label and the fall's denominator."""

    def pick(self, values: Sequence[T]) -> T:
        return values[next(self._row)]

    def every_fall(self) -> Iterator[None]:
        table = self.table
        supplies = {each: each.items.copy() for each in (table.dice, table.answers)}
        table.is_playing = True
        for _ in range(MOST_FALLS):
            self._holding = []
            for supply, items in supplies.items():
                supply.items, supply.excused = items.copy(), True
            with suppress(_UndoError), self.game.memo.transaction(), self.game.running():
                yield
                self._go_on()
                raise _UndoError
            one_in = prod(size for _, size in table.wheels)
            self._counts.update((label, one_in) for label in self._holding)
            if not table.advance():
                return
        self.place = None
        raise _too_many()

    def tally(self, label: str, holds: bool) -> None:
        self._go_on()
        if holds:
            self._holding.append(label)

    def chance(self, wanted: str) -> Fraction:
        shares = (Fraction(n, one_in) for (it, one_in), n in self._counts.items() if it == wanted)
        return sum(shares, Fraction())
