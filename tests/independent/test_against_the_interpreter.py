"""The generated code does what an interpreter of the manual does."""

import pytest
from support.independent.comparing import compare
from support.independent.runs import PACKS_COMPARED, checked_pack, seeds


@pytest.mark.parametrize("seed", seeds(PACKS_COMPARED))
def test_a_random_pack_plays_as_the_manual_says(seed, record_property):
    pack, project = checked_pack(seed)
    with project.rulebook() as rules:
        tally = compare(pack, rules, seed) + compare(pack, rules, seed + 1)
    assert tally["judgements"]
    record_property("compared", dict(tally))
