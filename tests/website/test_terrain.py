"""Declared terrain on a sheet's map."""

import re
from html import unescape

import pytest
from support import rulebook, sound
from support.browser import PHONE, scrolls_sideways, serious_findings

from hon_dsl import bundled
from hon_dsl.model import builtins
from hon_dsl.model.symbols import Kind
from hon_dsl.model.types import fits
from hon_dsl.runtime import Position, Seeded
from hon_dsl.website.project import site_files
from hon_dsl.website.scenarios.terrain import symbols_of
from hon_dsl.website.sheets import sheet_html

SAMPLE = 'pack "Sample":\n  requires "Core"\n' + (
    bundled.SAMPLES / "training-ground.hon"
).read_text(encoding="utf-8")
TURNED = SAMPLE.replace('"Invented Meadow"\n    zone', '"Invented Farm" turned 270\n    zone')

# The place of each, in the map's own columns and rows, is worked out from where it is on screen.
DRAWN = """(selector) => {
  const ground = document.querySelector(".hon-ground").getBoundingClientRect();
  return [...document.querySelectorAll(`.hon-battlefield ${selector}`)].map((each) => {
    const { e, f } = each.getScreenCTM();
    const halves = (it) => Math.round((it / ground.width) * 28) / 2 + 0.5;
    return [halves(e - ground.x), halves(f - ground.y), each.getAttribute("d")];
  });
}"""


def html_of(text):
    model = sound(text).model
    return sheet_html(model, next(it for it in model.definitions if it.kind == "scenario"))


@pytest.fixture
def opened(visit, tmp_path):
    def opened(text, **how):
        (file := tmp_path / "sheet.html").write_text(html_of(text), encoding="utf-8")
        return visit(file, **how)

    return opened


def test_the_map_shows_each_symbol_and_opening_where_a_game_has_it(opened):
    page = opened(TURNED)
    with rulebook(TURNED) as rules:
        game = rules.start("Training Ground", Seeded(1))
    titles = {"building": "Building", "hedgerow": "Hedgerow", "thicket": "Thicket", "mud": "mud"}
    legend = page.locator(".hon-legend li")
    paths = {
        kind: legend.filter(has_text=title).locator(".hon-symbol").get_attribute("d")
        for kind, title in titles.items()
    }
    in_play = [[*space, paths[it.kind]] for it in game.pieces for space in it.spaces]
    assert len(in_play) == 2 * (15 + 11)
    assert sorted(page.evaluate(DRAWN, ".hon-symbol")) == sorted(in_play)
    doors = sorted(each[:2] for each in page.evaluate(DRAWN, ".hon-way"))
    assert doors == [[4, 4.5], [5, 2.5], [9.5, 10], [11.5, 11]]
    assert not game.value("walled", Position(9, 10), Position(10, 10))
    windows = sorted(each[:2] for each in page.evaluate(DRAWN, ".hon-pane"))
    assert windows == [[2.5, 4], [5.5, 3], [10, 9.5], [11, 12.5]]
    assert game.value("has_window", Position(10, 9), Position(10, 10))


def test_it_reads_on_a_phone_and_prints_on_one_page(opened):
    page = opened(SAMPLE, viewport=PHONE)
    assert not scrolls_sideways(page)
    assert serious_findings(page) == []
    assert len(re.findall(rb"/Type /Page\b", page.pdf(prefer_css_page_size=True))) == 1


def test_every_kind_is_told_apart_without_colour():
    model = sound(SAMPLE + "kind orchard is thicket\nkind oasis is pond\n").model
    words = (each for pack in model.packs for each in pack.vocabulary)
    symbols = symbols_of(it for it in words if isinstance(it, Kind) and fits(it, builtins.TERRAIN))
    assert len({each.path or each.letter for each in symbols.values()}) == len(symbols) > 20


def test_a_tiles_name_never_hides_terrain():
    assert "Row 1:</strong>" not in html_of(SAMPLE)
    html = html_of(SAMPLE.replace("mud on (2, 5) to (2, 6)", "mud on (1, 1) to (7, 7)"))
    assert html.count('class="hon-tile-name"') == 2
    assert "Row 1:</strong> Invented Farm, Invented Fields turned 90° clockwise." in html


def test_a_tile_with_no_face_is_named_and_a_name_stays_text():
    text = SAMPLE.replace('face "Invented Meadow"', "").replace("Farmhouse", "<b>Barn")
    html = html_of(text[: text.index("  example")] + text[text.index('counter "') :])
    assert "The terrain of Invented Meadow is not drawn" in html
    assert "<b>Barn" not in html
    assert "(<b>Barn)" in unescape(html)


def test_a_packs_page_lists_its_counters_and_faces():
    files = site_files(sound(SAMPLE + "printed flak_scatter = 2\n").model)
    page = unescape(files["docs/packs/sample/index.md"].decode())
    assert "<h3>Invented Car</h3>" in page
    assert "<dt>Printed movement</dt><dd>5</dd>" in page
    assert "<dt>Window</dt><dd>east of (5, 3)</dd>" in page
    assert "<dt>Flak scatter</dt><dd>2</dd>" in page
    assert "## Counters" not in files["docs/packs/core/index.md"].decode()
