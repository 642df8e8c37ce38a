"""Paper, phones, tablets, the keyboard, dark mode and axe."""

import re

import pytest
from support.browser import PHONE, scrolls_sideways, serious_findings
from support.workshop import fragment

TABLET = {"width": 820, "height": 1100}


def test_print_gives_the_sheet_alone(visit):
    tab = visit(
        script="window.print = () => (window.printed = document.querySelector('h1').textContent);"
    )
    tab.field("Name").fill("Just Typed")
    tab.press("Print")
    tab.until("() => window.printed === 'Just Typed'")
    tab.page.emulate_media(media="print")
    assert tab.page.locator("body").inner_text().strip() == tab.sheet.inner_text().strip()
    assert len(re.findall(rb"/Type /Page\b", tab.page.pdf(prefer_css_page_size=True))) == 1


def test_a_long_sheet_prints_whole(visit):
    tab = visit("#copy=Juno%20Beach").loaded()
    assert len(re.findall(rb"/Type /Page\b", tab.page.pdf(prefer_css_page_size=True))) == 2


def test_a_sheet_that_is_behind_its_text_is_not_printed_as_proved(visit):
    tab = visit(script="window.print = () => (window.printed = true);").loaded()
    tab.type_at_the_end("nonsense")
    tab.press("Print")
    tab.expect(tab.notices).to_contain_text("Mend the mistake first")
    assert not tab.page.evaluate("window.printed")
    tab.page.emulate_media(media="print")
    printed = tab.page.locator("body").inner_text()
    assert "from before the last change" in printed and "Proved" not in printed


def test_a_shared_sheet_is_read_and_judged_on_a_phone(visit):
    text = visit().text().replace("The Crossroads", "Sent")
    tab = visit(fragment({"a.hon": text}), viewport=PHONE, is_mobile=True, has_touch=True)
    tab.expect(tab.sheet.get_by_role("heading", level=1)).to_be_in_viewport()
    tab.says("Proved")
    tab.sheet.get_by_role("link", name="Who won?").tap()
    tab.sheet.get_by_role("radio", name="Yes").tap()
    tab.sheet.get_by_role("button", name="One more").last.tap()
    tab.expect(tab.sheet.locator(".hon-verdict strong")).to_have_text("US victory")
    assert "#pack=" in tab.page.url
    for pane in ("Story", "Map", "Armies", "Text"):
        tab.press(pane)
        assert not scrolls_sideways(tab.page)
        assert tab.helper.locator(".scrolls").evaluate("it => it.scrollWidth <= it.clientWidth")


def test_a_zone_is_drawn_with_a_finger_on_a_tablet(visit):
    tab = visit(viewport=TABLET, is_mobile=True, has_touch=True).loaded()
    tab.button("Map").tap()
    tab.button("Draw a zone").tap()
    start, end = tab.on_the_board(4, 2), tab.on_the_board(6, 6)
    devtools = tab.page.context.new_cdp_session(tab.page)
    for sort, points in (("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])):
        devtools.send("Input.dispatchTouchEvent", {"type": sort, "touchPoints": points})
    tab.has_in_text("on (4, 2) to (6, 6)")
    for pane in (tab.helper, tab.editor, tab.sheet):
        tab.expect(pane).to_be_in_viewport()


def test_every_helper_works_by_keyboard_alone(visit):
    tab = visit().loaded()
    keys = tab.page.keyboard
    reach = tab.reach
    reach(tab.field("Turns"))
    keys.press("ArrowUp")
    tab.has_in_text("turns 7")
    reach(tab.button("Map"), "Shift+Tab")
    keys.press("Enter")
    reach(tab.button("Add a zone"))
    keys.press("Enter")
    tab.expect(tab.field("Name of the zone").last).to_be_focused()
    keys.type("Mill")
    keys.press("Tab")
    tab.has_in_text("zone mill on")
    reach(tab.field("Mill, bottom right: column"))
    keys.press("ArrowUp")
    tab.has_in_text("zone mill on (1, 1) to (3, 2)")
    reach(tab.field("The crossroads (1): row"))
    keys.press("ArrowDown")
    tab.has_in_text("(10.5, 3)")
    reach(tab.button("Armies"), "Shift+Tab")
    keys.press("Enter")
    reach(tab.button("Add a unit to Patrol"))
    keys.press("Enter")
    keys.type("Bazooka Team")
    keys.press("Tab")
    keys.type("2\n")
    tab.has_in_text('unit "Bazooka Team" x2')
    tab.expect(tab.button("Add a unit to Patrol")).to_be_focused()
    reach(tab.editor)
    reach(tab.sheet)
    reach(tab.button("Share"), "Shift+Tab")
    keys.press("Enter")
    tab.expect(tab.dialog).to_be_visible()
    keys.press("Escape")
    tab.expect(tab.button("Share")).to_be_focused()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_serious(visit, scheme):
    tab = visit(color_scheme=scheme).loaded()
    red = int(tab.editor.evaluate("it => getComputedStyle(it).color.match(/\\d+/)[0]"))
    assert (red > 128) == (scheme == "dark")
    tab.add("Add an event", text="Dusk.", turn=2)
    tab.press("Remove victory line 3")
    tab.says("1 mistake")
    tab.press("Exit the map")
    found = serious_findings(tab.page)
    for name in ("Map", "Armies"):
        tab.press(name)
        found += serious_findings(tab.page)
    for name in ("New", "My packs", "Open or check files", "Help", "Versions", "Share", "Explain"):
        tab.press(name)
        tab.expect(tab.dialog.locator("div[role=status]:empty")).to_have_count(0)
        found += serious_findings(tab.page)
        tab.press("Close")
    assert found == []
