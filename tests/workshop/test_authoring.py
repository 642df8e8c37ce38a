"""An author's jobs, in each browser."""

import zipfile

import pytest
from support.files import hon
from support.workshop import HEADER, fragment

from hon_dsl.bundled import DOCS

pytestmark = pytest.mark.parametrize("browser", ["chromium", "firefox"], indirect=True)


def test_a_first_visit_shows_a_proved_sheet_and_takes_typing_before_python_loads(visit, server):
    server.python_may_load.clear()
    tab = visit()
    tab.says("Proved")
    tab.expect(tab.sheet.get_by_role("heading", level=1)).to_have_text("The Crossroads")
    tab.expect(tab.page.get_by_role("progressbar")).to_be_visible()
    tab.type_at_the_end("# early")
    tab.says("Not checked yet")
    tab.expect(tab.sheet.locator(".hon-proof")).to_be_hidden()
    tab.saved()
    tab.fill("Turns", 9)
    server.python_may_load.set()
    tab.has_in_text("turns 9")
    tab.says("Proved")
    assert tab.text().endswith("# early")


def test_an_army_is_recruited_from_the_boxes(visit):
    tab = visit()
    tab.start_from("A blank scenario")
    tab.press("Armies")
    for owner, label in (
        ("US", "Weapon Platoon (4th Inf. Div. 12nd Inf. Reg.): 55 points"),
        ("Weapon Platoon", "Bazooka Squad: 30 points"),
    ):
        tab.press(f"Recruit from a box for {owner}")
        form = tab.page.get_by_role("form")
        form.get_by_role("combobox").select_option(label=label)
        form.get_by_role("button", name="Recruit").click()
        tab.has_in_text(f'recruit "{label.partition(" (")[0].partition(":")[0]}"')
    tab.expect(tab.page.get_by_label("US total")).to_have_text("85 points")
    tab.expect(tab.sheet).to_contain_text("Boxes needed: US Army Box")


def test_a_scenario_is_made_from_nothing_without_syntax(visit, tmp_path):
    tab = visit()
    tab.start_from("A blank scenario")
    tab.expect(tab.field("Name")).to_have_value("My Scenario")
    tab.fill("Name", "Pont-l'Abbé")
    tab.fill("Briefing", 'Take the "old" bridge.')
    tab.fill("Side 1", "UK")
    tab.fill("Turns", 7)
    tab.press("Hold objectives")
    tab.press("Replace the lines below")
    tab.has_in_text("uk_objectives")
    tab.press("Sudden death")
    tab.field("What happens").fill("The major has been eliminated")
    tab.field("Side that then wins").select_option("germany")
    tab.press("Add to the lines below")
    tab.add("Add a set-up instruction", text="Place a sandbag.", side="Germany")
    tab.add("Add an event", text="Night falls.", turn=5)

    tab.press("Map")
    tab.press("First tile")
    tab.fill("Tile 1 of row 1", "D1-A")
    tab.press("Add a tile to row 1")
    tab.fill("Tile 2 of row 1", "D2-B")
    tab.press("Turn D2-B, now at 0 degrees")
    tab.has_in_text("turned 90")
    tab.press("Draw a zone")
    tab.drag((3, 7), (1, 1))
    tab.has_in_text("zone uk_zone for uk on (1, 1) to (3, 7)")
    tab.expect(tab.page.locator(".handle")).to_have_count(4)
    tab.drag((3.4, 7.4), (2, 5))
    tab.has_in_text("(1, 1) to (2, 5)")
    tab.press("Place a piece")
    tab.field("What to place").select_option("objective")
    tab.page.mouse.click(**tab.on_the_board(9.4, 3.6))
    tab.has_in_text("place objective at (9.5, 3.5)")
    tab.expect(tab.button("Move")).to_have_attribute("aria-pressed", "true")
    tab.drag((9.5, 3.5), (11.5, 4.5))
    tab.has_in_text("(11.5, 4.5)")

    tab.press("Armies")
    for side, price in (("UK", 80), ("Germany", 70)):
        tab.add(f"Add a tile to {side}", name=f"{side} Platoon", price=price)
        tab.add(f"Add a unit to {side} Platoon", name="Rifles", copies=3)
    tab.add("Add an option to UK Platoon", name="Grenade", copies=3)
    tab.expect(tab.page.get_by_label("UK total")).to_have_text("85 points")

    tab.says("Proved")
    for words in (
        "Pont-l'Abbé",
        'Take the "old" bridge.',
        "Night falls.",
        "Place a sandbag.",
        "85",
    ):
        tab.expect(tab.sheet).to_contain_text(words)
    tab.expect(tab.page.locator(".safety")).to_contain_text("changes not downloaded")
    download = tab.downloaded()
    assert download.name == "pont-l-abbé.zip"
    zipfile.ZipFile(download).extractall(tmp_path)
    assert (tmp_path / "scenario.hon").read_bytes().decode() == tab.text()
    assert "Proved for 1 scenario" in hon("check", "--strict", str(tmp_path)).stderr
    tab.expect(tab.page.locator(".safety")).to_have_text("Saved in this browser · downloaded")


def test_the_helpers_and_the_text_have_one_history(visit):
    tab = visit().loaded()
    steps = [tab.text()]
    tab.fill("Turns", 8)
    tab.has_in_text("turns 8")
    steps.append(tab.text())
    tab.type_at_the_end("# note")
    steps.append(tab.text())
    tab.press("Armies")
    tab.press("Remove Grenade")
    tab.has_in_text("Grenade", is_there=False)
    for text in steps[::-1]:
        tab.page.keyboard.press("ControlOrMeta+z")
        assert tab.text() == text
    tab.press("Story and victory")
    tab.expect(tab.field("Turns")).to_have_value("6")
    tab.press("Redo")
    tab.expect(tab.field("Turns")).to_have_value("8")


def test_a_gap_is_shown_with_its_lines_and_in_who_won(visit):
    tab = visit().loaded()
    tab.press("Remove victory line 3")
    tab.says("1 mistake")
    problem = tab.page.locator(".problem.error")
    tab.expect(problem).to_contain_text(
        "No line gives a result if the game ends on turn 6, with held = no"
    )
    tab.expect(problem.locator(".excerpt")).to_contain_text(
        ["victory:", "us major if", "us if held"]
    )
    tab.press("See it in “Who won?”")
    tab.expect(tab.sheet.get_by_role("radio", name="No")).to_be_checked()
    tab.expect(tab.sheet.locator(".hon-verdict")).to_contain_text("No line holds.")
    tab.expect(tab.sheet.locator(".hon-verdict")).to_be_in_viewport()
    tab.expect(tab.sheet.locator(".hon-proof")).to_contain_text("Not proved.")
    tab.press("Draw in every such case")
    tab.says("Proved")
    tab.expect(tab.sheet.locator(".hon-verdict strong")).to_have_text("Draw")


def test_the_editor_colours_marks_completes_explains_fixes_and_tidies(visit):
    tab = visit().loaded()
    tab.expect(tab.editor.locator(".keyword").first).to_have_text("scenario")
    # The emoji counts as two in JavaScript, and as one in Python.
    text = tab.text().replace("# Its", "# 😀😀 Its").replace("initiative us", "initiative   germny")
    tab.write(text)
    tab.says("1 mistake")
    tab.expect(tab.editor.locator(".cm-lintRange-error")).to_have_text("germny")
    tab.expect(tab.sheet).to_contain_text("This sheet is from before the last change.")
    tab.press("Write germany")
    tab.says("Proved")
    tab.press("Tidy")
    tab.has_in_text("initiative germany")
    tab.type_at_the_end('ability "Keen":\nmodify movem')
    tab.expect(tab.page.get_by_role("option", name="movement").first).to_be_visible()
    # A menu takes no key in its first moments, lest one be meant for the text.
    tab.page.wait_for_timeout(200)
    tab.page.keyboard.press("Enter")
    tab.page.keyboard.type("(self): add 1")
    tab.has_in_text('"Keen":\n  modify movement(self): add 1')
    tab.says("Proved")
    tab.editor.get_by_text("modify").hover()
    tab.expect(tab.page.locator(".documentation")).to_contain_text("movement")


def test_examples_and_odds_run_at_a_click_across_several_files(visit):
    recipes = (DOCS / "cookbook" / "abilities.md").read_text(encoding="utf-8")
    odds = recipes.partition("## Odds for a roll")[2].split("```")[1].removeprefix("hon\n")
    tab = visit(fragment({"odds.hon": odds, **HEADER})).loaded()
    tab.press("Add a file")
    tab.field("Name of the file").fill("sums")
    tab.page.keyboard.press("Enter")
    tab.write('example "right":\n  then 1 + 1 == 2\nexample "wrong":\n  then 1 + 1 == 3\n')
    tab.press("Run examples")
    tab.expect(tab.dialog).to_contain_text("passed, 1 failed")
    tab.expect(tab.dialog.locator(".error")).to_contain_text("then 1 + 1 == 3")
    tab.press("Close")
    tab.press("Odds")
    tab.expect(tab.dialog.get_by_role("table").first).to_contain_text("%")


def test_a_bundled_scenario_is_copied_and_shared(visit):
    tab = visit("#copy=Juno%20Beach").loaded()
    tab.says("Proved")
    tab.fill("Name", "Juno Again")
    tab.has_in_text('scenario "Juno Again"')
    tab.press("Share")
    link = tab.field("Link").input_value()
    friend = visit(link[link.index("#") :])
    friend.says("Proved")
    assert friend.text() == tab.text()


def test_a_change_outlasts_a_reload_that_follows_at_once(visit):
    tab = visit().loaded()
    tab.type_at_the_end("# first")
    tab.saved()
    tab.page.keyboard.type(" and last")
    tab.page.reload()
    tab.has_in_text("# first and last")
