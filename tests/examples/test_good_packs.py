"""Each file in good/ shows what part of the language means, in its own examples."""

from pathlib import Path

import pytest
from support import MILL_ROAD, failures, report

from hon_dsl.compilation import Compilation

GOOD = [*sorted(Path(__file__).with_name("good").glob("*.hon")), MILL_ROAD]


@pytest.mark.parametrize("path", GOOD, ids=lambda path: path.stem)
def test_it_checks_clean_and_passes_its_examples(path):
    checked = Compilation.of(path)
    assert report(checked) == ""
    assert len(list(checked.test())) == path.read_text(encoding="utf-8").count('example "')
    assert failures(checked) == {}
