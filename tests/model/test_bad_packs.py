"""Each file in bad/ names, in a comment, the codes that each of its lines must get."""

import re
from pathlib import Path

import pytest
from support import project, report

BAD = sorted(Path(__file__).with_name("bad").glob("*.hon"))


@pytest.mark.parametrize("path", BAD, ids=lambda path: path.stem)
def test_every_mistake_is_reported_and_nothing_else(path, snapshot):
    text = path.read_text(encoding="utf-8")
    expected = [
        (number, code)
        for number, line in enumerate(text.splitlines(), 1)
        for code in line.partition("  # ")[2].split()
    ]
    checked = project(**{path.name: re.sub("  # .*", "", text)})
    assert [(each.span.line, each.code.word) for each in checked.diagnostics] == expected
    assert all(each.help for each in checked.diagnostics)
    assert report(checked) == snapshot
