import pytest
from support.browser import DESKTOP, PHONE, scrolls_sideways, serious_findings
from support.pages import AWKWARD, model_of

from hon_dsl.model.symbols import notes

EVERYWHERE = ["index", "packs/carentan/options/camo"]
ON_A_PHONE = [
    "packs/carentan/campaigns/carentan-campaign",
    "packs/carentan/words/pieces",
    "manual/site",
]
ON_A_DESKTOP = ["packs/gazette-1/index", "cards/index", "credits", "a-to-z"]
UNFOLD = "document.querySelectorAll('details').forEach(each => each.open = true)"


def search(page, words):
    """The links to the pages that were found, best first."""
    box = page.get_by_role("textbox", name="Search")
    links = page.locator(".md-search-result__item > .md-search-result__link")
    box.fill("")
    box.press("Backspace")
    links.first.wait_for(state="detached")
    box.fill(words)
    box.press("End")
    links.first.wait_for()
    return links


def test_search_finds_a_rule_by_another_spelling_on_a_phone(bundled_site, visit):
    page = visit(bundled_site.folder / "index.html", viewport=PHONE)
    page.locator(".md-header__button[for=__search]").click()
    search(page, "Choir").first.click()
    page.wait_for_url("**/chorale.html*")
    assert page.locator("article.md-content__inner h1").inner_text() == "Chorale"


def test_search_puts_what_was_asked_for_near_the_top(bundled_site, visit):
    page = visit(bundled_site.file("option", "Camo"))
    wanted = {name: name for name in ("Ambush", "Fire", "Movement", "Juno Beach", "Smoke", "No!")}
    for each in bundled_site.model.definitions:
        wanted |= dict.fromkeys(notes(each.body, "alias"), each.name)
    found = {it: search(page, it).locator("h1").all_inner_texts()[:3] for it in wanted}
    assert {words: found[words] for words, name in wanted.items() if name not in found[words]} == {}
    assert search(page, "mine").locator("h1").all_inner_texts()[:2] == ["Mine", "Mines"]


def test_a_word_in_a_sentence_leads_to_its_meaning(build_site, visit):
    fan = 'pack "Fan":\n  requires "Core"\nability "Tough":\n  modify defence(self): add 1\n'
    page = visit(build_site(model_of(fan)).file("ability", "Tough"))
    page.locator('.hon-exact a[href$="#value-defence"]').first.click()
    assert page.locator(":target").inner_text() == "defence"


@pytest.mark.parametrize(
    ("viewport", "dark", "names"),
    [(PHONE, True, ON_A_PHONE), (DESKTOP, False, ON_A_DESKTOP)],
    ids=["dark phone", "light desktop"],
)
def test_each_kind_of_page_fits_and_is_accessible(bundled_site, visit, viewport, dark, names):
    page = visit(bundled_site.folder / "index.html", viewport=viewport, dark=dark)
    assert page.get_attribute("body", "data-md-color-scheme") == ("slate" if dark else "default")
    for name in EVERYWHERE + names:
        page.goto((bundled_site.folder / f"{name}.html").as_uri())
        page.evaluate(UNFOLD)
        assert (name, scrolls_sideways(page), serious_findings(page)) == (name, False, [])


def test_a_printed_rule_has_its_errata_in_black_on_white_and_no_furniture(bundled_site, visit):
    page = visit(bundled_site.file("ability", "Chorale"), dark=True)
    assert "this ability Choir" not in page.inner_text("body")
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    printed = page.inner_text("body")
    assert "The exact rule" in printed and "this ability Choir" in printed
    assert [
        it for it in ("Worked examples", "As written", "Related", "A to Z") if it in printed
    ] == []
    ink = page.evaluate("getComputedStyle(document.querySelector('.hon-lead p')).color")
    assert ink == "rgb(32, 34, 27)"


def test_awkward_text_is_shown_and_never_run(awkward_site, visit):
    page = visit(awkward_site.folder / "index.html", viewport=PHONE)
    for name in AWKWARD:
        page.goto(awkward_site.file("option", name).as_uri())
        page.evaluate(UNFOLD)
        assert page.inner_text("h1") == name
        assert page.title().startswith(name)
        assert not scrolls_sideways(page)


def test_awkward_text_in_search_results(awkward_site, visit):
    page = visit(awkward_site.file("option", "__config"))
    for words, name in [("onerror", AWKWARD[0]), ("raw", AWKWARD[3]), ("onmouseover", AWKWARD[4])]:
        assert name in search(page, words).locator("h1").all_inner_texts()
        assert page.locator(".md-search-result :is(img, script)").count() == 0
