"""The export against its manual."""

import json
import re

import pytest
from support import ROOT, sound

from hon_dsl.website.export import PATH
from hon_dsl.website.project import site_files

MANUAL = (ROOT / "docs" / "export.md").read_text(encoding="utf-8")

FORD = """
card "Flood":
  class "Weather"

card "Fog"

ability "Wader"(depth, bank: side)

option "Rope":
  alias "Cord"
  let reach = 2
  text \"\"\"
    Spans {reach}
    spaces.

    Either:
    - tie it, or
      not
    - throw it
    \"\"\"
  source "Page 1"
  state markers: number = reach + 2
  costs 5

kind scout is unit:
  home: position = nowhere

formation "Patrol" costs 40:
  text "On foot."
  unit "Scouts" x2 is scout, home (2, 1), with "Wader"(2, nobody) x5

box "Shed" for us:
  tile "Picket":
    unit "Sentry"
    slot wide "green"
  option "Flare" x2

input depth_of_ford: number
printed depth_of_ford = 2

kind swimmer is unit:
  input pace: number
  input breath: number

counter "Diver": swimmer, pace 1, breath 2, with "Wader"(1, nobody)
counter "Frogman" for uk: "Diver", breath 5

face "A1":
  terrain "Weir" on (1, 1) to (2, 1)
  wall north of (1, 1) to (2, 1)
  door north of (2, 1)

deck "Skies" for uk:
  card "Fog" x2

scenario "Hill":
  sides us, uk, germany
  team allies: us, uk
  army uk:
    recruit "Flare"
  turns 1
  input wet: yes/no = no "The ford was crossed"
  input guns: number = 0
  input shells: number
  at end of turn:
    if wet and guns > shells: tell "Fire."
  victory:
    us otherwise

campaign "River":
  play "Ford"
  play "Hill" with wet = "Ford".across > 0, guns = 2

campaign "Twice":
  sides us, germany
  state wins(s: side): number = 0, at least 0
  state last: side = nobody
  play "Ford" x2:
    add 1 to wins(winner)
    set last to winner
  victory:
    most wins wins if last is not nobody and remainder(wins(us), 2) == 0
    draw otherwise

scenario "Ford":
  let needed = 2
  sides us, germany
  turns 4
  part 2 lasts 2 turns once across > 0
  map:
    row "A1" turned 90
    zone bank for us on (1, 1) to (2, 1)
    zone reeds
    place terrain "Rock" at (2.5, 3.5), side us
  army us costs 99 incomplete:
    formation "Patrol":
      option "Cord" x3
  setup:
    set aside "Fog"
    remove all "Weather" cards from both decks
    if turn == 1:
      remove "Flood" from us deck
    remove "Fog" from germany deck
    draw 1 card
    remove "Flood" from germany deck
  fact across: 0..4 "Scouts across"
  fact safe: yes/no = if -across / 2 in -1..0 then not (abs(across) < 1) else no
  assume max(across, 1, turn) <= 4
  ends at once if across == 4
  victory:
    us major if across >= needed and safe
    germany otherwise
"""


def documented():
    """The type of each field of each record."""
    sections = re.findall(r"^#+ (\w+)\n(.*?)(?=^#|\Z)", MANUAL, re.M | re.S)
    records = {
        name: dict(re.findall(r"^\| `(\w+)` \| (.+?) \|", body, re.M))
        for name, body in sections
        if "| Field |" in body
    }
    shared = records.pop("Declaration")
    declared = ("Rule", "Formation", "Scenario", "Campaign", "Box", "Deck", "Counter", "Face")
    records["Item"] |= records["ItemReference"]
    return records | {name: shared | records[name] for name in declared}


def is_formula(value):
    operators = re.findall(r"`(\S+)`", " ".join(re.findall(r"^\| (`.+?) \|", OPERATORS, re.M)))
    if isinstance(value, list):
        return value[0] in operators and all(map(is_formula, value[1:]))
    return isinstance(value, int | str) or value.keys() == {"name"}


OPERATORS = MANUAL.partition("| Operator |")[2]
RECORDS = documented()
PLAIN = {
    "text": lambda value: type(value) is str,
    "number": lambda value: type(value) is int,
    "yes/no": lambda value: type(value) is bool,
    "position": lambda value: len(value) == 2 and all(each * 2 % 1 == 0 for each in value),
    "Formula": is_formula,
    "value": lambda value: type(value) is not dict,
    "object of value": lambda value: type(value) is dict,
}


def check(value, type_, seen):
    if type_.endswith(" or null"):
        if value is not None:
            check(value, type_.removesuffix(" or null"), seen)
    elif type_.startswith("list of "):
        assert type(value) is list
        for each in value:
            check(each, type_.removeprefix("list of "), seen)
    elif type_ in PLAIN:
        assert PLAIN[type_](value), (value, type_)
    else:
        assert value.keys() == RECORDS[type_].keys(), type_
        seen.setdefault(type_, []).append(value)
        for field, each in RECORDS[type_].items():
            check(value[field], each, seen)
    return seen


@pytest.fixture(scope="module")
def ford():
    return json.loads(site_files(sound(FORD).model)[f"docs/{PATH}"])


@pytest.fixture(scope="module")
def bundled(bundled_site):
    return json.loads((bundled_site.folder / PATH).read_bytes())


def test_the_fields_are_exactly_those_of_the_manual(ford, bundled):
    assert ford["version"] == 1
    assert check(ford, "Export", {}).keys() == RECORDS.keys()
    unused = {"Team", "Counter", "Face", "Element", "Edge", "TileFace"}
    assert check(bundled, "Export", {}).keys() == RECORDS.keys() - unused


def test_the_cardboard_is_exported(ford):
    frogman = ford["counters"][1]
    assert (frogman["side"], frogman["attributes"]) == ("uk", {"pace": 1, "breath": 5})
    assert [each["arguments"] for each in frogman["bears"]] == [[1, "nobody"]]
    assert ford["packs"][-1]["printed"] == {"depth_of_ford": 2}
    [face] = ford["faces"]
    assert [(it["name"], it["spaces"]) for it in face["terrain"]] == [("Weir", [[1, 1], [2, 1]])]
    assert face["edges"] == [
        {"type": "wall", "between": [[1, 0], [1, 1]]},
        {"type": "door", "between": [[2, 0], [2, 1]]},
    ]


def test_every_reference_and_page_leads_somewhere(bundled, bundled_site):
    declared = [
        it
        for key in ("rules", "formations", "scenarios", "campaigns", "boxes", "decks")
        for it in bundled[key]
    ]
    known = [(it["kind"], it["name"], it["pack"]) for it in declared]
    assert len(set(known)) == len(known)
    assert {tuple(it.values()) for it in check(bundled, "Export", {})["Reference"]} <= set(known)
    for each in (*bundled["packs"], *declared):
        assert (bundled_site.folder / each["page"]).is_file()


def test_the_home_page_links_to_it(bundled_site):
    assert f'href="{PATH}"' in (bundled_site.folder / "index.html").read_text(encoding="utf-8")


def test_the_manuals_program_runs(bundled_site, capsys):
    program = re.search(r"```python\n(.*?)```", MANUAL, re.S)[1]
    exec(program.replace('"site/html/export.json"', repr(str(bundled_site.folder / PATH))), {})
    assert "Belgian Gate {'us': 235, 'germany': 140}\n" in capsys.readouterr().out


def reference(kind, name):
    return {"kind": kind, "name": name, "pack": "Test"}


def test_rules_and_armies(ford):
    rope = next(each for each in ford["rules"] if each["name"] == "Rope")
    assert (rope["aliases"], rope["price"], rope["sources"]) == (["Cord"], 5, ["Page 1"])
    assert rope["text"] == "Spans 2 spaces.\n\nEither:\n- tie it, or not\n- throw it"
    assert (rope["markers"], rope["borne_by"]) == (4, "piece")
    [army] = ford["scenarios"][0]["armies"]
    assert (army["total"], army["stated_total"], army["incomplete"]) == (45, 99, True)
    [tile] = army["lines"]
    assert (tile["type"], tile["formation"]) == ("tile", reference("formation", "Patrol"))
    scouts, cord = tile["lines"]
    assert [(it["copies"], it["markers"]) for it in (tile, scouts, cord)] == [
        (1, None),
        (2, None),
        (1, 3),
    ]
    assert (scouts["kinds"], scouts["attributes"]) == (["scout", "unit", "piece"], {"home": [2, 1]})
    assert scouts["bears"] == [
        {"rule": reference("ability", "Wader"), "arguments": [2, "nobody"], "markers": 5}
    ]
    assert ford["formations"][0]["text"] == "On foot."
    assert (cord["name"], cord["price"], cord["option"]) == ("Cord", 5, reference("option", "Rope"))
    assert ford["formations"][0]["tile"]["lines"] == [scouts]


def test_a_campaign_and_the_inputs_that_it_sets(ford):
    first, second = reference("scenario", "Ford"), reference("scenario", "Hill")
    campaign, twice = ford["campaigns"]
    assert twice["decided_by"] is None and twice["facts"][0]["range"] == [0, None]
    carried = [{"input": "wet", "scenarios": [first]}, {"input": "guns", "scenarios": []}]
    assert campaign["games"] == [
        {"scenario": first, "carried": []},
        {"scenario": second, "carried": carried},
    ]
    assert campaign["decided_by"] == second
    assert ford["scenarios"][1]["inputs"] == [
        {"name": "wet", "label": "The ford was crossed", "required": False, "default": False},
        {"name": "guns", "label": None, "required": False, "default": 0},
        {"name": "shells", "label": None, "required": True, "default": None},
    ]


def test_the_map(ford):
    assert ford["scenarios"][0]["map"] == {
        "rows": [[{"name": "A1", "turned": 90}]],
        "faces": [{"tile": "A1", "face": {"kind": "face", "name": "A1", "pack": "Test"}}],
        "zones": [
            {"name": "bank", "side": "us", "spaces": [[1, 1], [2, 1]]},
            {"name": "reeds", "side": None, "spaces": None},
        ],
        "pieces": [
            {"name": "Rock", "kinds": ["terrain", "piece"], "side": "us", "positions": [[2.5, 3.5]]}
        ],
    }


def test_deck_changes_with_a_condition_or_after_a_draw_are_left_out(ford):
    assert [tuple(each.values()) for each in ford["scenarios"][0]["deck_changes"]] == [
        ("set aside", reference("card", "Fog"), None, ["us", "germany"]),
        ("remove", None, "Weather", ["us", "germany"]),
        ("remove", reference("card", "Fog"), None, ["germany"]),
    ]
    assert ford["scenarios"][0]["has_other_deck_changes"] is True


def test_endings(ford):
    scenario = ford["scenarios"][0]
    assert scenario["parts"] == [
        {"turns": 4, "begins_if": None},
        {"turns": 2, "begins_if": [">", "across", 0]},
    ]
    assert scenario["facts"][1]["formula"] == [
        "if",
        ["between", ["/", ["-", 0, "across"], 2], -1, 0],
        ["not", ["<", ["abs", "across"], 1]],
        False,
    ]
    assert scenario["victory"] == [
        {"winner": "us", "tier": "major", "condition": ["and", [">=", "across", 2], "safe"]},
        {"winner": "germany", "tier": None, "condition": None},
    ]
