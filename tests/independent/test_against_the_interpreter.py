"""The generated code does what an interpreter of the manual does."""

import pytest
from support.independent.comparing import compare
from support.independent.runs import PACKS_COMPARED, checked_pack, seeds

GRANTS_TO_A_PIECE_THAT_HAS_LEFT = 26


@pytest.mark.parametrize("seed", sorted({*seeds(PACKS_COMPARED), GRANTS_TO_A_PIECE_THAT_HAS_LEFT}))
def test_a_random_pack_plays_as_the_manual_says(seed, record_property):
    pack, project = checked_pack(seed)
    with project.rulebook() as rules:
        tally = compare(pack, rules, seed) + compare(pack, rules, seed + 1)
    assert tally["judgements"]
    record_property("compared", dict(tally))
