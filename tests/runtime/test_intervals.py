"""A formula that is run on ranges gives bounds that hold for each of their values."""

import random
from itertools import product

from support.tables import Maker

from hon_dsl.runtime.endings.intervals import TooWideError, bounds_of


def test_the_bounds_hold_every_value():
    decided = 0
    for seed in range(1500):
        maker, chance = Maker(seed), random.Random(seed)
        maker.numbers, maker.tests = ["p", "q"], ["held"]
        source = (maker.test if seed % 2 else maker.number)(2)[1]
        function = eval(f"lambda p, q, held: {source}")
        lows = [chance.randint(-6, 4) for _ in "pq"]
        box = [*((low, low + chance.randint(0, 4)) for low in lows), (chance.randint(0, 1), 1)]
        try:
            low, high = bounds_of(function, box)
        except (TooWideError, ZeroDivisionError):
            continue
        values = [function(*each) for each in product(*(range(a, b + 1) for a, b in box))]
        assert low <= min(values) and max(values) <= high, (source, box)
        decided += (low, high) == (min(values), max(values))
    assert decided > 1200
