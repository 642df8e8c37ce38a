"""Each file names, in a comment, the codes that each of its lines must get.

slips/ has the mistakes of the published books, as printed. lints/ has, for each lint, further
mistakes and the sound lines that look most like them.
"""

import re
from pathlib import Path

import pytest
from support import ROOT, project, report

HERE = Path(__file__).parent
SLIPS = sorted((HERE / "slips").glob("*.hon"))
CASES = sorted((HERE / "lints").glob("*.hon"))


@pytest.mark.parametrize("path", SLIPS + CASES, ids=lambda path: path.stem)
def test_the_marked_lines_get_their_codes_and_the_others_none(path):
    text = path.read_text(encoding="utf-8")
    expected = [
        (number, code)
        for number, line in enumerate(text.splitlines(), 1)
        for code in re.sub(r"^\s*#.*", "", line).partition("  # ")[2].split()
    ]
    checked = project(**{path.name: re.sub(r"(?<=\S)  # .*", "", text)})
    found = [(each.span.line, each.code.word) for each in checked.diagnostics]
    assert expected
    assert sorted(found) == sorted(expected), report(checked)
    assert all(each.help for each in checked.diagnostics)


def test_the_manual_counts_the_slips_that_are_caught():
    page = (ROOT / "docs" / "testing.md").read_text(encoding="utf-8")
    section = page.partition("## Slips in the published books")[2]
    assert f"catches {len(SLIPS)} of 68" in section
    assert len(SLIPS) + len(re.findall(r"^\| (?!Book )", section, re.M)) == 68
