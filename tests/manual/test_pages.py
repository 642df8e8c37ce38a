import re
import runpy

import pytest
from support import ROOT
from support.manual import PAGES, name_of, tokens

from hon_dsl.checks import all_codes
from hon_dsl.model import builtins


def links(page):
    """Each is a file and an anchor."""
    inline = (each for token in tokens(page) for each in token.children or ())
    addresses = filter(None, (each.attrGet("href") or each.attrGet("src") for each in inline))
    local = (each.partition("#") for each in addresses if not each.startswith("http"))
    return [((page.parent / file).resolve() if file else page, anchor) for file, _, anchor in local]


def anchors(page):
    headings = re.findall("^#+ (.+)", page.read_text(encoding="utf-8"), re.M)
    return [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_no_link_is_dead(page):
    assert [file for file, _ in links(page) if not file.exists()] == []
    assert [anchor for file, anchor in links(page) if anchor and anchor not in anchors(file)] == []


def test_the_readme_links_to_every_page():
    readme, *pages = PAGES
    linked = {file for file, _ in links(readme)}
    assert [name_of(each) for each in pages if each.resolve() not in linked] == []


def test_every_code_and_built_in_word_is_documented():
    manual = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    rows = (f"| `{it.word}` | {it.severity} | {it.summary} |" for it in all_codes().values())
    assert [row for row in rows if row not in manual] == []
    words = [*builtins.VALUES, *builtins.EVENTS, *(each.word for each in builtins.ATTRIBUTES)]
    assert [word for word in words if not re.search(rf"`(\w+\.)?{word}[`(]", manual)] == []


def test_the_vocabulary_is_up_to_date():
    script = runpy.run_path(str(ROOT / "scripts" / "vocabulary.py"))
    written = script["PAGE"].read_text(encoding="utf-8")
    assert written == script["markdown"](), "Run `python dev.py build`."
    assert "| `value movement(u: unit): number` | the movement of *u* |" in written
    assert "| `unit.suppressed: number` | its Suppressed markers |" in written
