"""What checks clean can be played, and what gets an error cannot.

`HON_PLAYED_PACKS` sets how many packs are tried.
"""

import os
from collections import Counter

from support import report
from support.playable_packs import RandomPack, failure_in_play

from hon_dsl.compilation import Compilation
from hon_dsl.packs import load_texts

COUNT = int(os.environ.get("HON_PLAYED_PACKS", "150"))
DOUBTS = {"may-fail", "off-board"}


def test_random_packs(record_property):
    tally = Counter()
    for seed in range(COUNT):
        pack = RandomPack(seed)
        checked = Compilation(load_texts(pack.files))
        errors = {each.code.word for each in checked.diagnostics if each.is_error}
        with checked.rulebook() as rules:
            failures = [failure_in_play(rules, it) for it in pack.inputs(generous=bool(errors))]
        story = f"seed {seed}\n{pack}\n{report(checked)}\n{failures}"
        if errors:
            assert all(failures), story
        elif not DOUBTS & {each.code.word for each in checked.diagnostics}:
            assert not any(failures), story
            tally["clean"] += 1
        tally.update(errors)
    record_property("packs", dict(tally))
    assert tally["clean"] > COUNT / 3
    assert {"not-in-force", "conflicting-uses", "not-under-way", "unmet-require"} < set(tally)
