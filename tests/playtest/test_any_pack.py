"""Whatever `hon check` accepts can be playtested, with no Python error.

`HON_PLAYTESTED` sets how many random packs of each sort are tried.
"""

import json
import os

import pytest
from support import ROOT
from support.independent.runs import checked_pack
from support.playable_packs import RandomPack

from hon_dsl.codegen import python_files
from hon_dsl.compilation import Compilation
from hon_dsl.examples import imported
from hon_dsl.packs import load_texts
from hon_dsl.playtest import writing
from hon_dsl.playtest.playtest import Playtest

COUNT = int(os.environ.get("HON_PLAYTESTED", "8"))


def reports(checked):
    model, files = checked.model, python_files(checked.model)
    with imported(files) as package:
        for each in model.definitions:
            if each.kind in ("scenario", "campaign") and each.pack.given:
                test = Playtest(model, files, package.RULES, each, 1)
                report = test.report(list(test.rounds(2)))
                assert writing.as_text(report) and json.dumps(writing.as_data(report))
                yield report


def assert_none_lacks_an_input(found):
    assert found
    messages = [each.fault.message for report in found for each in report.findings]
    assert [each for each in messages if "needs these inputs" in each] == []
    assert all(report.finished or report.findings for report in found)


@pytest.mark.parametrize("release", ["0.1", "0.2"])
def test_the_packs_that_use_every_construct(release):
    checked = Compilation.of(ROOT / "tests/compatibility" / release / "packs")

    assert_none_lacks_an_input(list(reports(checked)))


@pytest.mark.parametrize("seed", range(COUNT))
def test_a_random_pack_with_awkward_names(seed):
    assert_none_lacks_an_input(list(reports(checked_pack(seed)[1])))


def test_random_packs_whose_rules_may_fail():
    checked = (Compilation(load_texts(RandomPack(seed).files)) for seed in range(4 * COUNT))

    assert_none_lacks_an_input(
        [it for each in checked if not each.has_errors for it in reports(each)]
    )
