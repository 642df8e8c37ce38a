"""The pages of boxes and decks, and what a sheet says of a recruited army."""

import html
import json

import pytest
from support import sound

from hon_dsl.website.project import site_files

FAN = """
pack "Fan":
  requires "Carentan"
box "Shed <b>" for us:
  option "Rope <i>":
    subtitle "<script>"
    doubtful "<u>"
scenario "Hill":
  sides us, germany
  turns 2
  army us:
    recruit "Rifle Platoon" from "22nd":
      unlisted "Men"
  victory:
    draw otherwise
"""


@pytest.fixture(scope="module")
def files():
    return {
        name: data.decode(errors="replace") for name, data in site_files(sound(FAN).model).items()
    }


def page(files, part):
    [text] = (text for name, text in files.items() if part in name)
    return text


def test_a_fan_site_has_only_the_boxes_that_it_declares_or_recruits_from(files):
    assert [each["name"] for each in json.loads(files["docs/export.json"])["boxes"]] == [
        "Core box",
        "Shed <b>",
    ]
    assert len([name for name in files if "/packs/" in name and "/boxes/" in name]) == 2
    assert not any("boxes/carentan" in text for name, text in files.items() if name.endswith(".md"))


def test_a_site_that_recruits_nothing_has_no_box():
    files = site_files(sound('pack "Fan":\n  requires "Catalogue"\n').model)
    assert not [name for name in files if "boxes/" in name]


def test_a_box_page_credits_and_labels_its_data(files):
    text = html.unescape(page(files, "boxes/core_box"))
    for words in (
        "HSTS",
        "Heroes-System-Scripted",
        "model-transcribed",
        "not been checked against the pieces",
    ):
        assert words in text
    assert "price unknown" in text
    assert "core/options/grenade.html" in text


def test_a_boxs_text_stays_text(files):
    text = page(files, "boxes/shed")
    assert not any(tag in text for tag in ("<b>", "<i>", "<script>", "<u>"))
    assert "Doubtful: <u>" in html.unescape(text)


def test_a_sheet_has_the_boxes_the_default_units_and_the_unknown_price(files):
    text = html.unescape(page(files, "scenarios/hill"))
    assert "<strong>Boxes needed:</strong> Core box." in text
    assert "Lt Stewart, Fire Team, Support Team, .30 Cal ‡" in text
    assert "Rifle Platoon</a> <small>4th Inf. Div. 22nd Inf. Reg.</small></td><td>?</td>" in text


def test_a_deck_has_a_page_with_its_counts(files):
    text = html.unescape(page(files, "decks/us_deck"))
    assert "74 cards" in text
    assert 'Burst into Action <span class="hon-count">×4' in text
