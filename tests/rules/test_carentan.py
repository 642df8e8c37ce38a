"""The bot plays the Carentan campaign, and so each of its six scenarios.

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
from .test_bot import against, area, line, terrain, unit

SHELL = {"radius": 1, **against(3, 3, 2), "abilities": [["Destruction", 2]]}
JEEP = unit("light_vehicle", 5, 7, size=1)
HERO = unit("character", 4, 5, abilities=["Assault"])
ANTI_TANK = unit("infantry", 2, 4, abilities=[["Destruction", 3]]) | against(1, 4, 5)


def squad(*abilities: Any) -> dict[str, Any]:
    return bot.SQUAD | {"abilities": ["Assault", *abilities]}


OFFICERS = [
    "1st Lt. Fred O. Brennan",
    "1st Lt. Norman McVicar",
    '1st Lt. John J. "Red Dog" Dolan',
    "Lt. R. Winters",
    "Oberleutnant Hans Bickel",
    "Hauptmann N. Thebes",
    "Hauptmann Rolf Mager",
    "Major Friedrich August Freiherr von der Heydte",
]
HEROES = [
    "Clint",
    'Arthur "Dutch" Schultz',
    "The Rock",
    'William "Wild Bill" Guarnere',
    "Ludwig",
    "Helmut",
    "Emil Preischkat",
]
GUNS = ["Bazooka", "Panzerschreck", "Püppchen", "PaK 40", "10.5 cm Leichtgeschütz 42"]

COUNTERS = {
    **bot.COUNTERS,
    **dict.fromkeys(OFFICERS, bot.OFFICER),
    **dict.fromkeys(HEROES, HERO),
    **dict.fromkeys(GUNS, ANTI_TANK),
    **dict.fromkeys(["BAR Team", "Fire Group", "MG42", "MG42 HMG"], squad()),
    **dict.fromkeys(["Scharfschützen", "Flak 38 Quad"], squad()),
    **dict.fromkeys(["Recon Team", "Recon Group"], squad("Urban Combatant")),
    **dict.fromkeys(["Assault Group", "Sturmfeuer"], squad("Charge")),
    **dict.fromkeys(["Willys .50 Cal", "SdKfz 10/5"], JEEP),
    **dict.fromkeys(["Oddball", "StuG IV", "StuG H 42 G"], bot.TANK),
    **dict.fromkeys(["88 mm Flak 18", "M101 Howitzer", "Nebelwerfer", "Rifle Grenade"], SHELL),
    "Lt. Col. Robert G. Cole": HERO | {"abilities": ["Assault", "Heroic Charge", ["Order", 1]]},
    "Osttruppen": squad("Fragile"),
    "8cm Granatwerfer": bot.GUN,
    "Belgian Gate": terrain(1, 1, 0, for_vehicles="easy", strength=2, ruined_cover=0),
    "Wide pond": terrain(2, 1, 0, for_infantry="impassable"),
    "Wide defensive position": terrain(2, 1, 2),
}

VALUES = {
    **bot.VALUES,
    "room_number": 1,
    "arrow_between": "no_arrow",
    "rifle_grenade_scatter": 1,
}

OWN_VALUES: dict[str, dict[str, Any]] = {
    "Belgian Gate": {"red_triangles": area(range(10, 13), range(6, 7))},
    "Purple Heart Lane": {
        "zone_a": area(range(9, 14), range(13, 15)),
        "zone_b": area(range(16, 20), range(9, 11)),
        "flak_patterns": 1,
        "flak_scatter": 2,
    },
    "Cole's Charge": {"nebelwerfer_scatter": 2},
    "Truce": {
        "zone_a": area(range(8, 16), range(11, 15)),
        "zone_b": area(range(1, 3), range(8, 12)),
        "howitzer_scatter": 2,
    },
    "Canal de Vire-et-Taute": {},
    "Final Assault": {},
}

SQUADS = [
    "Engineers Squad",
    "Paratroopers",
    "Pathfinders Squad (60)",
    "Pathfinders Squad (80)",
    "Bazooka Squad",
    "Heroic Platoon",
    "2nd Platoon",
    "3rd Platoon",
]
UNLISTED = {
    **{f"{name} units": [line("Squad")] for name in SQUADS},
    "Willys .50 Cal units": [line("Willys .50 Cal")],
    "Replacement for the 506th, if any": [],
}

DECK = [*bot.DECK, "Burst into Action"]


def inputs_for(scenario: str) -> dict[str, Any]:
    return {
        "counters": COUNTERS,
        "terrain": [],
        "decks": {"us": DECK, "germany": DECK},
        "values": VALUES | OWN_VALUES[scenario],
        "unlisted": UNLISTED,
    }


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
        bot.assert_sound(game)
    return played


@pytest.fixture(scope="module")
def rules() -> Iterator[Rulebook]:
    with hon_dsl.check(bot.RULES).rulebook() as rulebook:
        yield rulebook


def test_a_random_campaign_ends_and_each_game_replays(rules: Rulebook) -> None:
    campaign = rules.campaign("Carentan Campaign")
    for scenario in OWN_VALUES:
        assert campaign.next_scenario == scenario
        game = campaign.start_next(Seeded(1), inputs_for(scenario))
        played = play_out(game, 1)
        campaign.finish(game)

        assert played["deploy"] and played["move"]
        replayed = rules.replay(game.record(), Seeded(1))
        assert (replayed.result, replayed.view()) == (game.result, game.view())

    assert campaign.result == game.result
