"""A bot that picks among the legal actions plays each scenario to its end.

Every counter, zone and terrain value here is made up: the books show them only as pictures.
"""

import random
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

import hon_dsl
from hon_dsl.runtime import Game, Rulebook, Seeded

RULES = Path(__file__).parents[2] / "rules"
MOST_ACTIONS = 5_000


def against(infantry: int, light: int, heavy: int | None) -> dict[str, int | None]:
    return {
        "against_infantry": infantry,
        "against_light_vehicles": light,
        "against_heavy_vehicles": heavy,
    }


def unit(kind: str, movement: int, defence: int, **printed: Any) -> dict[str, Any]:
    basics = {"kind": kind, "steps": 1, "printed_movement": movement, "printed_defence": defence}
    return {**basics, **against(2, 1, None), **printed}


def terrain(width: int, height: int, cover: int, **printed: Any) -> dict[str, Any]:
    going = {"for_infantry": "easy", "for_vehicles": "impassable"}
    return {"width": width, "height": height, "cover": cover, **going, **printed}


def house(width: int, height: int) -> dict[str, Any]:
    return terrain(width, height, 2, strength=3, ruined_cover=1)


def area(columns: range, rows: range) -> list[list[int]]:
    return [[column, row] for row in rows for column in columns]


def line(name: str, copies: int = 1) -> dict[str, Any]:
    return {"unit": name, "copies": copies}


SQUAD = unit("infantry", 3, 4, steps=2, abilities=["Assault"])
OFFICER = unit("character", 4, 5, abilities=[["Order", 3]])
GUN = unit("infantry", 0, 4, abilities=[["Indirect Fire", 1, 2], ["Destruction", 2]])
TANK = unit("heavy_vehicle", 4, 9, size=2, side_armour=7, abilities=[["Destruction", 2]])
TANK |= against(2, 4, 5)

COUNTERS = {
    **dict.fromkeys(["Squad", "Fire Team", "Support Team", ".30 Cal", "Minesweepers"], SQUAD),
    **dict.fromkeys(["Officer", "CDT John Marvin", "Lt. Parks", "Major Hans Gruber"], OFFICER),
    "Brigadier E.H. Goulburn": OFFICER,
    **dict.fromkeys(["10.5 cm LeFH18", "75mm Pack Howitzer M8"], GUN),
    **dict.fromkeys(["Sherman M4", "Sherman Firefly"], TANK),
    "M5 Stuart": TANK | {"size": 4},
    "Greyhound": unit("light_vehicle", 5, 7, size=1, abilities=["Assault"]),
    "Grenade": {"radius": 1, **against(3, 2, None)},
    "Artillery support": {"radius": 1, **against(3, 3, 2)},
    "Panzerfaust": against(1, 5, 6),
    "Smoke": {"radius": 1},
    "Thicket": terrain(1, 1, 1, for_infantry="difficult"),
    "Pond": terrain(1, 2, 0, for_infantry="impassable"),
    "Defensive position": terrain(1, 1, 2),
    "Long defensive position": terrain(1, 2, 2),
    "Small house": house(2, 2),
    "Medium house": house(2, 3),
    "Large house": house(3, 3),
    "North bunker": terrain(2, 1, 4),
    "Centre bunker": terrain(1, 1, 4),
    "South bunker": terrain(1, 1, 4),
    "Small landing craft": terrain(1, 1, 0, for_vehicles="easy"),
    "Large landing craft": terrain(2, 1, 0, for_vehicles="easy"),
}

VALUES = {
    "ground_for_infantry": "easy",
    "ground_for_vehicles": "easy",
    "ground_cover": 0,
    "wall_between": False,
    "line_of_sight": "clear",
    "obscurement": 1,
    "anti_personnel_against_infantry": 2,
    "anti_personnel_against_vehicles": 0,
    "anti_tank_against_vehicles": 3,
}

DECK = ["Courage", "Confusion", "Fall Back", "Ram", "Repairs", "Surprise", "Nebelwerfer"] * 2

SCENARIOS = {
    "Watch Your Step!": {
        "decks": {"us": DECK, "germany": DECK},
        "values": {
            "american_zone": area(range(6, 12), range(2, 6)),
            "german_zone": area(range(2, 9), range(10, 13)),
        },
        "unlisted": {
            ".30 Cal Squad units": [line("Squad")],
            "Panzergrenadiere units": [line("Officer"), line("Squad", 2)],
            "Panzerschreck Group units": [line("Squad")],
        },
    },
    "Juno Beach": {
        "decks": {"commonwealth": DECK, "germany": DECK},
        "values": {
            "zone_a": area(range(9, 12), range(5, 12)),
            "zone_b": area(range(15, 18), range(6, 10)),
            "zone_c": area(range(24, 27), range(8, 12)),
            "landing_area": area(range(8, 12), range(12, 15)),
            "landings_per_turn": 3,
            "second_bonus_position": [14.5, 5.5],
        },
        "unlisted": {
            "Yeomanry units": [],
            "Suffolk Regiment units": [line("Officer"), line("Squad")],
            "Bren Platoon units": [line("Squad")],
            "Support units": [],
            "Chaudière units": [line("Squad")],
            "Mortar Platoon units": [],
            "Mechanized units": [line("Greyhound")],
            "The rest of the Commonwealth army": [],
            "German group A": [line("Officer"), line("Squad", 2)],
            "German group B": [line("Squad", 2)],
            "German group C": [line("Officer"), line("Squad")],
        },
    },
}


def inputs_for(scenario: str) -> dict[str, Any]:
    own = SCENARIOS[scenario]
    return {**own, "counters": COUNTERS, "terrain": [], "values": VALUES | own["values"]}


def assert_sound(game: Game) -> None:
    units = game.value("units")
    assert all(each.suppressed >= 0 and each.steps > 0 for each in units)
    covered = [space for each in units for space in each.spaces]
    assert len(covered) == len(set(covered)), "two units share a space"
    assert all(map(game.board.on_map, covered))


def play(rules: Rulebook, scenario: str, seed: int) -> tuple[Game, Counter[str]]:
    game = rules.start(scenario, Seeded(seed), inputs_for(scenario))
    chance = random.Random(seed)
    played: Counter[str] = Counter()
    while game.result is None:
        legal = game.actions()
        assert legal, f"no legal action in the {game.clock}"
        assert played.total() < MOST_ACTIONS
        # By name first, or the hundreds of routes and aiming points would crowd out the rest.
        name = chance.choice(sorted({action.name for action in legal}))
        game.apply(chance.choice([action for action in legal if action.name == name]))
        played[name] += 1
        assert_sound(game)
    return game, played


@pytest.fixture(scope="module")
def rules() -> Iterator[Rulebook]:
    with hon_dsl.check(RULES).rulebook() as rulebook:
        yield rulebook


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize("scenario", SCENARIOS)
def test_a_random_game_ends_and_replays(rules: Rulebook, scenario: str, seed: int) -> None:
    game, played = play(rules, scenario, seed)

    assert played["deploy"] and played["move"]
    replayed = rules.replay(game.record(), Seeded(seed))
    assert (replayed.result, replayed.view()) == (game.result, game.view())
