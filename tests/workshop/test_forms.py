"""The helpers' edits, each of which changes as little of the text as it can."""

import difflib
import random
import re
import textwrap

import pytest
from support.workshop import Refusal, ask

from hon_dsl import bundled
from hon_dsl.editor.forms import counters, faces
from hon_dsl.editor.forms.editing import EDITS
from hon_dsl.editor.forms.patterns import patterns
from hon_dsl.syntax.scanner import scan
from hon_dsl.workshop.starts import starts

HEADER = 'pack "Mine":\n  requires "Core"\n'
FORD = """\
scenario "The Ford":  # on the title
  sides us, germany
  turns 6  # on the turns

  map:
    # above the row
    row "C1-A", "C2-A" turned 270  # on the row
    zone bank for us on "C1-A", (9, 1) to (9, 7)
    place well: objective "Well" at (3.5, 3.5), side us  # on the well

  army us costs 75:
    tile "Patrol" costs 70:  # on the patrol
      unit "Team" x2, with "Scout"
      option "Grenade"

  setup: draw 4 cards  # on the deal

  at end of supply phase, turn 3:
    tell germany "Dusk falls."

  fact held: yes/no = well.holder == us "The well is held"
  fact lost: 0..2 = 2 - count([named("Team")]) "Units lost"
  assume not (held and lost == 2)
  ends early if lost == 2

  victory:
    us major if held and lost <= 1  # on the major
    germany otherwise
"""
PLACE = {"file": "a.hon", "number": 0}
ROW, ZONE, WELL = "/Map.0/Row.0", "/Map.0/Zone.0", "/Map.0/Placement.0/Piece.0"
PATROL, TEAM, MAJOR = "/Army.0/Entry.0", "/Army.0/Entry.0/Entry.0", "/Victory.0/VictoryLine.0"
TELL = "/Timed.0/Tell.0"


def edited(text, name, address="", /, **values):
    files = {"a.hon": text, "pack.hon": HEADER}
    found = ask("edit", files=files, place=PLACE, name=name, address=address, values=values)
    return found if isinstance(found, Refusal) else found["files"]["a.hon"]


def changes(before, after):
    lines = difflib.unified_diff(before.splitlines(), after.splitlines(), n=0, lineterm="")
    return [each for each in lines if not each.startswith(("@@", "---", "+++"))]


def written(before, after):
    return [each[1:].strip() for each in changes(before, after) if each[0] == "+" and each[1:]]


def view(text):
    return ask("read", files={"a.hon": text, "pack.hon": HEADER}, place=PLACE)["view"]


def proof(text):
    return ask("prove", files={"a.hon": text, "pack.hon": HEADER})


def comments(text):
    return sorted(each.text for each in scan(text) if each.text[0] == "#")


# An edit, the lines that it writes, and the number of lines that it takes out or rewrites.
CASES = [
    ("rename_scenario", "", {"name": 'A "B" \\'}, [r'scenario "A \"B\" \\":  # on the title'], 1),
    ("set_note", "", {"keyword": "text", "text": " Cross  it. "}, ['text "Cross it."'], 0),
    ("set_note", "", {"keyword": "box", "text": "Core box"}, ['box "Core box"'], 0),
    ("set_note", MAJOR, {"keyword": "text", "text": "If so."}, ['text "If so."'], 0),
    ("add_side", "", {"name": "Free French"}, ["sides us, germany, free_french"], 1),
    ("add_side", "", {"name": "101st"}, ["sides us, germany, side_101st"], 1),
    ("set_turns", "", {"turns": 8}, ["turns 8  # on the turns"], 1),
    ("set_initiative", "", {"side": "germany"}, ["initiative germany"], 0),
    ("use_rule", "", {"name": "Deploys first", "arguments": ["us"]}, ['uses rule "Deploys first"(us)'], 0),
    ("set_cards", "", {"cards": 3}, ["setup: draw 3 cards  # on the deal"], 1),
    ("set_cards", "", {"cards": None}, ["# on the deal"], 1),
    ("add_instruction", "", {"side": None, "text": "Go."}, ["setup:", "draw 4 cards  # on the deal", 'tell "Go."'], 1),
    ("set_listener", TELL, {"side": None}, ['tell "Dusk falls."'], 1),
    ("set_string", f"{TELL}/String.0", {"text": "Night."}, ['tell germany "Night."'], 1),
    ("set_moment", "/Timed.0/Moment.0", {"phase": None}, ["at end of turn 3:"], 1),
    ("add_event", "", {"edge": "start of", "phase": "order", "turn": None, "side": "us", "text": "Go."}, ["at start of order phase:", 'tell us "Go."'], 0),
    ("add_tile", ROW, {}, ['row "C1-A", "C2-A" turned 270, "Tile 3"  # on the row'], 1),
    ("add_tile", "", {}, ['row "Tile 3", "Tile 4"'], 0),
    ("set_piece_kind", WELL, {"kind": "secondary_objective"}, ['place well: secondary_objective "Well" at (3.5, 3.5), side us  # on the well'], 1),
    ("add_reinforcements", "", {"side": "us", "name": "B", "turn": 2, "way": "the road."}, ['group "B"', "setup:", "draw 4 cards  # on the deal", 'tell us "Keep the group B off the map until turn 2."', "at start of turn 2:", 'tell us "The group B may enter by the road."'], 1),
    ("rename_entry", f"{PATROL}/Entry.1", {"name": "grenades"}, [], 0),
    ("rename_entry", f"{PATROL}/Entry.1", {"name": "Flare"}, ["army us costs 70:", 'option "Flare"', 'option "Flare"'], 2),
    ("turn_tile", f"{ROW}/MapTile.0", {}, ['row "C1-A" turned 90, "C2-A" turned 270  # on the row'], 1),
    ("turn_tile", f"{ROW}/MapTile.1", {}, ['row "C1-A", "C2-A"  # on the row'], 1),
    ("remove", f"{ROW}/MapTile.1", {}, ['row "C1-A"  # on the row'], 1),
    ("rename_tile", f"{ROW}/MapTile.0", {"name": "D"}, ['row "D", "C2-A" turned 270  # on the row', 'zone bank for us on "D", (9, 1) to (9, 7)'], 2),
    ("add_zone", "", {"corners": [[5, 4], [2, 6]], "side": "germany"}, ["zone germany_zone for germany on (2, 4) to (5, 6)"], 0),
    ("rename_zone", ZONE, {"name": "Café d'Or"}, ['zone café_dor for us on "C1-A", (9, 1) to (9, 7)', 'reads "Café d\'Or"'], 1),
    ("set_zone_side", ZONE, {"side": None}, ['zone bank on "C1-A", (9, 1) to (9, 7)'], 1),
    ("set_area", f"{ZONE}/Rectangle.0", {"corners": [[8, 2], [8, 2]]}, ['zone bank for us on "C1-A", (8, 2)'], 1),
    ("add_area", ZONE, {"corners": [[1, 1], [1, 1]]}, ['zone bank for us on "C1-A", (9, 1) to (9, 7), (1, 1)'], 1),
    ("remove", f"{ZONE}/String.0", {}, ["zone bank for us on (9, 1) to (9, 7)"], 1),
    ("add_piece", "", {"kind": "objective", "at": [2, 2.0]}, ["place objective at (2, 2)"], 0),
    ("move_piece", WELL, {"at": [1.5, 2.5]}, ['place well: objective "Well" at (1.5, 2.5), side us  # on the well'], 1),
    ("rename_piece", WELL, {"name": ""}, ["place well: objective at (3.5, 3.5), side us  # on the well"], 1),
    ("set_piece_side", WELL, {"side": None}, ['place well: objective "Well" at (3.5, 3.5)  # on the well'], 1),
    ("add_entry", "", {"side": "germany", "keyword": "unit", "name": "MG", "copies": 2}, ["army germany:", 'unit "MG" x2'], 0),
    ("add_entry", TEAM, {"side": "us", "keyword": "option", "name": "knife"}, ["army us costs 90:", 'unit "Team" x2, with "Scout":', 'option "Knife"'], 2),
    ("add_entry", PATROL, {"side": "us", "keyword": "option", "name": "Bazooka"}, ['option "Bazooka"', 'option "Bazooka"'], 0),
    ("set_price", PATROL, {"price": None}, ["army us costs 5:", 'tile "Patrol":  # on the patrol'], 2),
    ("set_price", TEAM, {"price": -4}, ["army us costs 71:", 'unit "Team" x2 costs -4, with "Scout"'], 2),
    ("set_price", "/Army.0", {"price": 80}, ["army us costs 80:"], 1),
    ("set_copies", TEAM, {"copies": 1}, ['unit "Team", with "Scout"'], 1),
    ("add_ability", TEAM, {"name": "Ambush"}, ['unit "Team" x2, with "Scout", with "Ambush"'], 1),
    ("remove", f"{TEAM}/AbilityRef.0", {}, ['unit "Team" x2'], 1),
    ("rename_entry", TEAM, {"name": "Squad"}, ['unit "Squad" x2, with "Scout"', 'fact lost: 0..2 = 2 - count([named("Squad")]) "Units lost"'], 2),
    ("add_fact", "", {"label": "The bridge has been blown", "bounds": None}, ['fact bridge_blown: yes/no "The bridge has been blown"'], 0),
    ("add_fact", "", {"label": "Held", "bounds": [-1, 3]}, ['fact held_2: -1..3 "Held"'], 0),
    ("add_fact", "", {"label": "Not", "bounds": None}, ['fact not_2: yes/no "Not"'], 0),
    ("add_fact", "", {"label": "?!", "bounds": None}, ['fact count_2: yes/no "?!"'], 0),
    ("set_label", "/Fact.0", {"label": "Ours"}, ['fact held: yes/no = well.holder == us "Ours"'], 1),
    ("set_number", "/Fact.1/Bounds.0/Number.1", {"value": 3}, ['fact lost: 0..3 = 2 - count([named("Team")]) "Units lost"'], 1),
    ("set_test", MAJOR, {"index": 0, "relation": "no"}, ["us major if not held and lost <= 1  # on the major"], 1),
    ("set_test", MAJOR, {"index": 1, "than": "turn", "plus": 2}, ["us major if held and lost <= turn + 2  # on the major"], 1),
    ("add_test", "/Assume.0", {"fact": "turn"}, ["assume not (held and lost == 2 and turn <= 1)"], 1),
    ("remove_test", MAJOR, {"index": 0}, ["us major if lost <= 1  # on the major"], 1),
    ("set_join", MAJOR, {"join": "or"}, ["us major if held or lost <= 1  # on the major"], 1),
    ("add_assumption", "", {"fact": "lost"}, ["assume not (lost >= 2)"], 0),
    ("add_ending", "", {"fact": "held"}, ["ends early if held"], 0),
    ("set_ending", "/Ends.0", {"keyword": "at once"}, ["ends at once if lost == 2"], 1),
    ("add_result", "", {"winner": "us", "fact": "held"}, ["us if held"], 0),
    ("set_result", MAJOR, {"winner": "draw", "tier": None}, ["draw if held and lost <= 1  # on the major"], 1),
    ("remove", MAJOR, {}, ["# on the major"], 1),
    ("remove", TELL, {}, [], 3),
]  # fmt: skip


@pytest.mark.parametrize(("name", "address", "values", "wanted", "gone"), CASES)
def test_an_edit_writes_just_these_lines(name, address, values, wanted, gone):
    after = edited(FORD, name, address, **values)
    assert not isinstance(after, Refusal), after
    assert written(FORD, after) == wanted
    assert sum(each[0] == "-" for each in changes(FORD, after)) == gone
    assert comments(after) == comments(FORD)


@pytest.mark.parametrize("step", ["\t", "    "])
def test_new_lines_have_the_margins_of_their_file(step):
    def with_that_step(text):
        return re.sub(r"(?m)^(  )+", lambda it: step * (len(it[0]) // 2), text)

    for name, address, values, _, _ in CASES:
        usual = edited(FORD, name, address, **values)
        assert edited(with_that_step(FORD), name, address, **values) == with_that_step(usual)


def test_a_side_is_renamed_wherever_it_is_used():
    after = edited(FORD, "rename_side", "/Sides.0/Word.0", name="Free French")
    assert after == re.sub(r"\bus\b", "free_french", FORD)


def test_a_total_that_was_not_the_sum_is_left_alone():
    before = FORD.replace("army us costs 75", "army us costs 100")
    assert "army us costs 100" in edited(before, "set_price", PATROL, price=60)


@pytest.mark.parametrize(
    ("name", "address", "values", "said"),
    [
        ("remove", "/Fact.1", {}, "still needs that, so change this one first: `assume not"),
        ("remove", "/Map.0/Placement.0", {}, "`fact held: yes/no = well.holder"),
        ("remove", "/Map.0/Zone.7", {}, "no longer there"),
        ("rename_side", "/Sides.0/Word.0", {"name": "Germany"}, "already a side called Germany"),
        ("rename_entry", TEAM, {"name": " "}, "cannot be left blank"),
        ("add_ability", PATROL, {"name": "Ambush"}, "borne by a unit, not a tile"),
        ("set_turns", "", {"turns": 0}, "turn"),
        ("set_turns", "", {"turns": 10**10}, "too large"),
        ("add_result", "", {"winner": "draw", "fact": None}, "otherwise"),
    ],
)
def test_an_edit_that_would_break_the_pack_is_refused(name, address, values, said):
    refusal = edited(FORD, name, address, **values)
    assert isinstance(refusal, Refusal) and said in refusal


@pytest.mark.parametrize(
    "text",
    [
        'He said """no""" and \\"left\\" \\',
        '"',
        "“Curly” «quotes” # and no comment",
        "One.\n\nTwo:\n- this\n- that",
        "word " * 19 + "then - a dash, 1. and more " * 9 + "end",
        "😀 <script>alert(1)</script> {unknown}",
    ],
)
def test_a_briefing_reads_back_as_it_was_typed(text):
    after = edited(FORD, "set_note", keyword="text", text=text)
    assert [each["text"] for each in view(after)["briefing"]] == [text]
    assert edited(after, "set_note", keyword="text", text="") == FORD


def test_a_comment_within_a_condition_outlives_its_rewriting():
    before = FORD.replace("held and lost <= 1", "(held  # within\n        and lost <= 1)")
    assert comments(edited(before, "remove_test", MAJOR, index=0)) == comments(before)


def test_the_forms_work_round_a_mistake_on_another_line():
    before = FORD.replace("ends early if", "ends erly when")
    assert edited(before, "set_turns", turns=7) == before.replace("turns 6", "turns 7")


def usual_answers(pattern, side):
    return {
        each["key"]: side if each.get("is_a_side") else each["default"] or each["example"]
        for each in pattern["questions"]
    }


@pytest.mark.parametrize("key", patterns())
def test_a_pattern_is_proved_on_whatever_it_is_used(key):
    for start in starts():
        if start["group"] in ("Start", "Recipes") and start["title"] != "A campaign":
            text = start["files"]["scenario.hon"]
            after = edited(
                text, "use_pattern", key=key, answers=usual_answers(patterns()[key], "us")
            )
            assert [it for it in proof(after)["problems"] if it["severity"] == "error"] == []
            assert start["group"] == "Recipes" or proof(after)["verdict"] == "proved"


@pytest.mark.parametrize("key", ["objectives", "points"])
def test_a_pattern_takes_any_number_of_sides(key):
    text = edited(FORD, "add_side", name="Resistance")
    after = edited(text, "use_pattern", key=key, answers=usual_answers(patterns()[key], "us"))
    assert "resistance if resistance_" in after or "most score wins" in after
    assert [it["code"] for it in proof(after)["problems"] if "victory" in it["code"]] == []


def test_sudden_death_beats_the_other_sides_lines():
    text = FORD.replace("held and lost <= 1", "held or lost <= 1")
    answers = {"event": "The general is dead", "winner": "germany"}
    assert written(text, edited(text, "use_pattern", key="sudden_death", answers=answers)) == [
        'fact general_dead: yes/no "The general is dead"',
        "ends at once if general_dead",
        "germany total if general_dead",
        "us major if held and not general_dead  # on the major",
        "us major if lost <= 1 and not general_dead",
    ]


def test_a_zone_that_was_never_named_follows_its_side():
    text = edited(FORD, "add_zone", corners=[[1, 1], [1, 1]], side="us")
    after = edited(text, "set_zone_side", "/Map.0/Zone.1", side="germany")
    assert written(text, after) == ["zone germany_zone for germany on (1, 1)"]


def test_a_change_to_a_line_in_the_authors_words_says_to_read_them_again():
    files = {
        "a.hon": edited(FORD, "set_note", MAJOR, keyword="text", text="If so."),
        "pack.hon": HEADER,
    }
    done = ask(
        "edit", files=files, place=PLACE, name="remove_test", address=MAJOR, values={"index": 0}
    )
    assert "still true" in done["remark"]


@pytest.mark.parametrize(
    "table",
    [
        "us if a and b\ngermany if not a",
        "us if a or b\ngermany if not a or not b",
        "us if a and b\ngermany if turn >= 3",
    ],
)
def test_each_cure_of_a_gap_or_a_conflict_ends_it(table):
    lines = "sides us, germany\nturns 3\nfact a: yes/no\nfact b: yes/no\nvictory:\n"
    text = 'scenario "S":\n' + textwrap.indent(lines + textwrap.indent(table, "  "), "  ")
    [problem] = [each for each in proof(text)["problems"] if each["severity"] == "error"]
    assert len(problem["cures"]) >= 2
    for cure in problem["cures"]:
        after = edited(text, cure["name"], cure["address"], **cure["values"])
        assert [each for each in proof(after)["problems"] if each["severity"] == "error"] == []
        assert all(line["tests"] for line in view(after)["victory"] if line["sentence"])


def every_control(shown):
    """Each edit that the page offers for a view, with some value."""
    sides = [each["word"] for each in shown["sides"]]
    corners = [[1, 1], [2, 3]]
    yield "rename_pack", "", {"name": "Other"}
    yield "require", "", {"pack": "US Army Box", "wanted": True}
    yield "rename_scenario", "", {"name": "Other"}
    yield "set_note", "", {"keyword": "text", "text": "Words. " * 30}
    yield "add_side", "", {"name": "Third"}
    yield "set_cards", "", {"cards": 2}
    yield "add_instruction", "", {"side": sides[0], "text": "Long words. " * 20}
    yield "add_tile", "", {}
    yield "add_zone", "", {"corners": corners, "side": sides[0]}
    yield "add_piece", "", {"kind": "objective", "at": [1.5, 1.5]}
    yield "add_fact", "", {"label": "More", "bounds": [0, 2]}
    yield "add_entry", "", {"side": sides[-1], "keyword": "unit", "name": "More"}
    yield "recruit", "", {"side": sides[0], "choice": [*offered(shown["armies"][0]).values()][-1]}
    for key, pattern in patterns().items():
        yield "use_pattern", "", {"key": key, "answers": usual_answers(pattern, sides[0])}
    by_sort = {
        "Word": [("rename_side", {"name": "Blue"}), ("set_argument", {"value": sides[-1]})],
        "String": [("set_string", {"text": "New."}), ("set_string", {"text": ""})],
        "Tell": [("set_listener", {"side": sides[0]})],
        "Moment": [("set_moment", {"turn": 1})],
        "Row": [("add_tile", {})],
        "MapTile": [("turn_tile", {}), ("rename_tile", {"name": "New"})],
        "Zone": [("rename_zone", {"name": "New, zone"}), ("set_zone_side", {"side": sides[0]}), ("add_area", {"corners": corners})],
        "Rectangle": [("set_area", {"corners": corners})],
        "Piece": [("move_piece", {"at": [2, 2]}), ("rename_piece", {"name": "New"}), ("set_piece_side", {"side": sides[0]})],
        "Entry": [("set_copies", {"copies": 2}), ("set_price", {"price": 7}), ("set_price", {"price": None}), ("rename_entry", {"name": "New"}), ("add_entry", {"side": sides[0], "keyword": "unit", "name": "New"})],
        "Fact": [("set_label", {"label": "New"})],
    }  # fmt: skip
    for part in parts_of(shown):
        for address in filter(None, (part["id"], part.get("piece"))):
            sort = address.rpartition("/")[2].partition(".")[0]
            is_an_area, is_a_side = "corners" in part, "word" in part and sort == "Word"
            for name, values in by_sort.get("Rectangle" if is_an_area else sort, ()):
                if sort != "Word" or is_a_side == (name == "rename_side"):
                    yield name, address, values
            if sort in ("MapTile", "Zone", "Placement", "Entry", "Fact", "Timed", "Tell", "Ends", "Assume", "VictoryLine", "Example", "Reference", "AbilityRef"):  # fmt: skip
                yield "remove", address, {}
        if part.get("tests"):
            yield "add_test", part["id"], {"fact": "turn"}
            yield "set_test", part["id"], {"index": 0, "fact": "turn"}
            yield "set_join", part["id"], {"join": "or"}


def parts_of(data):
    if isinstance(data, dict):
        yield from [data] if data.get("id") else []
        data = list(data.values())
    for each in data if isinstance(data, list) else ():
        yield from parts_of(each)


@pytest.mark.parametrize("start", starts(), ids=lambda it: it["title"])
def test_no_run_of_edits_breaks_a_scenario_or_loses_a_comment(start):
    chance, files, made = random.Random(start["title"]), start["files"], 0
    place = {"file": "scenario.hon", "number": 0}
    for _ in range(12):
        controls = list(every_control(ask("read", files=files, place=place)["view"]))
        name = chance.choice(sorted({each[0] for each in controls}))
        _, address, values = chance.choice([each for each in controls if each[0] == name])
        after = ask("edit", files=files, place=place, name=name, address=address, values=values)
        if isinstance(after, Refusal):
            # A refusal is about the game. One about syntax would mean that the edit is at fault.
            assert not re.search("[Ee]xpected|indent|colon|quote", after), (name, address, after)
            continue
        assert comments(after["files"]["scenario.hon"]) == comments(files["scenario.hon"])
        files, made = after["files"], made + 1
        assert ask("sheet", files=files, place=place), (name, address)
    assert made >= 6


def test_every_edit_is_tried_here():
    controls = every_control(view(edited(FORD, "use_rule", name="Deploys first", arguments=["us"])))
    elsewhere = {"give_way", *(each.__name__ for each in (*faces.EDITS, *counters.EDITS))}
    assert {each[0] for each in (*CASES, *controls)} | elsewhere == set(EDITS)


def sample(name):
    return (bundled.SAMPLES / f"{name}.hon").read_text(encoding="utf-8")


def view_of(text):
    return ask("read", files={"a.hon": text, "pack.hon": HEADER}, place=PLACE)["view"]


def test_the_forms_show_what_is_said_once_for_every_side():
    view = view_of(sample("three-farms"))
    assert [(it["label"], it["is_for_each_side"]) for it in view["facts"]] == [("Units lost", True)]
    assert [it["word"] for it in view["tested"]][:2] == ["vp(us)", "vp(uk)"]
    assert [it["winner"] for it in view["victory"]] == [None, None, "draw"]
    assert "at least 5 more “Victory points”" in view["victory"][0]["sentence"]


def test_the_forms_edit_a_test_of_a_name_or_of_a_sides_score():
    text = sample("the-ford")
    after = edited(text, "set_test", "/Victory.0/VictoryLine.1", index=0, than="blown")
    assert written(text, after) == ["draw if bridge == blown"]
    text = sample("three-farms")
    after = edited(text, "add_ending", fact="vp(uk)")
    assert "ends early if vp(uk) >= 1" in written(text, after)


def test_one_way_to_score_replaces_another_whole():
    answers = usual_answers(patterns()["running_score"], "us")
    once = edited(FORD, "use_pattern", key="running_score", answers=answers)
    twice = edited(once, "use_pattern", key="running_score", answers=answers)
    assert once.count("state vp") == twice.count("state vp") == twice.count("at end of turn") == 1


def test_a_renamed_side_keeps_its_score_and_its_team():
    farms = edited(sample("three-farms"), "rename_side", "/Sides.0/Word.1", name="Canada")
    assert "vp(canada) == 0" in farms and "uk" not in farms
    ford = edited(sample("the-ford"), "rename_side", "/Sides.0/Word.1", name="Canada")
    assert "team allies: us, canada" in ford


def offered(holder):
    return {label: key for group in holder["offers"] for key, label in group["choices"]}


def test_an_army_is_recruited_from_what_fits_and_the_pack_requires_what_that_needs():
    files = {"a.hon": FORD, "pack.hon": HEADER}

    def army():
        return ask("read", files=files, place=PLACE)["view"]["armies"][0]

    def recruit(holder, start, address):
        key = next(key for label, key in offered(holder).items() if label.startswith(start))
        values = {"side": "us", "choice": key}
        done = ask("edit", files=files, place=PLACE, name="recruit", address=address, values=values)
        files.update(done["files"])

    assert not any("Panzer" in label for label in offered(army()))
    recruit(army(), "High Command", "")
    tile = "/Army.0/Entry.1"
    assert "Smoke ×3: 10 points" in offered(army()["entries"][1])
    assert not any(it.startswith("Bazooka Squad") for it in offered(army()["entries"][1]))
    for start in ("Smoke", "Directive ×1"):
        recruit(army()["entries"][1], start, tile)
    left = offered(army()["entries"][1])
    assert "Directive ×3: 40 points" in left
    assert "Directive ×1: 15 points" not in left
    recruit(army(), "Rifle Platoon (4th Inf. Div. 22nd", "")
    assert written(FORD, files["a.hon"]) == [
        "army us costs 110:",
        'recruit "High Command":',
        'recruit "Smoke" x3',
        'recruit "Directive" x1',
        'recruit "Rifle Platoon" from "22nd"',
    ]
    assert files["pack.hon"].endswith('requires "Core", "Catalogue", "US Army Box"\n')
    values = {"price": 70}
    done = ask(
        "edit", files=files, place=PLACE, name="set_price", address="/Army.0/Entry.2", values=values
    )
    assert 'recruit "Rifle Platoon" from "22nd" costs 70' in done["files"]["a.hon"]
