import json
from pathlib import Path

import pytest
from support import ROOT
from support.files import TYPO, hon, save
from support.mirrored import text

import hon_dsl
from hon_dsl.runtime import HonError, Seeded

FORD = """\
scenario "The Ford":
  sides us, germany
  turns 2
  map:
    row "C1-A", "C2-A"
    zone bank for us
    place ford: objective "The ford" at (7.5, 3.5)
  army us:
    unit "Rifle Section" x2
  army germany:
    unit "Guard Section" x2
  fact held: yes/no = ford.holder == us
  victory:
    us if held
    germany otherwise
"""
ON_CORE = 'pack "Own":\n  requires "Core"\n'
BY_ITSELF = """\
pack "Own"
scenario "Tug":
  sides us, germany
  turns 3
  state rope: number = 0
  state pulls: list of side = []
  action pull(s: side in sides - pulls) in activation phase by s:
    add s to pulls until end of turn
    add (if s == us then 2 else -1) to rope
  victory:
    us if rope > 0
    germany otherwise
"""


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def played(*arguments, status=0):
    done = hon("playtest", "--format", "json", *arguments)
    assert done.exit_code == status, done.output
    return json.loads(done.stdout)


def test_the_only_scenario_is_played_on_stand_ins_that_are_listed():
    save({"a.hon": ON_CORE + FORD})

    report = played("--games", 3)

    assert report["games"] == sum(each["games"] for each in report["results"]) == 3
    assert all(each.keys() == {"winner", "tier", "games"} for each in report["results"])
    assert report["actions"] > 3 * 10
    assert report["faults"] == [] and report["balance"] is None
    assert {(each["kind"], each["name"]) for each in report["stand_ins"]} == {
        ("counter", "Rifle Section"),
        ("counter", "Guard Section"),
        ("terrain", "C1-A"),
        ("terrain", "C2-A"),
        ("zone", "bank"),
        ("zone", "where Germany deploys"),
    }
    assert list(Path().iterdir()) == [Path("a.hon")]


def test_one_seed_gives_one_report_and_another_gives_other_games():
    save({"a.hon": ON_CORE + FORD})

    first, again, other = (played("--games", 4, "--seed", it) for it in (7, 7, 8))

    assert first == again
    assert first["actions"] != other["actions"]


def test_the_sample_needs_no_stand_in():
    sample = ROOT / "docs/samples/training-ground.hon"

    assert played("--path", sample, "--games", 1)["stand_ins"] == []


def test_a_tile_without_a_face_leaves_the_other_faces_as_they_are():
    save({"a.hon": text("hold").replace('"Field" turned 180', '"C2-A"')})

    assert played("--games", 1)["stand_ins"] == [
        {"kind": "terrain", "name": "C2-A", "used": "open ground"}
    ]


def test_a_pack_that_is_not_on_core_is_played_by_its_own_actions():
    save({"a.hon": BY_ITSELF})

    report = played("--games", 20)

    assert report["results"] == [{"winner": "us", "tier": None, "games": 20}]
    assert report["balance"].startswith("One side nearly always wins")


def test_a_fact_that_only_players_know_rules_out_a_verdict():
    save({"a.hon": BY_ITSELF.replace("us if rope > 0", "us if won") + "  fact won: yes/no\n"})

    said = hon("playtest", "--games", 30).stdout

    assert "No verdict, since facts that only players can report were answered at random." in said


@pytest.mark.parametrize("ending", ["ends early", "ends at once"])
def test_reports_at_random_let_most_games_run_and_are_of_a_likely_size(ending):
    facts = f"  fact alive: yes/no\n  fact loot: number\n  {ending} if not alive or loot > 50\n"
    save({"a.hon": BY_ITSELF.replace("rope > 0", "alive and loot > 2") + facts})

    [games] = played("--games", 40)["scenarios"]

    assert sum(it["games"] for it in games["endings"] if it["turn"] == 3) > 25
    assert all(0 <= each["value"] <= 200 for each in games["facts"]["loot"])


def test_a_fault_has_its_line_and_a_saved_game_that_shows_it():
    failing = "  at start of supply phase, turn 2:\n    add item([1], turn) to rope\n"
    save({"a.hon": BY_ITSELF + failing})

    [fault] = played("--games", 2, status=1)["faults"]

    assert (fault["file"], fault["line"], fault["games"]) == ("a.hon", 14, 2)
    assert "has no item 2" in fault["message"]
    with hon_dsl.check("a.hon").rulebook() as rules:
        game = rules.replay(json.loads(Path(fault["saved_game"]).read_text()), Seeded())
        with pytest.raises(HonError, match="has no item 2"):
            game.apply(game.action(fault["step"]["action"]))


def test_the_warnings_of_the_check_are_shown_too():
    save({"a.hon": text("hold").replace('unit "Officer"', 'unit "Oficer"')})

    done = hon("playtest", "--games", 1, "--format", "json")

    assert "warning[misspelt-cardboard]" in done.stderr
    assert json.loads(done.stdout)["games"] == 1


def test_a_file_that_is_given_as_the_scenario_gets_a_hint():
    save({"a.hon": BY_ITSELF})

    done = hon("playtest", "a.hon")

    assert done.exit_code == 2 and "`--path a.hon`" in done.stderr


def test_a_saved_game_never_replaces_another_file():
    def saved(turn):
        failing = f"  at start of supply phase, turn {turn}:\n    add item([1], 5) to rope\n"
        save({"a.hon": BY_ITSELF + failing})
        return played("--games", 1, status=1)["faults"][0]["saved_game"]

    first, second = saved(1), saved(2)
    assert first != second and Path(first).exists()
    assert saved(1) == first

    Path(first).write_text("My notes.")
    assert saved(1) is None
    assert Path(first).read_text() == "My notes."


def test_a_fact_outside_its_range_makes_the_status_1():
    save({"a.hon": text("exit").replace("0..8", "0..1")})

    done = hon("playtest", "--games", 1)

    assert done.exit_code == 1
    assert "but has to be" in done.stdout and "hon-faults" in done.stdout


def test_a_scenario_that_the_packs_lack_is_looked_for_in_the_bundled_ones():
    save({"a.hon": BY_ITSELF})

    assert played("radio londres", "--games", 1)["scenario"] == "Radio Londres"


@pytest.mark.parametrize(
    ("files", "arguments", "status", "said"),
    [
        ({"a.hon": BY_ITSELF}, ["Tugg"], 2, "Tug"),
        ({"a.hon": 'pack "Own"\n'}, [], 2, "There is no scenario here to play."),
        ({"a.hon": ON_CORE + FORD + FORD.replace("Ford", "Mill")}, [], 2, "Say which to play"),
        ({"a.hon": BY_ITSELF + TYPO}, [], 1, "Nothing was played."),
        ({"a.hon": BY_ITSELF}, ["--games", 0], 2, "--games"),
    ],
)
def test_what_cannot_be_played_is_refused(files, arguments, status, said):
    save(files)

    done = hon("playtest", *arguments)

    assert done.exit_code == status
    assert said in done.output
