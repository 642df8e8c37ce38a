"""Positions are pairs of a column and a row. A place is a tuple of positions."""

from fractions import Fraction
from functools import lru_cache
from itertools import pairwise, product
from math import ceil, floor

from ..tree import COLUMNS, ROWS, TILE_SIZE, TILES

NOWHERE = (-1_000_000, -1_000_000)


def _rectangle(first, last):
    # Unsaid: spaces are listed row by row.
    rows, columns = range(first[1], last[1] + 1), range(first[0], last[0] + 1)
    return tuple((column, row) for row, column in product(rows, columns))


SPACES = _rectangle((1, 1), (COLUMNS, ROWS))
INTERSPACES = tuple((x + 0.5, y + 0.5) for x, y in _rectangle((0, 0), (COLUMNS, ROWS)))
_ON_MAP = {*SPACES, *INTERSPACES}


def on_map(position):
    return position in _ON_MAP


def zone(areas):
    def corners(area):
        if area not in TILES:
            return area
        left = TILES.index(area) * TILE_SIZE
        return (left + 1, 1), (left + TILE_SIZE, TILE_SIZE)

    return tuple(dict.fromkeys(it for area in areas for it in _rectangle(*corners(area))))


def footprint(centre, width, height):
    """An even size has an interspace for its centre."""
    left, top = int(centre[0] - (width - 1) / 2), int(centre[1] - (height - 1) / 2)
    return _rectangle((left, top), (left + width - 1, top + height - 1))


def distance(one, other):
    pairs = [pair for pair in product(one, other) if NOWHERE not in pair]
    gaps = (ceil(max(abs(a[0] - b[0]), abs(a[1] - b[1]))) for a, b in pairs)
    return min(gaps, default=1_000_000)


@lru_cache(maxsize=4096)
def around(place, reach, *, in_between=False):
    positions = INTERSPACES if in_between else SPACES
    return tuple(it for it in positions if distance(place, [it]) <= reach)


def line(a, b):
    """Between two spaces. Unsaid: it does not pass through one whose corner it only touches."""
    lengths = [abs(to - start) for start, to in zip(a, b, strict=True)]
    edges = {Fraction(2 * n + 1, 2 * length) for length in lengths for n in range(length)}
    return tuple(
        tuple(round(start + (to - start) * (t + u) / 2) for start, to in zip(a, b, strict=True))
        for t, u in pairwise([Fraction(0), *sorted(edges), Fraction(1)])
    )


def steps_to_each(start, reach, can_step):
    """Unsaid: a step is to any of the eight spaces around, and no route leads to the start."""
    steps, edge = {start: 0}, [start]
    for number in range(1, reach + 1):
        onward = (b for a in edge for b in around((a,), 1) if b not in steps and can_step(a, b))
        edge = list(dict.fromkeys(onward))
        steps |= dict.fromkeys(edge, number)
    return {space: number for space, number in steps.items() if number}


PLAIN = {
    "nowhere": lambda: NOWHERE,
    "spaces": lambda: SPACES,
    "interspaces": lambda: INTERSPACES,
    "space": lambda column, row: (column, row),
    "offset": lambda at, columns, rows: (at[0] + columns, at[1] + rows),
    "on_map": on_map,
    "line": line,
    ".column": lambda at: floor(at[0]),
    ".row": lambda at: floor(at[1]),
}
