"""The Playtest button."""

import json
import re
from pathlib import Path

import pytest
from support import ROOT
from support.browser import PHONE, scrolls_sideways, serious_findings
from support.faulty_bridge import BRIDGE, FAULTY_LINE
from support.files import hon, save
from support.workshop import Refusal, ask, fragment

SAMPLES = ROOT / "docs" / "samples"
HOSTILE = "<img class=planted src=x onerror=ran=1></svg><script>ran=1</script>"


class Pane:
    def __init__(self, tab):
        self.tab = tab
        self.whole = tab.page.get_by_role("region", name="Playtest", exact=True)
        self.report = self.whole.get_by_role("region", name="Report")
        self.status = self.whole.locator(".progress [role=status]")
        self.behind = self.whole.get_by_text("from before the last change")

    def play(self, games, seed=1):
        self.tab.field("Games").fill(str(games))
        self.tab.field("Seed").fill(str(seed))
        self.tab.field("Seed").press("Enter")

    def says(self, text):
        self.tab.expect(self.status).to_contain_text(text)

    def games(self):
        return int(re.search(r"(\d+) game", self.report.locator(".hon-kicker").inner_text())[1])

    def grows(self):
        before = self.report.locator(".hon-kicker").inner_text()
        self.tab.expect(self.report.locator(".hon-kicker")).not_to_have_text(before)


def opened(visit, text, **options):
    tab = visit(fragment({"a.hon": text}), **options)
    tab.press("Playtest")
    return tab, Pane(tab)


def line_of_the_cursor(tab):
    tab.expect(tab.editor).to_be_focused()
    state = "it.cmTile.root.view.state"
    return tab.editor.evaluate(f"it => {state}.doc.lineAt({state}.selection.main.head).number")


@pytest.mark.parametrize(
    ("sample", "choice", "games"),
    [("training-ground.hon", None, 6), ("ladder.hon", "Ladder", 2)],
)
def test_the_saved_report_is_the_command_lines(visit, tmp_path, monkeypatch, sample, choice, games):
    monkeypatch.chdir(tmp_path)
    save({"a.hon": (text := (SAMPLES / sample).read_text("utf-8"))})
    tab, pane = opened(visit, text)
    if choice:
        tab.field("What to play").select_option(label=f"{choice} (campaign)")
    pane.play(games, seed=7)
    hon("playtest", *filter(None, [choice]), "--games", games, "--seed", 7, "--html", "a.html")
    pane.says(f"Played {games} {'campaigns' if choice else 'games'}. No faults.")
    assert tab.downloaded("Save the report").read_text("utf-8") == Path("a.html").read_text("utf-8")


def test_it_fills_in_while_the_author_works_and_can_be_stopped(visit):
    tab = visit().loaded()
    tab.press("Playtest")
    pane = Pane(tab)
    pane.says("Playing 100 games")
    pane.play(10_000)
    pane.grows()
    tab.expect(pane.behind).to_have_count(0)
    tab.press("Remove victory line 3")
    tab.says("1 mistake")
    tab.expect(pane.behind).to_be_visible()
    tab.press("Undo")
    tab.says("Proved")
    tab.expect(pane.behind).to_have_count(0)
    pane.grows()
    tab.press("Stop", pane.whole)
    pane.says("Stopped after")
    pane.says(f"Stopped after {pane.games()} of 10000 games.")
    assert f"player: {pane.games()} games" in tab.downloaded("Save the report").read_text("utf-8")
    tab.press("Back to the sheet")
    tab.expect(tab.sheet).to_be_visible()
    tab.press("Playtest")
    pane.says("Stopped after")
    pane.play(2)
    pane.says("Played 2 games.")
    tab.start_from("Juno Beach")
    tab.expect(pane.whole).to_have_count(0)


def test_a_player_that_is_still_loading_is_kept_for_the_next_playtest(visit, server):
    """Ending a worker at that moment can crash Chromium's tab."""
    tab = visit().loaded()
    started = []
    tab.page.on("worker", lambda worker: started.append(worker))
    server.python_may_load.clear()
    tab.press("Playtest")
    pane = Pane(tab)
    pane.says("Loading the player")
    tab.press("Stop", pane.whole)
    pane.says("Stopped after 0 of 100 games.")
    pane.play(1)
    server.python_may_load.set()
    pane.says("Played 1 game.")
    assert len(started) == 1


def test_a_fault_leads_to_its_line_and_its_saved_game(visit, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save({"a.hon": BRIDGE})
    tab, pane = opened(visit, BRIDGE)
    pane.play(2)
    [fault] = json.loads(hon("playtest", "--games", 2, "--format", "json").stdout)["faults"]
    pane.says("Played 2 games. 1 fault.")
    with tab.page.expect_download() as download:
        pane.report.get_by_role("link", name="Download game 1").click()
    saved = Path(fault["saved_game"])
    assert download.value.suggested_filename == saved.name
    assert json.loads(download.value.path().read_bytes()) == json.loads(saved.read_bytes())
    tab.press(f"a.hon:{FAULTY_LINE}")
    assert line_of_the_cursor(tab) == FAULTY_LINE
    tab.write(f"# Two more\n# lines.\n{BRIDGE}")
    tab.expect(pane.behind).to_be_visible()
    tab.press(f"a.hon:{FAULTY_LINE}")
    assert line_of_the_cursor(tab) == FAULTY_LINE + 2


def test_a_pack_with_a_mistake_says_why_and_plays_once_it_is_mended(visit):
    tab, pane = opened(visit, BRIDGE.replace("controller", "controler"))
    alert = pane.whole.get_by_role("alert")
    tab.expect(alert).to_contain_text(
        "until the mistakes are mended. The first is in a.hon, line 13"
    )
    tab.write(BRIDGE + BRIDGE.replace("Broken", "Other"))
    tab.expect(alert).to_have_count(0)
    tab.field("What to play").select_option(label="Other Bridge")
    pane.play(0)
    assert tab.field("Games").evaluate("it => it.matches(':invalid:focus')")
    pane.play(1)
    pane.says("Played 1 game.")
    tab.expect(pane.report.get_by_role("heading", level=1)).to_have_text("Other Bridge")


def test_it_works_by_keyboard_and_keeps_the_focus_as_the_report_grows(visit):
    tab = visit(fragment({"a.hon": BRIDGE})).loaded()
    keys, pane = tab.page.keyboard, Pane(tab)
    tab.button("Playtest").focus()
    keys.press("Enter")
    tab.expect(tab.button("Stop", pane.whole)).to_be_focused()
    for key in ("Shift+Tab", "Shift+Tab", *"9999", "Enter"):
        keys.press(key)
    pane.says("Playing 9999 games")
    line = tab.button(f"a.hon:{FAULTY_LINE}")
    tab.expect(line).to_be_visible()
    for key in ["Tab"] * 6:
        keys.press(key)
    pane.grows()
    tab.expect(line).to_be_focused()
    for key in (*["Shift+Tab"] * 4, "Enter"):
        keys.press(key)
    pane.says("Stopped after")
    for key in ("Tab", "Tab", "Enter"):
        keys.press(key)
    tab.expect(tab.sheet).to_be_focused()


@pytest.mark.parametrize("options", [{}, {"color_scheme": "dark", "viewport": PHONE}], ids=str)
def test_a_packs_text_stays_text_and_axe_finds_nothing_serious(visit, options):
    text = re.sub(r'"([^"]*)"', lambda it: f'"{it[1]}{HOSTILE}"', BRIDGE)
    tab, pane = opened(visit, text + text.replace("Broken", "Other"), **options)
    tab.expect(pane.report.get_by_role("heading", level=1)).to_have_text(f"Broken Bridge{HOSTILE}")
    pane.play(4)
    pane.says("Played 4 games.")
    assert serious_findings(tab.page) == [] and not scrolls_sideways(tab.page)
    assert pane.report.evaluate("it => it.scrollWidth <= it.clientWidth")
    assert not tab.page.locator(".planted").count() and not tab.page.evaluate("window.ran")
    tab.page.emulate_media(media="print")
    tab.expect(pane.whole).to_be_hidden()
    tab.expect(tab.sheet).to_be_visible()


@pytest.mark.parametrize(
    ("text", "subject", "reason"),
    [
        ('pack "Empty"\n', None, "no scenario to play"),
        (BRIDGE, {"kind": "scenario", "name": "Gone", "pack": "a"}, "no longer has the scenario"),
    ],
    ids=["none", "gone"],
)
def test_with_nothing_to_play_it_says_so(text, subject, reason):
    answer = ask("start_playtest", files={"a.hon": text}, subject=subject, games=1, seed=1)
    assert isinstance(answer, Refusal) and reason in answer
