"""What a scenario's page shows, on a phone and on paper."""

import re
from itertools import combinations

import pytest
from support import project, sound
from support.browser import PHONE, scrolls_sideways, serious_findings

from hon_dsl.checks.prover.proving import proof_of
from hon_dsl.model.symbols import is_bookkeeping, notes
from hon_dsl.website.addresses import address
from hon_dsl.website.project import site_files

BASE = """
pack "Base"
kind goal
kind hut is terrain

card "Flood":
  class "Weather"

card "Fog"

rule "Daylight":
  always
  text "It is light."
"""
KIT = """
pack "Kit":
  requires "Base"

ability "Wader"(depth):
  text "Crosses fords."

option "Rope":
  text "Spans a gap."
  costs 5

formation "Patrol" costs 40:
  unit "Scouts" x2, with "Wader"(2)
"""
UNUSED = """
pack "Unused":
  requires "Base"

rule "Snow":
  text "It snows."
"""
FORD = """
pack "Rivers":
  requires "Kit", "Unused"

rule "Current"(victim: side):
  text "The river is fast."

scenario "Ford":
  source "The Rivers book"
  box "Base box", "River Set"
  uses rule "Current"(germany)
  sides us, germany
  turns 4
  part 2 lasts 1000000 turns once across > 0
  initiative germany
  input raining: yes/no = no "It is raining"
  map:
    row "A1" turned 90, "A2"
    row "A3"
    zone zone_b for us on "A3"
    zone bank on (8, 1) to (9, 2)
    zone reeds for germany
    place hut "Mill" at (10, 4)
    place prize: goal at (10, 4), side us
    place hut "Barn" at (3, 3), width 3, height 1
    place terrain "Rock" at (2.5, 5.5)
    place terrain "Rock" at (5, 9)
    place goal "Lost" at (900, 900)
    place unit "Late"
  army us costs 99 incomplete:
    formation "Patrol":
      option "Rope" x3
    unlisted "Others"
  setup:
    set aside "Fog"
    remove all "Weather" cards from both decks
    remove "Flood" from us deck
    if raining:
      remove "Fog" from germany deck
    tell "Wet your boots."
  at end of supply phase, turn 3, part 2:
    tell germany "Dusk falls."
  forbid draw_card(us):
    only if turn == 2 and raining
  fact across: 0..4 "Scouts across"
  ends at once if across == 4
  victory:
    us major if across >= 3
    draw if across == 2
    germany otherwise
"""


def texts(page, selector):
    return [" ".join(each.split()) for each in page.locator(selector).all_text_contents()]


@pytest.fixture(scope="module")
def ford_site(build_site):
    return build_site(project(BASE, KIT, UNUSED, FORD).model)


@pytest.fixture
def ford(ford_site, visit):
    return visit(ford_site.file("scenario", "Ford"), viewport=PHONE)


def places(page, selector):
    """The centre of each, as a column and a row of a map that is 14 spaces wide."""
    board = page.locator(".hon-ground").bounding_box()
    space = board["width"] / 14
    boxes = (each.bounding_box() for each in page.locator(selector).all())
    return [
        tuple(
            round((box[at] + box[size] / 2 - board[at]) / space + 0.5, 1)
            for at, size in (("x", "width"), ("y", "height"))
        )
        for box in boxes
    ]


def test_the_map_draws_what_is_known_and_lists_the_rest(ford):
    assert texts(ford, ".hon-tile-name") == ["A1 90°", "A2", "A3"]
    assert texts(ford, ".hon-legend li") == [
        "B Zone B (US) A3",
        "Z Bank (8, 1) to (9, 2)",
        "1 Mill (hut) (10, 4)",
        "2 Prize (goal, US) (10, 4)",
        "3 Barn (hut, 3 by 1 spaces) (3, 3)",
        "4 Rock ×2 (2.5, 5.5) (5, 9)",
        "5 Lost (goal) (900, 900)",
        "6 Late off the board",
    ]
    assert texts(ford, ".hon-pictured")[0].endswith("picture shows: Reeds (Germany).")
    assert texts(ford, ".hon-battlefield .hon-marker") == ["1", "3", "4", "4", "2"]
    assert places(ford, ".hon-battlefield .hon-marker path")[:4] == [
        (10, 4),
        (3, 3),
        (2.5, 5.5),
        (5, 9),
    ]
    assert places(ford, ".hon-outline") == [(4, 11), (8.5, 1.5)]
    assert places(ford, ".hon-footprint") == [(3, 3)]
    assert ford.locator(".hon-leader").count() == 1


def test_armies_have_their_formations_totals_and_links(ford):
    assert texts(ford, ".hon-army td:first-child") == [
        "Patrol",
        "Scouts ×2 with Wader (2)",
        "Rope ×3",
        "Others †",
    ]
    assert texts(ford, ".hon-army td:last-child") == ["40", "", "5", "", "45"]
    assert "This list is incomplete. The stated total is 99 points." in texts(ford, ".hon-note")
    ford.locator(".hon-army").get_by_role("link", name="Rope").click()
    assert ford.locator("h1").inner_text() == "Rope"


def test_the_checklist_has_every_step_once(ford):
    steps = texts(ford, ".hon-checklist > li")
    boxes, question, lay, _, told, deploy, _, if_raining, initiative = steps
    assert boxes == "Boxes needed: Base box and River Set."
    assert question == "Agree: It is raining (by default, no)."
    assert deploy == "Deploy the armies. US: Zone B, A3. Germany: Reeds."
    assert lay.startswith("Lay out the map: A1, A2, A3.")
    assert "raining" in if_raining and "Fog" in if_raining
    assert "Wet your boots." in told
    assert initiative == "Initiative: Germany. Put that side's marker on turn 1."
    assert texts(ford, ".hon-decks :is(th, td)") == [
        *("Take out and set aside", "Fog"),
        *("Remove for both", "All Weather cards"),
        *("Remove for US", "Flood"),
    ]


def test_each_part_has_a_track_with_its_events(ford):
    assert texts(ford, ".hon-track") == [
        "1 check 2 event check 3 check 4 check last",
        "1 check 2 event check 3 event check … 1000000 check last",
    ]
    assert texts(ford, ".hon-events dt") == [
        "Every turn, sudden death",
        "Turn 2 of each part",
        "Every turn of part 1, end of the turn",
        "Turn 3 of part 2, end of the Supply phase",
    ]
    assert "Dusk falls." in texts(ford, ".hon-events dd")[-1]


def test_every_rule_in_play_is_linked_and_no_other(ford):
    assert texts(ford, ".hon-summaries > div") == [
        "Current (victim: Germany): The river is fast.",
        "Fog",
        "Rope: Spans a gap.",
        "Wader (depth: 2): Crosses fords.",
    ]
    assert texts(ford, ".hon-general a") == ["Daylight"]


def test_the_victory_table_is_in_the_facts_words(ford):
    assert texts(ford, ".hon-victory tbody th") == ["US major victory", "Draw", "Germany victory"]
    assert "scouts across" in texts(ford, ".hon-victory td")[0].lower()
    assert texts(ford, ".hon-proof")[0].startswith("Proved: ")


def markdown_of(model):
    [scenario] = model.definitions
    return site_files(model)[f"docs/{address(scenario)}"].decode()


LEAST = 'scenario "S":\n  sides a, b\n  turns 2\n  victory:\n    a if turn == {}\n    b otherwise\n'


def test_the_least_scenario_has_no_empty_section():
    page = markdown_of(sound(LEAST.format(2)).model)
    assert re.findall("<h2 .*>(.+)</h2>", page)[:4] == ["Set-up", "Turns", "Victory", "Who won?"]
    assert "Every line with a condition can decide a game" in page


def test_a_line_that_cannot_hold_is_not_said_to():
    page = markdown_of(project(LEAST.format(1)).model)
    assert "This line never decides a game" in page
    assert "Every line with a condition" not in page


def test_a_proof_says_what_play_has_to_keep_to():
    text = """
    scenario "S":
      sides a, b
      turns 2
      fact boats: 0..4 = count(every unit) "Boats afloat"
      fact sunk: 0..9 "Boats sunk"
      assume sunk <= boats
      victory:
        a if sunk <= 4
    """
    page = markdown_of(sound(text).model)
    assert "The table expects “Boats afloat” to be from 0 to 4. If it is not" in page
    assert "The table expects that " in page and "provided that play keeps to" in page
    assert "provided" not in markdown_of(sound(text + "    b otherwise").model)


def test_an_unfinished_proof_is_called_that():
    model = sound(LEAST.format(2)).model
    proof_of(model, model.definitions[0]).unproved = "that no ending has two results"
    page = markdown_of(model)
    assert "has not been shown that no ending has two results" in page
    assert "Proved:" not in page


def test_hostile_text_appears_as_typed(build_site, visit):
    text = (
        '</title></text></svg><script>alert(1)</script>"><img src=x onerror=alert(1)> '
        "[a](javascript:alert(1)) *b* `c` &lt; &#60; {{ 7 }} \\ Дом"
    )
    quoted = '"{}"'.format(text.replace("\\", "\\\\").replace('"', '\\"'))
    source = """
    card TEXT:
      class TEXT
    rule TEXT:
      text TEXT
    scenario "S":
      uses rule TEXT
      sides a, b
      turns 2
      input asked: number TEXT
      map:
        row TEXT
        zone here on TEXT
        place terrain TEXT at (4, 4)
      army a:
        unit TEXT
      setup:
        remove TEXT from a deck
        remove all TEXT cards from b deck
      at end of turn:
        tell TEXT
      fact n: 0..1 TEXT
      victory:
        a if n == 1
        b otherwise
    """
    site = build_site(project(source.replace("TEXT", quoted)).model)
    page = visit(site.file("scenario", "S"), viewport=PHONE)
    exactly = (".hon-tile-name text", ".hon-army td", "[data-fact=n] .hon-label", ".hon-decks a")
    for selector in exactly:
        assert texts(page, selector)[0] == text, selector
    page.locator("[data-fact=n] input").fill("2")
    around = (".hon-battlefield title", ".hon-legend li", ".hon-decks td", ".hon-events dd")
    for selector in (*around, ".hon-summaries > div", ".hon-verdict"):
        assert all(text.lower() in each.lower() for each in texts(page, selector)), selector
        assert texts(page, selector)
    assert page.locator("article :is(script, img, [href^=javascript])").count() == 0
    assert not scrolls_sideways(page)


@pytest.mark.parametrize("dark", [False, True])
def test_axe_finds_nothing_serious(ford_site, visit, dark):
    page = visit(ford_site.file("scenario", "Ford"), viewport=PHONE, dark=dark)
    page.locator("[data-fact=across] input").fill("4")
    page.get_by_text("The facts and their limits").click()
    assert serious_findings(page) == []


ON_THE_MAP = """() => [...document.querySelectorAll(".hon-battlefield :is(g > text)")].map(text => {
  const {x, y, width, height} = text.getBoundingClientRect();
  const pixels = parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a;
  return {text: text.textContent, x, y: y + height / 5, width, height: height * 3 / 5, pixels};
})"""


def overlap(one, other):
    return all(
        one[at] < other[at] + other[size] and other[at] < one[at] + one[size]
        for at, size in (("x", "width"), ("y", "height"))
    )


def test_every_bundled_scenario_fits_a_phone_and_two_pages(bundled_site, visit):
    page, lengths = visit(bundled_site.folder / "index.html", viewport=PHONE), {}
    for scenario in (it for it in bundled_site.model.definitions if it.kind == "scenario"):
        page.goto(bundled_site.file("scenario", scenario.name).as_uri())
        assert not scrolls_sideways(page), scenario.name
        words = page.evaluate(ON_THE_MAP)
        assert min(each["pixels"] for each in words) >= 9, scenario.name
        assert not [pair for pair in combinations(words, 2) if overlap(*pair)], scenario.name

        page.emulate_media(media="print")
        printed = " ".join(page.locator("article").inner_text().split())
        used = bundled_site.model.graph.needs(scenario.parts[0]).brings
        for rule in (it for it in used if not it.parameters):
            for text in [] if any(map(is_bookkeeping, rule.body)) else notes(rule.body, "text"):
                filled_in = bundled_site.model.filled_in(text, rule.pack, rule.parts[0])
                assert " ".join(filled_in.split()) in printed, (scenario.name, rule.name)
        assert "Who won?" not in printed and "Deploy the armies." in printed
        lengths[scenario.name] = len(re.findall(rb"/Type\s*/Page\b", page.pdf(format="A4")))
        page.emulate_media(media="screen")
    assert len(lengths) == 13
    assert set(lengths.values()) <= {1, 2}, lengths
