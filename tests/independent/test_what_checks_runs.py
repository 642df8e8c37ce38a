"""Whatever passes `hon check` builds and runs with no Python error."""

import random
import re
from collections import Counter

import pytest
from support import ROOT
from support.independent.making.packs import random_pack
from support.independent.running import build_and_run
from support.independent.runs import IS_LONG, checked_pack, seeds
from support.independent.supplies import Supplies
from support.independent.writing.mutants import mutant
from support.independent.writing.packs import Printer

from hon_dsl.build import Build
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


def headers(text):
    return re.findall(r"(?m)^ *(?:pack|requires)\b.*", text)


def run_a_mutant(files, inputs, seed):
    """Changes it again and again, keeping each change that the checker lets through."""
    chance, tally = random.Random(seed), Counter()
    for _ in range(6):
        [path] = chance.choices(list(files), list(map(len, files.values())))
        changed = mutant(chance, files[path])
        # With another header it might take in the bundled packs, which is slow.
        if changed != files[path] and headers(changed) == headers(files[path]):
            project = Build(load_texts(files | {path: changed}))
            tally["tried"] += 1
            if project.compiles and not project.has_errors:
                files = files | {path: changed}
                tally["changes kept"] += 1
    print(*files.values(), sep="\n")
    return tally + build_and_run(Build(load_texts(files)), inputs, seed)


def inputs_for(pack, seed):
    supplies = Supplies(pack, seed)
    return {it.name: supplies.as_inputs(it) for it in pack.scenarios}.get


@pytest.mark.parametrize("seed", seeds(3))
def test_a_random_pack(seed, record_property):
    pack, project = checked_pack(seed)
    tally = build_and_run(project, inputs_for(pack, seed), seed)
    assert tally["examples"] == len(pack.examples)
    record_property("random packs", dict(tally))


@pytest.mark.parametrize("seed", seeds(1))
def test_a_mutant_of_a_random_pack(seed, record_property):
    pack = random_pack(seed)
    tally = run_a_mutant(Printer(pack).files(), inputs_for(pack, seed), seed)
    record_property("mutants", dict(tally))


@pytest.mark.parametrize("seed", seeds(5))
def test_a_mutant_of_a_good_example(seed, record_property):
    text = GOOD[seed % len(GOOD)].read_text(encoding="utf-8")
    record_property("mutants", dict(run_a_mutant({"good.hon": text}, lambda _: GOOD_INPUTS, seed)))


@pytest.mark.parametrize("seed", seeds(1)[: 5 if IS_LONG else 1])
def test_mkdocs_builds_a_random_pack(seed, tmp_path):
    checked_pack(seed)[1].build(tmp_path)
    assert (tmp_path / "site/html/index.html").is_file()
