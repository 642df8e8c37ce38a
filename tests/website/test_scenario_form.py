"""The "Who won?" form, in Chromium, against the runtime's judge."""

import itertools
import random
from collections import Counter

import pytest
from support import MILL_ROAD, project
from support.files import hon, save
from support.side_tables import side_table
from support.tables import Maker

from hon_dsl.cli.commands.judge import _with_the_part
from hon_dsl.compilation import Compilation
from hon_dsl.runtime import FactError, VictoryError
from hon_dsl.runtime.endings.judging import MissingFactsError
from hon_dsl.website.scenarios.formulas import derivation, facts_of, victory_lines
from hon_dsl.website.scenarios.reasons import reasons
from hon_dsl.website.sheets import sheet_html

# Fills the form in, and reads what the page then shows.
FILL_IN = """sets => sets.map(facts => {
  document.querySelector(".hon-who-won").reset();
  for (const [word, value] of facts) {
    const row = document.querySelector(`[data-fact="${word}"]`);
    const isChoice = typeof value !== "number";
    const choice = { true: "yes", false: "no" }[value] ?? value;
    const input = row.querySelector(isChoice ? `[value=${choice}]` : "input");
    if (isChoice) input.checked = true; else input.value = value;
  }
  const turn = document.querySelector("[data-fact=turn] input");
  turn.dispatchEvent(new Event("input", {bubbles: true}));
  const verdict = document.querySelector(".hon-verdict");
  if (verdict.dataset.outcome !== "over") return verdict.dataset.outcome;
  const rows = [...document.querySelectorAll(".hon-victory tbody tr:not(.hon-for-all)")];
  const row = rows.findIndex(it => it.classList.contains("hon-holds"));
  const reasons = [...verdict.querySelectorAll(".hon-reasons p")].map(it => it.textContent);
  return [row, verdict.querySelector("strong").textContent.toLowerCase(), reasons];
})"""

ARITHMETIC = """
scenario "Sums":
  let wide = 1000000000
  sides a, b
  turns 1
  fact p: -1000000000..1000000000
  fact q: -1000000000..1000000000
  fact constructor: yes/no
  fact part: 0..1
  victory:
    a total if p * p * p * q + 1 == p * p * p * q
    a major if (p * q * wide + 1) / wide / wide * wide > p * q - wide / 2 and constructor
    a if q != 0 and p / q < -p / -2 and part not in 1..q
    a minor if min(p, q, 0) == -abs(max(p, q)) or (constructor == (p > q))
    b otherwise
"""


def fact_sets(model, scenario, most):
    """Every set if there are few, else a sample. Some are just out of range."""
    chance = random.Random(scenario.name)
    bounds = {"part": (1, len(scenario.turns))} if scenario.turns[1:] else {}
    bounds["turn"] = (1, max(scenario.turns))
    bounds |= {it.word: it.bounds for it in facts_of(model, scenario) if not derivation(it)}
    values = [range(it[0] - 1, it[1] + 2) if it else (False, True) for it in bounds.values()]
    sets = list(itertools.islice(itertools.product(*values), most + 1))
    if len(sets) > most:
        sets = [[chance.choice(each) for each in values] for _ in range(most)]
        if not scenario.turns[1:]:
            sets[::2] = [[scenario.turns[0], *each[1:]] for each in sets[::2]]
    sets = [dict(zip(bounds, each, strict=True)) for each in sets]
    # Some again, with the clock left blank.
    clock = ["turn", "part"][: len(scenario.turns)]
    blanks = (chance.sample(clock, chance.randint(1, len(clock))) for _ in sets)
    return sets + [
        {word: it for word, it in facts.items() if word not in blank}
        for facts, blank in zip(sets[::3], blanks, strict=False)
    ]


def judged(model, rules, scenario, facts):
    try:
        result = rules.judge(scenario.name, **facts)
    except MissingFactsError:
        return "waiting"
    except FactError:
        return "impossible"
    except VictoryError:
        return "undecided"
    if result is None:
        return "goes on"
    lines = enumerate(victory_lines(scenario))
    row = next(
        n for n, it in lines if (it.span.line, it.winner.text) == (result.line, result.winner)
    )
    words = {"draw": "draw", "nobody": "nobody wins"}.get(result.winner)
    known = _with_the_part(rules, scenario.identity, facts)
    why = reasons(model, scenario, victory_lines(scenario)[row], known)
    if words:
        return [row, f"{words} ({result.tier})" if result.tier else words, why]
    return [row, " ".join(filter(None, (result.winner, result.tier, "victory"))), why]


def compared(page, model, rules, scenario, sets):
    """How often each outcome came up."""
    shown = page.evaluate(FILL_IN, [list(facts.items()) for facts in sets])
    for facts, verdict in zip(sets, shown, strict=True):
        assert verdict == judged(model, rules, scenario, facts), (scenario.name, facts)
    return Counter(each if isinstance(each, str) else each[0] for each in shown)


@pytest.fixture
def page(visit, tmp_path):
    """For many pages in a row. The theme's script would index the whole site on each."""
    (tmp_path / "blank.html").touch()
    opened = visit(tmp_path / "blank.html")
    opened.route("**/javascripts/bundle*", lambda route: route.fulfill(body=""))
    return opened


def scenarios_of(site):
    return [each for each in site.model.definitions if each.kind == "scenario"]


def test_it_agrees_on_every_bundled_scenario(bundled_site, page):
    scenarios, total = scenarios_of(bundled_site), 0
    with Compilation.of().rulebook() as rules:
        for scenario in scenarios:
            page.goto(bundled_site.file("scenario", scenario.name).as_uri())
            sets = fact_sets(bundled_site.model, scenario, 900)
            opening = page.locator(".hon-verdict").get_attribute("data-outcome")
            assert opening == "waiting", scenario.name
            seen = compared(page, bundled_site.model, rules, scenario, sets)
            assert set(range(len(victory_lines(scenario)))) <= seen.keys(), scenario.name
            total += seen.total()
    assert len(scenarios) == 13 and total > 3000


def test_it_agrees_on_random_tables(build_site, page):
    tables = (Maker(seed).table().text.removeprefix('pack "Table"') for seed in range(40))
    checked = project("".join(it.replace('"S"', f'"S{n}"') for n, it in enumerate(tables)))
    site, seen = build_site(checked.model), Counter()
    with checked.rulebook() as rules:
        for scenario in scenarios_of(site):
            page.goto(site.file("scenario", scenario.name).as_uri())
            seen += compared(
                page, site.model, rules, scenario, fact_sets(site.model, scenario, 200)
            )
    assert min(seen[each] for each in ("impossible", "undecided", "goes on", 0, 1, 2)) > 10
    assert seen["waiting"]


def test_it_rounds_down_and_keeps_big_products_exact(build_site, visit):
    checked = project(ARITHMETIC)
    site = build_site(checked.model)
    [scenario] = scenarios_of(site)
    numbers = (-(10**9), -999_999_937, -7, -2, 0, 2, 7, 999_999_999)
    sets = [
        dict(zip(("p", "q", "constructor", "part"), each, strict=True))
        for each in itertools.product(numbers, numbers, (False, True), (0, 1))
    ]
    with checked.rulebook() as rules:
        seen = compared(visit(site.file("scenario", "Sums")), site.model, rules, scenario, sets)
    assert seen.keys() == {1, 2, 3, 4}


@pytest.fixture(scope="module")
def mill(build_site):
    text = MILL_ROAD.read_text(encoding="utf-8")
    kept = text[text.index("  fact crossed") : text.index("  example")]
    head = 'scenario "Mill":\n  sides us, germany\n  turns 6\n'
    more = '  fact left: 0..4 = 4 - lost "American counters left"\n'
    return build_site(project(head + more + kept).model).file("scenario", "Mill")


def test_a_player_is_told_what_is_missing_impossible_or_decided(mill, visit):
    page = visit(mill)
    verdict = page.get_by_role("status")
    crossed = page.get_by_role("spinbutton", name="American counters on the far bank")
    lost = page.get_by_role("spinbutton", name="American counters eliminated")

    def says():
        return " ".join(verdict.inner_text().split())

    crossed.fill("3")
    assert says() == (
        "Still to answer “American counters eliminated”, “The footbridge is destroyed”."
    )
    page.get_by_label("Yes").check()
    page.locator("[data-fact=lost]").get_by_label("One more").click()
    assert says().startswith("US major victory If ")
    assert page.locator(".hon-derived").inner_text() == "3"
    lost.fill("2")
    assumption = page.locator(".hon-assumption").text_content()
    assert says() == f"These answers are impossible {assumption}"
    lost.fill("5")
    assert says().endswith("“American counters eliminated” cannot be 5: it runs from 0 to 4.")
    lost.fill("0.5")
    assert says().endswith("“American counters eliminated” must be a whole number.")
    lost.fill("0")
    page.get_by_role("spinbutton", name="Turn", exact=True).fill("2")
    lost.press("Enter")
    assert says().startswith("Play goes on")
    assert page.locator(".hon-holds").count() == 0


def test_the_clock_is_asked_for_only_where_it_decides(build_site, visit):
    text = """
    scenario "S":
      sides a, b
      turns 3
      part 2 lasts 5 turns once ashore
      fact ashore: yes/no
      victory:
        a if part == 2
        b otherwise
    """
    page = visit(build_site(project(text).model).file("scenario", "S"))
    part, turn = (page.get_by_role("spinbutton", name=each) for each in ("Part", "Turn"))
    verdict = page.get_by_role("status")
    page.get_by_label("Yes").check()
    assert verdict.inner_text().startswith("A victory")
    part.fill("1")
    assert "Part 2 begins" in verdict.inner_text()
    part.fill("")
    page.get_by_role("radio", name="No").check()
    assert "“Part”, which decides the result" in verdict.inner_text()
    turn.fill("5")
    assert verdict.inner_text().startswith("A victory")


LANDING = """
scenario "Landing":
  let needed = 2
  sides us, germany
  turns 3
  part 2 lasts 5 turns once ashore
  fact ashore: yes/no "The beach is taken"
  fact tanks_left: 0..3 "Tanks left"
  fact fort_held: yes/no "The fort is held"
    text "A ruined fort still counts."
  assume part == 1 or ashore
    text "Part 2 is played only once the beach is taken."
  ends early if tanks_left == 0
    text "The game ends with any turn that leaves no tank."
    erratum "The leaflet says <no unit>."
  ends at once if fort_held
  victory:
    us major if fort_held and tanks_left >= needed
      text "The fort falls with {needed} tanks left."
      erratum "The leaflet asks for four tanks, of three."
    us if fort_held or (part == 2 and tanks_left == 3)
    germany otherwise
"""


@pytest.fixture
def sheet(visit, tmp_path):
    """Opens a pack's scenario as a page by itself."""

    def opened(text):
        model = project(text).model
        [scenario] = (each for each in model.definitions if each.kind == "scenario")
        (tmp_path / "sheet.html").write_text(sheet_html(model, scenario), encoding="utf-8")
        return visit(tmp_path / "sheet.html")

    return opened


def answered(page, **facts):
    """The verdict's headline and the paragraphs under it."""
    page.evaluate(FILL_IN, [list(facts.items())])
    return page.locator(".hon-verdict :is(strong, span, p)").all_text_contents()


def test_a_default_result_says_what_each_other_line_failed_on(sheet, tmp_path):
    why = [
        "The game ends with any turn that leaves no tank. "
        "But if part 2 begins as that same turn ends, play goes on.",
        "Erratum: The leaflet says <no unit>.",
        "US major victory: The fort falls with 2 tanks left. "
        "Not met, since “The fort is held” is no; “Tanks left” is 0.",
        "Erratum: The leaflet asks for four tanks, of three.",
        "US victory: If “The fort is held” is true or (the part is 2 and “Tanks left” is 3). "
        "Not met, since “The fort is held” is no; “Part” is 1; “Tanks left” is 0.",
    ]
    shown = answered(sheet(LANDING), ashore=False, tanks_left=0, fort_held=False)
    assert shown == ["Germany victory", "If no other line holds.", *why]
    save({tmp_path / "a.hon": LANDING})
    facts = ("ashore=no", "tanks_left=0", "fort_held=no")
    run = hon("judge", "Landing", *facts, "--path", tmp_path / "a.hon")
    assert [each.strip() for each in run.stderr.splitlines()[-len(why) :]] == why


def test_only_the_errata_that_decided_are_given(sheet):
    page = sheet(LANDING)
    assert answered(page, ashore=True, tanks_left=2, fort_held=True) == [
        "US major victory",
        "The fort falls with 2 tanks left.",
        "Erratum: The leaflet asks for four tanks, of three.",
    ]
    assert len(answered(page, ashore=True, tanks_left=1, fort_held=True)) == 2
    on_the_last_turn = answered(page, part=2, turn=5, ashore=True, tanks_left=0, fort_held=False)
    assert "Erratum: The leaflet says <no unit>." not in on_the_last_turn
    assert page.locator(".hon-endings .hon-erratum").count() == 2


def test_answers_are_not_blamed_for_the_clock(sheet):
    page, facts = sheet(LANDING), {"ashore": False, "tanks_left": 1, "fort_held": False}
    assert answered(page, **facts)[0] == "Germany victory"
    assert answered(page, part=2, **facts) == [
        "These answers fit only part 1",
        "Part 2 is played only once the beach is taken.",
    ]
    assert answered(page, turn=5, **facts)[0] == "These answers do not fit turn 5"
    page = sheet(LANDING.replace("  ends at", "  assume ashore or not fort_held\n  ends at"))
    headline, why = answered(page, **facts | {"fort_held": True})
    assert headline == "These answers are impossible"
    assert "“The fort is held”" in why


def test_juno_beach_is_lost_on_the_beach(bundled_site, visit):
    page = visit(bundled_site.file("scenario", "Juno Beach"))
    for each in page.get_by_role("radio", name="No", exact=True).all():
        each.check()
    assert page.locator(".hon-verdict strong").text_content() == "Germany victory"
    assert "“Part” is 1" in page.locator(".hon-reasons").text_content()


def test_a_player_reads_no_name_from_the_code(sheet):
    odd = "(if tanks_left > needed then fort_held else ashore)"
    page = sheet(LANDING.replace("us if fort_held or", f"us if {odd} or"))
    text = page.locator(".hon-endings").text_content() + page.locator("form").text_content()
    assert "if “Tanks left” > 2 then “The fort is held” else “The beach is taken”" in text
    assert "A ruined fort still counts." in text
    assert not [it for it in ("_", "ashore", "needed", "prover", "input") if it in text]


def test_it_agrees_on_lines_for_every_side(page, tmp_path):
    seen = Counter()
    for seed, table in enumerate(map(side_table, range(16))):
        if table.is_a_campaign:
            continue
        checked = project(table.text)
        scenario, path = checked.model.definitions[0], tmp_path / f"{seed}.html"
        path.write_text(sheet_html(checked.model, scenario), encoding="utf-8")
        page.goto(path.as_uri())
        sets = random.Random(seed).choices(list(table.endings()), k=60)
        sets += [sets[0] | {"vp.a": -1}, {it: sets[0][it] for it in sets[0] if it != "turn"}]
        with checked.rulebook() as rules:
            seen += compared(page, checked.model, rules, scenario, sets)
    assert {"impossible", "undecided", "waiting", 0, 1, 2} <= seen.keys(), seen
