"""Whatever passes `hon check` builds and runs with no Python error."""

import random
from collections import Counter

import pytest
from support import ROOT
from support.independent.comparing import inputs
from support.independent.mutants import mutant
from support.independent.printing import Printer
from support.independent.random_packs import random_pack
from support.independent.running import build_and_run
from support.independent.runs import IS_LONG, checked_pack, seeds

from hon_dsl.compilation import Compilation
from hon_dsl.packs import load_texts

GOOD = sorted(ROOT.glob("tests/examples/good/*.hon"))
GOOD_INPUTS = {
    "counters": {
        "Private": {"kind": "soldier", "steps": 1},
        "Company": {"kind": "tile"},
        "Flag": {"kind": "piece"},
    },
    "terrain": [],
    "decks": {side: ["Ace", "Deuce", "Trey"] for side in ("us", "germany")},
}


def run_a_mutant(text, given, seed):
    """Changes it again and again, keeping each change that the checker lets through."""
    chance, tally = random.Random(seed), Counter()
    for _ in range(6):
        changed = mutant(chance, text)
        # Without its header it would take in every bundled pack, which is slow.
        if changed != text and changed.count('pack "') == 1 and "requires" not in changed:
            project = Compilation(load_texts({"mutant.hon": changed}))
            tally["tried"] += 1
            if project.compiles and not project.has_errors:
                text = changed
                tally["changes kept"] += 1
    print(text)
    return tally + build_and_run(Compilation(load_texts({"mutant.hon": text})), given, seed)


@pytest.mark.parametrize("seed", seeds(3))
def test_a_random_pack(seed, record_property):
    pack, project = checked_pack(seed)
    tally = build_and_run(project, inputs(pack), seed)
    assert tally["examples"] == len(pack.examples)
    record_property("random packs", dict(tally))


@pytest.mark.parametrize("seed", seeds(1))
def test_a_mutant_of_a_random_pack(seed, record_property):
    pack = random_pack(seed)
    [text] = Printer(pack).files().values()
    record_property("mutants", dict(run_a_mutant(text, inputs(pack), seed)))


@pytest.mark.parametrize("seed", seeds(5))
def test_a_mutant_of_a_good_example(seed, record_property):
    text = GOOD[seed % len(GOOD)].read_text(encoding="utf-8")
    record_property("mutants", dict(run_a_mutant(text, GOOD_INPUTS, seed)))


@pytest.mark.parametrize("seed", seeds(1)[: 5 if IS_LONG else 1])
def test_mkdocs_builds_a_random_pack(seed, tmp_path):
    checked_pack(seed)[1].build(tmp_path)
    assert (tmp_path / "site/html/index.html").is_file()
