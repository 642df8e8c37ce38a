import pytest
from support.files import hon, save
from support.unions import classes_in

from hon_dsl import bundled
from hon_dsl.authoring.describing import described
from hon_dsl.authoring.lookup import all_names, called
from hon_dsl.compilation import Compilation
from hon_dsl.syntax import ast

PACK = """\
pack "Test":
  version "2"

kind boat is piece:
  oars: number = 2 "the oars that it has left"

value speed(b: boat): number = b.oars + 1

card "Flood"

ability "Rower":
  alias "Oarsman"
  borne by boat
  let bonus = 1
  text "Rows {bonus} faster,\x1b[31m which is a great help on a river that is as wide as this."
  erratum "The book says two."
  modify speed(self):
    add bonus

formation "Boat Party" costs 20:
  unit "Crew" x2

rule "The Ford"

scenario "The Ford":
  sides us, germany
  turns 4
  map:
    row "A", "B" turned 90
    zone bank for us on "A"
  army us:
    formation "Boat Party"
  setup:
    remove "Flood" from both decks
    draw 4 cards
  fact crossed: 0..2 "Counters across"
  victory:
    us if crossed == 2
    draw otherwise
"""


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "51")
    save({"a.hon": PACK})


def test_each_sort_of_name(snapshot):
    names = ("oarsman", "THE FORD", "boat-party", "Flood", "speed", "oars", "Test", "distance")
    shown = "\n=====\n".join(hon("show", each).stdout for each in names)
    assert max(map(len, shown.split("\n"))) <= 50
    assert "\x1b" not in shown
    assert shown == snapshot


def test_a_kind_names_the_kinds_of_it():
    assert "Kinds of it\n  - boat\n" in hon("show", "piece").stdout


def test_a_name_needs_no_quotes():
    assert hon("show", "boat", "party").stdout.startswith("Boat Party\nFormation from Test\n")


def test_a_slip_gets_a_guess():
    run = hon("show", "Rowwer", "--path", ".")
    assert (run.exit_code, run.stderr) == (2, 'Nothing is called "Rowwer". Did you mean "Rower"?\n')


def test_a_bundled_rule_is_found_from_any_pack():
    run = hon("show", "camo")
    assert run.stdout.startswith("Camo\n")
    assert "yours does not require" in run.stderr


def test_an_input_is_shown_with_the_value_that_a_pack_prints():
    text = 'pack "Club":\n  requires "Core"\nprinted rifle_grenade_scatter = 2\n'
    save({"a.hon": text})
    shown = hon("show", "rifle_grenade_scatter").stdout
    assert shown.partition("Its printed value")[2].split()[:3] == ["-", "Club:", "2"]


def test_everything_that_is_bundled_can_be_shown():
    model = Compilation.of().model
    for name in {each.name for each in model.definitions}:
        assert called(model, name)
    subjects = [*model.definitions, *model.packs]
    subjects += (it for pack in model.packs for it in (*pack.vocabulary, *pack.formations))
    assert {described(model, each).name for each in subjects} <= set(all_names(model))


def test_a_scenario_shows_what_is_worked_out_and_assumed_but_no_missing_price():
    facts = '0..2 = count(every boat) "Counters across"\n  assume crossed <= turn'
    save({"a.hon": PACK.replace(" costs 20", "").replace('0..2 "Counters across"', facts)})
    shown = " ".join(hon("show", "The Ford").stdout.split())
    assert "Army: US - Boat Party" in shown
    assert "“boat” in play" in shown.partition("Facts, for")[2]
    assert "At all times" in shown


def test_every_line_of_a_scenario_has_a_section():
    titles = {
        **dict.fromkeys([ast.Sides, ast.Team, ast.Turns, ast.Initiative], "The game"),
        **dict.fromkeys([ast.Part, ast.Ends], "During the game"),
        **dict.fromkeys([ast.Fact, ast.Assume, ast.Report], "Facts"),
        ast.SideDeck: "Set-up",
        ast.Map: "Map",
        ast.Army: "Army",
        ast.Victory: "Victory",
    }
    assert set(titles) == classes_in(ast.ScenarioLine)
    models = [Compilation.of().model, Compilation.of(bundled.SAMPLES).model]
    for sort, title in titles.items():
        found = (
            (it, each) for it in models for each in it.definitions if ast.only(sort, each.body)
        )
        model, scenario = next(found)
        assert any(each.title.startswith(title) for each in described(model, scenario).sections)


def test_a_box_an_item_and_a_deck_are_shown_and_a_rule_wins_over_the_items_of_its_name():
    def shown(name):
        return " ".join(hon("show", name).stdout.split())

    assert "US Rangers (5th Ranger Battalion): tile, 80 points" in shown("US Rangers")
    assert "Tile in US Army Box, US, 55 points" in shown("Weapon Platoon")
    assert "have not been checked against the pieces" in shown("Weapon Platoon")
    assert "Burst into Action x4" in shown("German deck")
    assert "Option in" not in shown("Grenade")


def test_the_cardboard_is_listed_and_shown(tmp_path):
    pack = str(tmp_path / "club")
    hon("new", pack, "--from", "training-ground")
    (tmp_path / "club" / "more.hon").write_text(
        'counter "Sergeant" for us: "Invented Officer", steps 2\nprinted flak_scatter = 2\n'
    )
    listed = [each.split(maxsplit=1) for each in hon("list", pack).stdout.splitlines()]
    for line in (["counter", "Sergeant"], ["face", "Invented Farm"], ["printed", "flak_scatter"]):
        assert line in listed
    for name, parts in {
        "Sergeant": ["character for US", "Steps: 2", "Printed movement: 4", "Order (3)"],
        "Invented Farm": ["Farmhouse; (3, 3) to (5, 4)", "Door: south of (4, 4)"],
        "Building": ["Kind from Core", "Strength: 3"],
        "Club": ["Flak scatter: 2", "Face: Invented Farm"],
        "Training Ground": ["Door between: (4, 4) and (4, 5)"],
        "Invented Sqad": ['Did you mean "Invented Squad"?'],
    }.items():
        shown = hon("show", name, "--path", pack).output
        assert [each for each in parts if each not in shown] == []
