"""The self-contained sheet in a browser, and what it shares with the site's: ticks and printing."""

import re
from contextlib import contextmanager

import pytest
from support import project
from support.browser import PHONE, scrolls_sideways, serious_findings
from support.pages import AWKWARD, pack_saying

from hon_dsl.website.addresses import address
from hon_dsl.website.project import site_files
from hon_dsl.website.sheets import SHEET_END, SHEET_START, sheet_body, sheet_html

PACK = """
card "Fog"
event step(u: unit)
scenario "{name}":
  erratum "The leaflet is smudged."
  sides us, germany
  turns 3
  state seen: list of unit = []
  setup:
    {steps}
    remove "Fog" from both decks
  after step(u):
    add u to seen
  fact won: yes/no "The ford is held"
  victory:
    us if won
    germany otherwise
"""


def model_of(name="Ford", texts=("Wet your boots.",)):
    steps = "\n    ".join(f'tell "{each}"' for each in texts)
    return project(PACK.format(name=name, steps=steps)).model


def saved(file, model):
    scenario = next(each for each in model.definitions if each.kind == "scenario")
    file.write_text(sheet_html(model, scenario), encoding="utf-8")
    return file


@pytest.fixture
def file(tmp_path):
    return saved(tmp_path / "sheet.html", model_of())


@pytest.fixture(scope="module")
def site(build_site):
    return build_site(model_of())


@pytest.fixture(params=["alone", "on the site"])
def either(request, file, site):
    return file if request.param == "alone" else site.file("scenario", "Ford")


def ticked(page):
    items = page.locator(".hon-checklist > li:has(input:checked)").all_text_contents()
    return [each.strip() for each in items]


@contextmanager
def stored(page):
    """Chromium may lose what a file stores just before a reload, so this waits for another tab."""
    other = page.context.new_page()
    other.goto(page.url)
    before = other.evaluate("JSON.stringify(localStorage)")
    yield
    other.wait_for_function("before => JSON.stringify(localStorage) != before", arg=before)


def test_the_site_has_the_same_body_between_its_markers():
    model = model_of()
    scenario = model.definitions[-1]
    page = site_files(model)[f"docs/{address(scenario)}"].decode()
    body = page.partition(SHEET_START)[2].partition(SHEET_END)[0]
    assert body.strip() == sheet_body(model, scenario, address(scenario))
    assert "<a href" in body.partition("hon-decks")[2]


@pytest.mark.parametrize("dark", [False, True])
def test_it_needs_no_other_file(file, visit, dark):
    assert not re.findall(r'(?:href|src)="(?!#|data:)|url\((?!#)|@import', file.read_text("utf-8"))
    page = visit(file, viewport=PHONE, dark=dark)
    for link in page.locator("a").all():
        assert page.locator(link.get_attribute("href")).count() == 1
    page.get_by_label("Yes").check()
    assert "US victory" in page.locator("[role=status]").inner_text()
    assert "The leaflet is smudged." in page.locator(".hon-folds").text_content()
    assert serious_findings(page) == [] and not scrolls_sideways(page)


def test_hostile_text_stays_text(tmp_path, visit):
    model, page = pack_saying(AWKWARD), None
    for scenario in (each for each in model.definitions if each.kind == "scenario"):
        (file := tmp_path / "sheet.html").write_text(sheet_html(model, scenario), encoding="utf-8")
        page = page or visit(file)
        page.reload()
        assert page.title() == page.locator("h1").text_content() == scenario.name
        assert page.locator("main :is(script, img, [href]:not([href^='#']))").count() == 0


def test_tapping_the_words_ticks_an_item_until_the_ticks_are_cleared(either, visit):
    page = visit(either)
    with stored(page):
        page.get_by_text("Wet your boots.", exact=True).first.click()
    page.reload()
    assert ticked(page) == ["Wet your boots."]
    with stored(page):
        page.get_by_role("button", name="Clear the ticks").click()
    assert ticked(page) == []
    page.reload()
    assert ticked(page) == []


def test_a_tick_stays_with_its_words_and_its_scenario(file, visit):
    page = visit(file)
    with stored(page):
        page.get_by_text("Wet your boots.").click()
    saved(file, model_of(texts=("Find a boat.", "Wet your boots.", "Wet your boots.")))
    page.reload()
    assert ticked(page) == ["Wet your boots."]
    saved(file, model_of("Bridge"))
    page.reload()
    assert ticked(page) == []


def test_ticks_work_where_storage_is_refused(file, visit):
    page = visit(file)
    page.add_init_script("Object.defineProperty(window, 'localStorage', {get() { throw Error() }})")
    page.reload()
    page.get_by_text("Wet your boots.").click()
    assert ticked(page) == ["Wet your boots."]


def test_it_prints_the_same_from_dark_mode_with_its_folds_open(either, visit):
    pictures = []
    for dark in (False, True):
        page = visit(either, dark=dark)
        assert "add u to seen" not in page.locator(".hon-sheet").inner_text()
        page.emulate_media(media="print")
        assert "add u to seen" in page.locator(".hon-sheet").inner_text()
        pictures.append(page.locator(".hon-sheet").screenshot(animations="disabled"))
    assert pictures[0] == pictures[1]
