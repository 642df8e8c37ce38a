"""Completion and hover on the lines that recruit from a box."""

from pathlib import Path

import pytest

from hon_dsl.editor.checking import Checker
from hon_dsl.editor.completion.items import suggestions
from hon_dsl.editor.hover import hover

OPENING = """\
pack "Fan":
  requires "Catalogue"
scenario "S":
  sides us, germany
  turns 2
  victory:
    draw otherwise
"""


@pytest.fixture
def at(tmp_path):
    def at(lines):
        before, _, after = (OPENING + lines).partition("‸")
        path = Path(tmp_path / "a.hon")
        return Checker(), {path: before + after}, path, len(before)

    return at


def labels(place):
    return [each.label for each in suggestions(*place)[1]]


def test_the_tiles_of_the_armys_nation_come_first(at):
    found = labels(at('  army germany:\n    recruit "‸'))
    assert found.index('"Panzergruppe"') < found.index('"Weapon Platoon"')
    assert '"Grenade"' not in found


def test_under_a_tile_the_options_that_fit_come_first(at):
    found = labels(at('  army us:\n    recruit "Weapon Platoon":\n      recruit ‸'))
    assert found.index('"Mortar Squad"') < found.index('"Sherman M4"') < found.index('"Ace Driver"')
    assert '"Magnetic Mine"' not in found


def test_from_offers_what_tells_the_items_apart(at):
    found = labels(at('  army us:\n    recruit "Rifle Platoon" from "Core box", "‸"'))
    assert found == ['"4th Inf. Div. 8th Inf. Reg."', '"us"', '"4th Inf. Div. 22nd Inf. Reg."']


def test_a_deck_line_offers_the_decks(at):
    assert labels(at('  deck "‸" for us')) == ['"US deck"', '"German deck"']


@pytest.mark.parametrize("line", ['"Rifle P‸latoon" from "8th"', '"Rifle Platoon" from "8‸th"'])
def test_hover_describes_the_item(at, line):
    checker, texts, path, offset = at(f"  army us:\n    recruit {line}\n")
    _, said = hover(checker.analyse(path, texts).files[path], offset)
    for words in ('tile "Rifle Platoon" costs 70', "Parks", "Core box"):
        assert words in said
