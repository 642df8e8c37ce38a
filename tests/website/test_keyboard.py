import pytest
from support.browser import DESKTOP, PHONE

IS_IN_SIGHT = """() => {
  const box = document.activeElement.getBoundingClientRect();
  const top = document.elementFromPoint(box.left + box.width / 2, box.top + box.height / 2);
  return document.activeElement.contains(top);
}"""


def is_in(page, selector):
    return page.evaluate("it => !!document.activeElement.closest(it)", selector)


def test_every_page_has_the_skip_link(bundled_site):
    pages = {it: it.read_text(encoding="utf-8") for it in bundled_site.folder.rglob("*.html")}
    marks = ('class="md-skip" href="#hon--content"', 'id="hon--content"')
    assert pages
    assert [it for it, text in pages.items() if not all(mark in text for mark in marks)] == []


@pytest.mark.parametrize("viewport", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_the_skip_link_skips_only_the_navigation(bundled_site, visit, viewport):
    page = visit(bundled_site.folder / "index.html", viewport=viewport)
    for name in ("index", "packs/carentan/options/camo", "packs/gazette-1/scenarios/juno-beach"):
        page.goto((bundled_site.folder / f"{name}.html").as_uri())
        for key in ("Tab", "Enter", "Tab"):
            page.keyboard.press(key)
        assert page.locator("article a").first.evaluate("it => it === document.activeElement")
        header, title = (page.locator(it).bounding_box() for it in ("header", "article h1"))
        assert title["y"] >= header["y"] + header["height"]


def test_a_closed_menu_takes_no_tab_stops(bundled_site, visit):
    page = visit(bundled_site.file("option", "Camo"), viewport=PHONE)
    for _ in range(10):
        page.keyboard.press("Tab")
        assert not is_in(page, ".md-sidebar, .md-search__output")
        if is_in(page, "article"):
            break
    assert is_in(page, "article")


def test_the_keyboard_opens_and_closes_the_menu(bundled_site, visit):
    page = visit(bundled_site.file("option", "Camo"), viewport=PHONE)
    button = page.get_by_role("button", name="Menu")
    button.press("Enter")
    assert button.get_attribute("aria-expanded") == "true"
    for _ in range(4):
        page.wait_for_function(IS_IN_SIGHT)
        assert is_in(page, ".md-sidebar--primary")
        page.keyboard.press("Tab")
    page.keyboard.press("Escape")
    assert button.get_attribute("aria-expanded") == "false" and is_in(page, "header")
