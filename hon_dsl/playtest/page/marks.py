"""Where one side's units stood and fell, as marks to lay over the sheet's map."""

from collections import Counter
from math import sqrt
from typing import NamedTuple

from hon_dsl.runtime import Position
from hon_dsl.website.scenarios import Sheet

from ..log import Spot
from ..report import Section

_SMALLEST, _LARGEST = 0.07, 0.46
"""A mark's radius, in spaces. The smallest can still be seen."""


class Mark(NamedTuple):
    place: Position
    times: int
    radius: float
    """In spaces."""


class SideMarks(NamedTuple):
    side: str
    stood: list[Mark]
    """The most frequent first, as are those of `fell`."""
    fell: list[Mark]


def marks_of(section: Section, sheet: Sheet) -> list[SideMarks]:
    """Those of each side that had a unit on the map."""
    sides = (
        SideMarks(side, _marks(section.stood, side, sheet), _marks(section.fell, side, sheet))
        for side in section.scenario.sides
    )
    return [each for each in sides if each.stood or each.fell] if sheet.drawing else []


def _marks(spots: Counter[Spot], side: str, sheet: Sheet) -> list[Mark]:
    """A mark's area grows with its count, on one scale for all the sides."""
    shown = {spot: times for spot, times in spots.items() if sheet.map.board.on_map(spot[1])}
    most = max(shown.values(), default=1)
    marks = (
        Mark(place, times, round(max(_SMALLEST, _LARGEST * sqrt(times / most)), 3))
        for (owner, place), times in shown.items()
        if owner == side
    )
    return sorted(marks, key=lambda it: (-it.times, it.place))
