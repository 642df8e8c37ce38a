"""`hon playtest --html`."""

import json
import re
from base64 import b64decode
from collections import Counter
from dataclasses import replace
from html import unescape
from pathlib import Path

import pytest
from support import ROOT
from support.browser import PHONE, chromium, scrolls_sideways, serious_findings, visiting
from support.faulty_bridge import BRIDGE, FAULTY_LINE
from support.files import hon, link, save

from hon_dsl.compilation import Compilation
from hon_dsl.playtest import writing
from hon_dsl.playtest.page import Pages
from hon_dsl.playtest.page.charts import columns_of, endings_of
from hon_dsl.playtest.playtest import Playtest, prepared
from hon_dsl.playtest.report import outcomes_of
from hon_dsl.runtime import Position, Result

HOSTILE = "<img class=planted src=x onerror=alert(1)></style></title></svg>`<i class=planted>`'&lt;"


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="module")
def browser():
    with chromium() as started:
        yield started


def played(path, kind, games):
    model = Compilation.of(path).model
    [subject] = [it for it in model.definitions if it.pack.given and it.kind == kind]
    with prepared(model, subject, 1) as test:
        return Pages(model), test.report(list(test.rounds(games)))


@pytest.fixture(scope="module")
def bridge(tmp_path_factory):
    (file := tmp_path_factory.mktemp("bridge") / "a.hon").write_text(BRIDGE)
    return played(file, "scenario", 6)


@pytest.fixture(scope="module")
def ladder():
    return played(ROOT / "docs" / "samples" / "ladder.hon", "campaign", 1)


def shown(browser, pages, report, **options):
    (file := Path("report.html").absolute()).write_bytes(pages.whole(report).encode())
    return visiting(browser, file, **options)


def words(html):
    return " ".join(unescape(re.sub("<[^>]*>", "", html)).split())


@pytest.mark.parametrize("sample", ["bridge", "ladder"])
def test_it_says_all_that_the_text_does(request, sample):
    pages, report = request.getfixturevalue(sample)
    # Leave out the title and the bars, and join what was wrapped. The page puts a place apart.
    text = re.sub(r" +#+ +|`", "", writing.as_text(report).partition("\n")[2])
    sentences = re.split(r"\n(?!    (?!In \d))|(?<=\d): ", text)
    said = "".join(words(pages.body(report)).split())
    assert len(sentences) > 20
    assert [each for each in sentences if "".join(each.split()) not in said] == []
    assert re.findall("<h2>(.*?)</h2>", pages.body(report))[0] == "Faults"
    assert "favoured" not in said


def test_a_verdict_is_given_where_the_report_has_one(bridge):
    pages, report = bridge
    outcomes = outcomes_of([Result("us")] * 40)
    sound = replace(report, games=40, outcomes=outcomes, stand_ins=[], reported_facts=[])
    said = words(pages.body(sound))
    assert "One side nearly always wins." in said and "No verdict" not in said


def test_games_that_never_ended_give_faults_and_no_chart():
    save({"a.hon": BRIDGE + "  state n: number = 0\n  at start of turn 1:\n    set n to 1 / n\n"})
    pages, report = played(Path("a.hon"), "scenario", 1)
    body = pages.body(report)
    assert not report.finished and "a.hon:24" in words(body) and "No verdict" in body
    assert "<table" not in body and "<svg" not in body


@pytest.mark.parametrize(
    ("counts", "expected"),
    [
        ({2: 5, 4: 1}, [("2", 5), ("3", 0), ("4", 1)]),
        ({-1: 2, 1: 3}, [("-1", 2), ("0", 0), ("1", 3)]),
        (
            {3: 1, 4: 2, 10: 4, 21: 1},
            [("3-4", 3), ("5-9", 0), ("10-14", 4), ("15-19", 0), ("20-21", 1)],
        ),
    ],
)
def test_columns_leave_gaps_and_group_a_wide_spread(counts, expected):
    assert [(it.replace("\N{EN DASH}", "-"), n) for it, n in columns_of(counts)] == expected


@pytest.mark.parametrize("high", [1, 15, 16, 99, 1000, 10**15])
@pytest.mark.parametrize("low", [0, -7, -(10**15)])
def test_every_game_is_in_one_of_a_few_columns(low, high):
    columns = columns_of({low: 2, high: 3})
    assert len(columns) <= 16 and sum(each.games for each in columns) == 5


def test_every_turn_has_a_column_even_past_the_last(bridge):
    section = replace(bridge[1].sections[0], endings={(1, 4): 6})
    assert endings_of(section) == {1: [("1", 0), ("2", 0), ("3", 0), ("4", 6)]}


def test_bars_and_columns_are_drawn_to_scale(browser, bridge):
    pages, report = bridge
    outcomes = outcomes_of([Result("us")] * 30 + [Result("germany")] * 10)
    section = replace(report.sections[0], endings={(1, 1): 10, (1, 2): 30})
    with shown(browser, pages, replace(report, outcomes=outcomes, sections=[section])) as page:
        interval = """bar => ["left", "right"].map(
          end => parseFloat(getComputedStyle(bar, "::after")[end]) / bar.clientWidth)"""
        left, right = page.locator(".hon-bar").first.evaluate(interval)
        assert (left, 1 - right) == pytest.approx((0.598, 0.858), abs=0.005)
        heights = "all => all.map(it => parseFloat(getComputedStyle(it, '::after').height))"
        low, high = page.locator(".hon-columns").first.locator("b").evaluate_all(heights)
        assert high / low == pytest.approx(3, rel=0.01)


def test_each_side_has_its_marks_on_the_right_spaces(browser, bridge):
    pages, report = bridge
    stood = Counter({("us", Position(2, 5)): 16, ("germany", Position(6, 1)): 4})
    fell = Counter({("germany", Position(3, 7)): 1})
    section = replace(report.sections[0], stood=stood, fell=fell)
    in_spaces = """marks => marks.map(mark => {
      const ground = mark.ownerSVGElement.querySelector(".hon-ground").getBoundingClientRect();
      const { x, y, width, height } = mark.getBoundingClientRect(), space = ground.width / 7;
      const middle = [x + width / 2 - ground.x, y + height / 2 - ground.y];
      return [mark.tagName, ...middle.map(it => Math.round(10 * it / space + 5) / 10)];
    })"""
    with shown(browser, pages, replace(report, sections=[section])) as page:
        us, germany = page.locator(".hon-maps figure").all()
        assert us.locator(".hon-marks > *").evaluate_all(in_spaces) == [["circle", 2, 5]]
        marks = germany.locator(".hon-marks > *").evaluate_all(in_spaces)
        assert marks == [["circle", 6, 1], ["path", 3, 7]]
        large, small = (float(it.locator("circle").get_attribute("r")) for it in (us, germany))
        assert large == 2 * small
        assert "No unit fell." in us.inner_text() and "(3, 7) ×1" in germany.inner_text()


def test_a_campaign_has_a_section_for_each_scenario_and_no_id_twice(ladder):
    pages, report = ladder
    body = pages.body(replace(report, sections=[replace(report.sections[0]) for _ in range(2)]))
    ids = re.findall(r' id="([^"]+)"', body)
    assert body.count("<h2>The Crossroads</h2>") == 2 and body.count('"hon-battlefield"') == 4
    assert len(ids) == len(set(ids)) and set(re.findall(r"url\(#(.*?)\)", body)) <= set(ids)


@pytest.mark.parametrize("options", [{}, {"dark": True}, {"viewport": PHONE}], ids=str)
@pytest.mark.parametrize("sample", ["bridge", "ladder"])
def test_it_stands_alone_and_passes_axe(request, browser, sample, options):
    with shown(browser, *request.getfixturevalue(sample), **options) as page:
        assert page.locator("script").count() == 0
        assert serious_findings(page) == [] and not scrolls_sideways(page)
        ink = "it => parseInt(getComputedStyle(it).color.slice(4))"
        assert (page.locator("h1").evaluate(ink) > 128) == ("dark" in options)
        page.emulate_media(media="print")
        assert page.locator("h1").evaluate(ink) < 128


def test_a_packs_text_stays_text(browser):
    save({"a'&lt;.hon": re.sub(r'"([^"]*)"', lambda it: f'"{it[1]}{HOSTILE}"', BRIDGE)})
    with shown(browser, *played(Path("a'&lt;.hon"), "scenario", 2)) as page:
        assert page.locator(".planted").count() == 0
        assert page.locator("h1").inner_text() == f"Broken Bridge{HOSTILE}"
        assert page.title() == f"Playtest of Broken Bridge{HOSTILE}"
        assert f"a'&lt;.hon:{FAULTY_LINE}" in page.locator(".hon-faults").inner_text()


def test_the_command_writes_the_page_with_the_saved_game_and_can_write_it_again():
    save({"a.hon": BRIDGE})
    for games in (1, 2):
        run = hon("playtest", "--games", games, "--html", "new/a.html", "--format", "json")
        html = Path("new/a.html").read_text("utf-8")
        assert run.exit_code == 1 and f"player: {games} game" in html
    saved = Path(json.loads(run.stdout)["faults"][0]["saved_game"])
    [(name, data)] = re.findall(r'download="(.*?)" href="data:.*?,(.*?)"', html)
    assert (name, json.loads(b64decode(data))) == (saved.name, json.loads(saved.read_bytes()))
    assert f"is saved as {saved}" in words(html)


@pytest.mark.parametrize(
    ("file", "reason"),
    [
        ("a.hon", "has to end in .html"),
        ("new.hon", "has to end in .html"),
        ("mine.html", "not a report that hon wrote"),
        ("to-a.html", "not a report that hon wrote"),
        ("to-empty.html", "not a report that hon wrote"),
        ("to-new.html", "not a report that hon wrote"),
        ("sheet.html", "not a report that hon wrote"),
        ("a.hon/b.html", "a.hon is not a folder"),
        ("folder.html", "is a directory"),
        pytest.param(f"{'long' * 100}.html", "Cannot write", id="long"),
    ],
)
def test_a_file_that_will_not_do_is_refused_before_any_game(monkeypatch, file, reason):
    save(files := {"a.hon": BRIDGE, "empty.hon": "", "mine.html": "Mine", "folder.html/a": ""})
    for each in ("a", "empty", "new"):
        link(f"to-{each}.html", f"{each}.hon")
    if file == "sheet.html":
        assert hon("sheet", "--out", file).exit_code == 0
    monkeypatch.setattr(Playtest, "rounds", lambda *_: pytest.fail("A game was played."))
    run = hon("playtest", "--html", file)
    assert run.exit_code and reason in run.stderr
    assert {name: Path(name).read_text() for name in files} == files
    assert not Path("new.hon").exists()


def test_an_interrupted_playtest_leaves_no_empty_page(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    save({"a.hon": BRIDGE})
    monkeypatch.setattr(Playtest, "rounds", interrupt)
    assert hon("playtest", "--html", "a.html").exit_code and not Path("a.html").exists()
