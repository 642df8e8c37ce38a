import itertools
import re

import pytest
from support import ROOT

from hon_dsl.website.addresses import slug


def test_they_never_collide_or_vanish():
    words = ["Of", "of", "OF", "Us", "US", "us", "Map", "map", "MAP", "M1", "m1", "5", "é", ""]
    triples = itertools.product(words, [" ", "-", "_", "  ", "! ", "--", ""], words, ["", "!", "_"])
    names = {"".join(each) for each in triples}
    names |= {"10.5 cm", "105 cm", "Мины", "Дым", "Index", "Con", "..", "X" * 300, "X" * 301}
    names |= {f"Ж{chr(0x4E00 + number)}" for number in range(20_000)}
    slugs = [slug(name) for name in names]
    assert len(set(slugs)) == len(names)
    assert all(re.fullmatch("[a-z0-9][a-z0-9_-]{0,53}", each) for each in slugs)
    assert not {"index", "con"} & set(slugs)


@pytest.mark.parametrize(
    ("name", "published"),
    [
        ("Juno Beach", "juno-beach"),
        ("US Army Box", "us-army-box"),
        ("MP40", "mp40"),
        ("Cut Off the Bridges", "cut-off-the-bridges"),
        ("Clear night", "clear_night"),
        ("Watch Your Step!", "watch-your-step_"),
        ("Cole's Charge", "coles-charge--73cb23"),
    ],
)
def test_they_are_stable(name, published):
    assert slug(name) == published


def test_the_manual_has_them_right():
    manual = (ROOT / "docs/site.md").read_text(encoding="utf-8").partition("## Addresses")[2]
    rows = dict(re.findall(r"\| (.+) \| `(.+)\.html`", manual))
    assert rows and rows == {name: slug(name) for name in rows}
