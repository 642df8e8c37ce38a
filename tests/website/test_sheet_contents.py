"""What goes where on a sheet: the checklist, the turn track, the rules and the campaign."""

import html
import re
import textwrap
from html import unescape

import pytest
from support import project, report

from hon_dsl.authoring import sheet_text
from hon_dsl.english import plain
from hon_dsl.website.scenarios import Sheet, wanted_sentences
from hon_dsl.website.sheets import sheet_body, sheet_html

BASE = """
pack "Base"
kind mine
kind tank is unit
kind soldier is unit
event step(u: unit)
card "Fog"
card "Flood"
rule "Deployment":
  always
  text "Armies deploy."
  text "Take it in turns." in setup phase
  at end of turn:
    tell "Pass the initiative."
"""
DEPLOY = "Deploy the armies. Take it in turns. Red: no zone is marked, so agree on one."
DEPLOY += " Blue: no zone is marked, so agree on one."


def model_of(lines="", before="", turns=6):
    body = textwrap.indent(textwrap.dedent(lines), "  ")
    checked = project(
        BASE,
        f'pack "Own":\n  requires "Base"\n{textwrap.dedent(before)}\n'
        f'scenario "S":\n  sides red, blue\n  turns {turns}\n{body}\n'
        "  victory:\n    draw otherwise",
    )
    assert not checked.has_errors, report(checked)
    return checked.model


def scenario_in(model, name="S"):
    return next(each for each in model.definitions if each.name == name)


def sheet_of(*texts, **how):
    model = model_of(*texts, **how)
    return Sheet(model, scenario_in(model))


def in_full(sentence):
    return " ".join(
        filter(None, (plain(sentence.words), sentence.code, *map(in_full, sentence.parts)))
    )


def checklist(*texts):
    return [in_full(sheet_text.step(each)) for each in sheet_of(*texts).checklist]


def events(*texts, **how):
    return {
        when: " ".join(in_full(sheet_text.item(each)) for each in items)
        for when, items in sheet_of(*texts, **how).clock.events
    }


def special(*texts):
    return [in_full(sheet_text.summary(each)) for each in sheet_of(*texts).rules.special]


def page(model, name="S"):
    html = sheet_body(model, scenario_in(model, name), "index.md")
    return " ".join(unescape(re.sub("<[^>]*>", "", html)).split())


def test_the_checklist_is_whole_and_in_order():
    rules = """
    rule "First"(placer: side):
      text "{placer} deploys first." in setup phase
    option "Mines":
      text "Lay the mines." in setup phase
      setup:
        text "Take the tokens."
        create mine
    """
    lines = """
    box "Core box"
    uses rule "First"(blue)
    input fog: yes/no = no "There is fog"
    input seed: number = 0
      bookkeeping
    require not fog or seed == 0 "Fog needs no seed."
    text "Hide the markers." at end of setup phase
    map:
      row "A1"
      zone south for red
        text "along the south edge"
      zone north for blue on "A1"
    army red:
      option "Mines"
    setup:
      text "Place the boats.", "Load them."
      remove "Fog" from both decks
      create mine
      draw 4 cards
    """
    assert checklist(lines, rules) == [
        "Boxes needed: Core box.",
        "Agree: There is fog (by default, no).",
        "Check: Fog needs no seed.",
        "Lay out the map: A1.",
        "Take the counters and markers of each army.",
        "Mines: Take the tokens.",
        "Place the boats.",
        "Load them.",
        "Deploy the armies. Take it in turns. Blue deploys first. Red: South, along the south edge."
        " Blue: North, A1. Mines: Lay the mines.",
        "Hide the markers.",
        "Change the decks: Remove for both: Fog.",
        "Deal 4 cards to each side.",
        "Initiative: Red. Put that side's marker on turn 1.",
    ]


def test_a_scenarios_own_deployment_replaces_the_zones():
    assert checklist('text "All start aboard." in setup phase') == [
        "Deploy the armies. All start aboard.",
        "Initiative: Red. Put that side's marker on turn 1.",
    ]


def test_a_guard_covers_only_its_own_setup():
    lines = """
    input fog: yes/no = no "There is fog"
    setup:
      only if fog
      tell "Place the fog markers."
    setup:
      draw 4 cards
    """
    assert checklist(lines)[1:-1] == [
        "If “There is fog” is true: Place the fog markers.",
        DEPLOY,
        "Deal 4 cards to each side.",
    ]


@pytest.mark.parametrize(
    ("steps", "order"),
    [
        (["draw 4 cards", 'remove "Fog" from red deck'], ["Deploy", "Deal", "Change"]),
        (["draw 4 cards", 'tell "Swap a card."'], ["Deal", "Swap", "Deploy"]),
        (['tell "Swap a card."', "draw 4 cards"], ["Swap", "Deploy", "Deal"]),
        (['text "Give Fog."', 'take_card(red, "Fog")', "draw 4 cards"], ["Give", "Deal", "Deploy"]),
        (['text "Give Fog."', "draw 4 cards", 'take_card(red, "Fog")'], ["Deal", "Give", "Deploy"]),
        (["if every mine is empty:", "  draw 1 card"], ["If", "Deploy"]),
        (['text "Wait."', "only if every mine is empty", "draw 1 card"], ["Wait.", "If", "Deploy"]),
        (['tell "Wait."', "bookkeeping", "create mine"], ["Wait.", "Deploy"]),
    ],
)
def test_the_cards_come_last_only_where_that_changes_nothing(steps, order):
    found = checklist("\n  ".join(["setup:", *steps]))
    assert [each.split()[0] for each in found[:-1]] == order


def test_a_rules_set_up_runs_before_the_scenarios_unless_it_is_overridden():
    rule = 'rule "Short":\n  setup:\n    draw 1 card'
    lines = 'uses rule "Short"\nsetup:\n  remove "Fog" from both decks'
    assert [it.split()[0] for it in checklist(lines, rule)[1:3]] == ["Deal", "Change"]
    overriding = lines + '\n  overrides "Short"'
    assert [it.split()[0] for it in checklist(overriding, rule)[1:3]] == ["Change", "Deal"]
    assert special(lines, rule) == []


def test_the_legend_has_the_authors_words_and_blames_no_book_that_is_not_there():
    lines = """
    let edge = "south"
    map:
      zone landing for red
        text "along the {edge} edge"
      zone reeds
      place terrain "Bridge"
        text "over the river on R4-B"
    """
    fans = page(model_of(lines))
    assert "Landing (Red): along the south edge" in fans
    assert "Bridge: over the river on R4-B" in fans and "off the board" not in fans
    assert "Agree on where these are: Reeds." in fans and "book's picture" not in fans
    assert "Only the book's picture shows: Reeds." in page(model_of(f'{lines}source "A book"'))


def test_the_track_has_the_events_of_the_scenario_and_its_rules_by_turn():
    rules = """
    rule "Dusk"(falls: number):
      text "The light fails."
      at start of turn:
        text "Sight drops to 3."
        only if turn == falls
        tell "Dusk."
      at end of turn 9:
        tell "Dawn."
    """
    lines = """
    uses rule "Dusk"(4)
    text "Group B arrives." in supply phase, turn 2
    at end of turn 2 or 5:
      tell "A flare."
    at start of order phase, turn 2:
      tell "A whistle."
    at end of supply phase:
      tell "Move the tide."
    """
    assert list(events(lines, rules).items()) == [
        ("Every turn, end of the Supply phase", "Move the tide."),
        ("Turn 2, start of the Order phase", "A whistle."),
        ("Turn 2, in the Supply phase", "Group B arrives."),
        ("Turns 2 and 5, end of the turn", "A flare."),
        ("Turn 4, start of the turn", "Dusk: Sight drops to 3."),
    ]
    [track] = sheet_of(lines, rules).clock.tracks
    assert [box.turn for box in track if box.stands_out] == [2, 4, 5]


@pytest.mark.parametrize(
    ("guard", "turns", "when"),
    [
        ("turn >= 4", 6, "Turns 4 to 6 of each part"),
        ("turn in [1, 3] and part == 2", 6, "Turns 1 and 3 of part 2"),
        ("turn == 2 or every mine is empty", 6, "Every turn"),
        ("not turn in 2..5", 6, "Turns 1 and 6 of each part"),
        ("turn == 500", 10**6, "Turn 500 of each part"),
        ("turn > 500", 10**6, "Every turn"),
    ],
)
def test_a_guard_on_the_clock_dates_an_event(guard, turns, when):
    lines = "part 2 lasts 3 turns once turn == 1\n"
    lines += f'at start of turn:\n  text "Rain."\n  only if {guard}\n  tell "Rain."'
    assert events(lines, turns=turns)[f"{when}, start of the turn"] == "Rain."


@pytest.mark.parametrize(
    ("ending", "turns", "when"),
    [
        ("early if turn == 3 and held", 6, "Turn 3, end of the turn"),
        ("early if turn >= marker", 6, "Turns 4 to 6, end of the turn"),
        ("early if late", 6, "Turns 5 and 6, end of the turn"),
        ("at once if held", 6, "Every turn, sudden death"),
        ("early if turn >= marker and turn < 900", 10**6, "Turns 4 to 899, end of the turn"),
    ],
)
def test_a_check_is_on_the_turns_when_it_can_hold(ending, turns, when):
    lines = "fact held: yes/no\nfact marker: 4..6\nfact late: yes/no = turn > 4\n"
    assert events(f'{lines}ends {ending}\n  text "It ends."', turns=turns) == {when: "It ends."}


def test_naming_the_only_part_does_not_put_an_event_last():
    lines = """
    at start of turn 3:
      tell "Rain."
    at start of turn:
      text "Fog."
      only if turn == 1 and part == 1
      tell "Fog."
    """
    assert list(events(lines).values()) == ["Fog.", "Rain."]


def test_an_early_end_gives_way_to_the_next_part():
    lines = """
    fact beach: yes/no
    fact tanks: 0..3
    part 2 lasts 3 turns once beach
      text "Part 2 opens."
    ends early if tanks == 0
      text "It ends."
    """
    assert events(lines) == {
        "Every turn of part 1, end of the turn": (
            "Part 2 opens. It ends. If part 2 begins then, play goes on instead."
        ),
        "Every turn of part 2, end of the turn": "It ends.",
    }
    generated = events(lines.replace('text "It ends."', ""))
    assert [each.count("play goes on") for each in generated.values()] == [1, 0]


STANDING_RULES = """
value near(u: unit): list of mine = [it in every mine where distance(it, u) == 1]
option "Minefield":
  after step:
    create mine
rule "Mines":
  always
  text "Bang."
  after step(u):
    only if near(u) is not empty
    discard(u)
rule "Ditches":
  always
  text "Tanks stop."
  forbid step(_: tank)
"""
BLUE = 'army blue:\n  unit "B" is soldier\n'
RED = 'army red:\n  unit "A" is soldier\n'


@pytest.mark.parametrize(
    ("lines", "more", "names"),
    [
        (RED, "", []),
        (RED + '  option "Minefield"', "", ["Mines"]),
        (RED + "map:\n  place mine", "", ["Mines"]),
        (RED + 'uses rule "Mines"', "", ["Mines"]),
        (RED, 'ability "Sapper":\n  after step:\n    create mine', ["Mines"]),
        (RED, 'card "Trap":\n  after step:\n    create mine', ["Mines"]),
        (RED + '  unit "C" is tank', "", ["Ditches"]),
        (RED + '  unit "C"', "", ["Ditches"]),
        (RED + '  unlisted "Others"', "", ["Ditches"]),
        (RED.replace("red:", "red incomplete:"), "", ["Ditches", "Mines"]),
        ("", "", ["Ditches"]),
    ],
)
def test_a_rule_is_left_off_only_if_it_cannot_apply(lines, more, names):
    found = special(BLUE + lines, STANDING_RULES + more)
    assert [each.partition(":")[0] for each in found] == names


def test_a_rule_shows_its_text_or_else_its_sentences_and_bookkeeping_hides_it():
    rules = """
    rule "Bundle":
      bookkeeping
      text "Never seen."
      uses rule "Night"(3), "Mud"
    rule "Night"(reach: number):
      text "Sight is {reach}."
      forbid step
    rule "Mud":
      forbid step:
        text "Nobody moves."
    """
    assert special('uses rule "Bundle"', rules) == ["Mud: Nobody moves.", "Night: Sight is 3."]


def test_a_line_with_no_sentence_is_a_fold_and_its_author_is_told():
    lines = """
    state seen: list of unit = []
    setup:
      set seen to every unit
      draw 4 cards
    after step(u):
      add u to seen
    at end of turn:
      bookkeeping
      set seen to []
    """
    model = model_of(lines)
    folds = [it.sentence.code for it in Sheet(model, scenario_in(model)).items if it.sentence.code]
    assert folds == ["set seen to every unit", "after step(u):\n  add u to seen"]
    assert "add u to seen" in page(model) and "set seen to []" not in page(model)
    wanted = wanted_sentences(model)
    assert [each.span.text.split("\n")[0] for each in wanted] == ["setup:", "after step(u):"]
    assert re.fullmatch(r'.*1\.hon:\d+:3: note: The sheet of "S" .* Add `text.*', str(wanted[0]))


def test_a_campaigns_game_says_what_it_changes_and_links_to_the_next():
    others = """
    scenario "T":
      sides red, blue
      turns 1
      victory:
        red otherwise
    scenario "U":
      sides red, blue
      turns 1
      input gate: yes/no = no "The gate is open"
      victory:
        red otherwise
    campaign "C":
      play "S"
      play "T"
        text "A win gives nothing but glory."
      play "U" with gate = "S".winner == red
      decided by "U"
    """
    model = model_of("", others)
    assert re.search("game 1 of 3 in C. In U:.*The gate is open.*Red.*Next game: T", page(model))
    assert re.search(
        r'Next game:\S* <a href="[^"]*/t.html">', sheet_body(model, scenario_in(model), "")
    )
    assert "A win gives nothing but glory. Next game: U" in page(model, "T")
    assert "Whoever wins it wins the campaign." in page(model, "U")
    assert "Next game" not in page(model, "U")


PLAIN_SHEET = """pack "P":
  requires "Core"
ability "Tough"(bonus):
  modify defence(self): add bonus
scenario "S":
  sides us, germany
  turns 4
  state fuel: number = 5 "the fuel", at least 0
  map:
    row "A"
    place infantry "Boss" at (3, 3), side germany, suppressed 2, with "Tough"(1)
  army us:
    unit "B" is infantry, reduced yes, with "Tough"(2)
  setup:
    set initiative to germany
  modify movement(u):
    text "Put out the mud marker." at start of setup phase
    subtract 1
  at end of turn:
    subtract 2 from fuel
  fact k: 0..5 = fuel "Kill points"
  victory:
    us if k > 2
    germany otherwise
"""


@pytest.mark.parametrize(
    "words",
    [
        "Put out the mud marker.",
        "Subtract 1 from the movement of a unit.",
        "“the fuel”: 5 at the start, and never less than 0.",
        "“Kill points” is “the fuel”.",
        "suppressed: 2, with Tough (1)",
        "B (reduced)",
        "(bonus: in brackets after its name)",
        "US, unless a step above has changed it.",
    ],
)
def test_a_sheet_leaves_out_nothing_that_play_depends_on(words):
    model = project(PLAIN_SHEET).model
    page = sheet_html(model, model.packs[-1].parts[-1].definition)
    assert words in " ".join(html.unescape(re.sub("<[^>]*>", "", page)).split())


def sheet_on_core(lines):
    body = textwrap.indent(textwrap.dedent(lines), "  ")
    checked = project(
        'pack "Own":\n  requires "Core"\nkind ferry is exit\n'
        f'scenario "S":\n  sides us, germany\n  turns 3\n{body}\n  victory:\n    draw otherwise\n'
        'scenario "Other":\n  sides us, germany\n  turns 3\n  modify exits: add spaces\n'
        "  victory:\n    draw otherwise"
    )
    assert not checked.has_errors, report(checked)
    return Sheet(checked.model, scenario_in(checked.model))


MAP = 'map:\n  row "C1-A"\n'


@pytest.mark.parametrize(
    ("lines", "is_shown"),
    [
        (MAP, False),
        (MAP + '  place piece "Radio" at (1, 1)', False),
        (MAP + "  place exit at (1, 1)", True),
        (MAP + "  place ferry at (1, 1)", True),
        (MAP + "at start of turn 2:\n  create exit at (1, 1)", True),
        (MAP + "modify exits: add (1, 1)", True),
    ],
)
def test_the_rule_for_exits_is_spelt_out_where_there_is_one_and_is_otherwise_left_off(
    lines, is_shown
):
    rules = sheet_on_core(lines).rules
    assert [each.definition.name for each in rules.special] == ["Exits"] * is_shown
    general = [each.name for each in rules.general]
    assert "Movement" in general
    assert "Exits" not in general


def test_an_exit_is_drawn_with_its_side_and_is_not_a_piece_to_place():
    sheet = sheet_on_core(
        MAP + '  place exit "Road" on [(7, 1), (7, 2)], side germany\n  place ferry at (3.5, 3.5)'
    )
    keys = [(each.title, each.notes, each.colour) for each in sheet.legend.pieces]
    assert keys == [("Road", ["exit", "Germany"], 2), ("Ferry", ["any side"], 0)]
    drawn = [(each.area.count("z"), each.arrows.count("z")) for each in sheet.drawing.exits]
    assert drawn == [(2, 3), (4, 0)]
    assert sheet.checklist[0].text == "C1-A."
