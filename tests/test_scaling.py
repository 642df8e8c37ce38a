"""Counts calls instead of timing. benchmarks/scaling.py also sees the work that is done in C."""

import gc
import runpy
import sys
from collections import Counter

import pytest
from support import ROOT

from hon_dsl.codegen import python_files
from hon_dsl.model import analyse
from hon_dsl.packs import load_texts

repeated = runpy.run_path(str(ROOT / "benchmarks" / "shapes.py"))["repeated"]

ONCE_QUADRATIC = [
    "long head, unindented block",
    "constants in text",
    "chain of kinds",
    "ring of values",
    "rules on a chain",
    "actions",
    "narrowed lets",
    "else if",
    "parts",
    "named pieces",
    "example lines",
]


def calls(shape, count):
    """Of this thread, and with no collection, or what earlier tests left would be counted too."""
    texts, seen = {"0.hon": repeated(shape, count)}, Counter()

    def note(_frame, event, _argument):
        seen[event] += 1

    gc.disable()
    sys.setprofile(note)
    try:
        model = analyse(load_texts(texts))
        if not model.has_errors:
            python_files(model)
    finally:
        sys.setprofile(None)
        gc.enable()
    return seen["call"] + seen["c_call"]


@pytest.mark.parametrize("shape", ONCE_QUADRATIC)
def test_each_further_line_costs_no_more_than_the_last(shape):
    calls(shape, 2)
    small, medium, large = (calls(shape, count) for count in (40, 80, 120))
    # The second difference is 0 for a linear cost, and 1600 or more for one call for each pair.
    assert (large - medium) - (medium - small) < 1600
