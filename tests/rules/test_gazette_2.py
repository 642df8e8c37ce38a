"""The bot plays the two scenarios of Gazette 2.

Every counter, zone and terrain value here is made up: the book shows them only as pictures.
"""

import random
from collections import Counter
from collections.abc import Iterator
from typing import Any

import pytest

import hon_dsl
from hon_dsl.runtime import Game, Rulebook, Seeded

from . import test_bot as bot
from .test_bot import against, area, house, line, terrain, unit

LEADERS = [
    "Percy Hobart",
    "Captain Colin Maud & Winnie",
    "Lt. Lawson",
    "Lt. Durois",
    "Ob Hauser",
    "Oblt. Helfer",
]
TEAMS = ["Leader team", "Fire team", "Fire group", "Recon group", "Bren", "Vickers", "MG 42"]
TANKS = ["Sherman Crab", "Churchill", "Churchill Ark Mk I", "Churchill Crocodile", "Churchill AVRE"]
BRIDGE = terrain(1, 1, 0, for_vehicles="easy", strength=2, ruined_cover=0)

COUNTERS = {
    **bot.COUNTERS,
    **dict.fromkeys(LEADERS, bot.OFFICER | {"abilities": [["Order", 2]]}),
    **dict.fromkeys(['Ernest "Smokey" Smith', "Walter Pipkin", "Sasha"], unit("character", 4, 5)),
    **dict.fromkeys(TEAMS, bot.SQUAD),
    **dict.fromkeys(["Bazooka", "PIAT", "Panzerschreck", "PaK 40"], bot.SQUAD | against(1, 4, 5)),
    **dict.fromkeys(["2 inch Mortar", "3 inch Mortar"], bot.GUN),
    **dict.fromkeys([*TANKS, "Panzer IV"], bot.TANK),
    **dict.fromkeys(
        ["Staghound", "Universal Carrier", "Puma", "Panzer II Luchs"],
        unit("light_vehicle", 5, 7, size=1),
    ),
    "Fitters": unit("infantry", 3, 4, abilities=["Tank Crew", "Mechanic"]),
    "Crocodile trailer": unit("light_vehicle", 0, 6, size=1),
    "Crocodile flame": against(3, 2, 1),
    "Ark bridge": BRIDGE,
    "River bridge": BRIDGE,
    "Medium house": house(3, 2),
}

RIVER_ROWS = (11, 12)


def ground(space: Any) -> str:
    return "impassable" if space.y in RIVER_ROWS else "easy"


SCENARIOS = {
    "Cut Off the Bridges": {
        "values": {
            "bridge_spaces": area(range(16, 17), range(11, 14)),
            "bridge_centre": [16, 12],
            "far_bank": area(range(1, 22), range(1, 11)),
            "water_space": lambda space: space.y in RIVER_ROWS,
            "ground_for_infantry": ground,
            "ground_for_vehicles": ground,
            "flame_spread": [0, 0, 1],
        },
        "unlisted": {
            "Further Bren Platoon units": [line("Fitters")],
            "Replacement for the 10.5 cm LeFH18": [],
        },
    },
    "Red Death!": {
        "values": {"arrow_spaces": [[1, 1], [11, 1], [4, 14]], "arrow_between": "no_arrow"},
    },
}

OWN_ACTIONS = {"Cut Off the Bridges": "play_flak", "Red Death!": "enter"}


def inputs_for(scenario: str) -> dict[str, Any]:
    own = SCENARIOS[scenario]
    deck = [*bot.DECK, "Burst into Action"]
    return {
        **own,
        "counters": COUNTERS,
        "terrain": [],
        "decks": {"england": deck, "germany": deck},
        "values": bot.VALUES | own["values"],
    }


def assert_sound(game: Game) -> None:
    units = game.value("units")
    assert all(each.suppressed >= 0 and each.steps > 0 for each in units)
    # Units may stand on the Ark, and on nothing else.
    covered = [p for each in units if each.name != "Churchill Ark Mk I" for p in each.spaces]
    assert len(covered) == len(set(covered)), "two units share a space"
    assert all(map(game.board.on_map, covered))


def play_out(game: Game, seed: int) -> Counter[str]:
    chance = random.Random(seed)
    played: Counter[str] = Counter()
    while game.result is None:
        legal = game.actions()
        assert legal, f"no legal action in the {game.clock}"
        assert played.total() < bot.MOST_ACTIONS
        name = chance.choice(sorted({action.name for action in legal}))
        game.apply(chance.choice([action for action in legal if action.name == name]))
        played[name] += 1
        assert_sound(game)
    return played


@pytest.fixture(scope="module")
def rules() -> Iterator[Rulebook]:
    with hon_dsl.check(bot.RULES).rulebook() as rulebook:
        yield rulebook


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_a_random_game_ends_and_replays(rules: Rulebook, scenario: str) -> None:
    game = rules.start(scenario, Seeded(1), inputs_for(scenario))
    played = play_out(game, 1)

    assert played["deploy"] and played["move"]
    assert played[OWN_ACTIONS[scenario]]
    replayed = rules.replay(game.record(), Seeded(1))
    assert (replayed.result, replayed.view()) == (game.result, game.view())
