"""The columns of a chart of how many games came to each number."""

from collections.abc import Iterator, Mapping
from itertools import count
from typing import NamedTuple

from ..report import Section

_MOST_COLUMNS = 16
_LETTERS_ACROSS = 44
"""How many letters of the labels fit under a chart on a phone."""


class Column(NamedTuple):
    label: str
    games: int


def columns_of(counts: Mapping[int, int]) -> list[Column]:
    """The columns start at round numbers, and a number that no game came to leaves a gap."""
    low, high = min(counts), max(counts)
    for step in _round_numbers():
        if high // step - low // step >= _MOST_COLUMNS:
            continue
        starts = range(low // step * step, high + 1, step)
        labels = [_label(max(each, low), min(each + step - 1, high)) for each in starts]
        if len(labels) <= 2 or len(labels) * (max(map(len, labels)) + 1) <= _LETTERS_ACROSS:
            break
    games = (sum(n for it, n in counts.items() if at <= it < at + step) for at in starts)
    return list(map(Column, labels, games))


def endings_of(section: Section) -> dict[int, list[Column]]:
    """The turns of each part, with those on which no game ended."""
    parts = {part: {1: 0, last: 0} for part, last in enumerate(section.scenario.turns, 1)}
    for (part, turn), games in section.endings.items():
        parts.setdefault(part, {1: 0})[turn] = games
    return {part: columns_of(turns) for part, turns in parts.items()}


def _round_numbers() -> Iterator[int]:
    return (each * 10**power for power in count() for each in (1, 2, 5))


def _label(first: int, last: int) -> str:
    if first == last:
        return str(first)
    return f"{first} to {last}" if first < 0 else f"{first}\N{EN DASH}{last}"
