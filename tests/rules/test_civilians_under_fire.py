"""The bot plays the three scenarios of Civilians Under Fire.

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

CAR = unit("light_vehicle", 5, 7, size=1)


def squad(*abilities: Any) -> dict[str, Any]:
    return bot.SQUAD | {"abilities": ["Assault", *abilities]}


def villager(*abilities: Any) -> dict[str, Any]:
    return unit("infantry", 3, 3, civilian=True, abilities=["Stacking", *abilities])


COUNTERS = {
    **bot.COUNTERS,
    **dict.fromkeys(["Sandy", "Ob Hauser", "Ilda"], bot.OFFICER),
    **dict.fromkeys(["FFI", "FFI Support", "Fire Group", "Recon Group"], squad()),
    **dict.fromkeys(["MG42", "FFI MG42"], squad("Tripod", "Suppression (5+)")),
    **dict.fromkeys(["CIVILIANS", "Hostage", "Toto", "Papy", "Baker", "Postman"], villager()),
    **dict.fromkeys(["Zündapp", "Ilda's car", "FFI Citroen T23"], CAR),
    "Bernard Ferrand": unit("character", 3, 5, abilities=["Faith", "Inspiration"]),
    "Alexandre Renaud": unit("character", 4, 4),
    "The Rock": unit("character", 3, 5, abilities=["Assault"]),
    "Sister": villager("Charm"),
    "Altar Boys": villager("Chorale"),
    "COLLABO": unit("infantry", 3, 3, abilities=["Snitch"]),
    "Ilda's bodyguard": squad("Bodyguard"),
    "Handler": squad("Dog trainer"),
    "Dog": squad("Canine unit"),
    "FFI Panzerschreck": squad() | against(1, 4, 5),
    "Panzer IV": bot.TANK,
    "Tractor": CAR | {"abilities": [["Driver", 1]]},
    "MP40": against(3, 1, None) | {"lends": ["Assault"], "abilities": [["Limited Range", 4]]},
    "Rifle": against(3, 1, None),
    "Rifle Grenade": bot.COUNTERS["Grenade"],
    "Kommandantur": house(3, 3),
    "Medium house": house(3, 2),
    "Wide pond": terrain(2, 1, 0, for_infantry="impassable"),
}

SCENARIOS: dict[str, dict[str, Any]] = {
    "Radio Londres": {
        "german_zone": area(range(6, 11), range(6, 11)),
        "french_arrows": [[7, 1], [1, 7], [14, 7], [7, 14]],
    },
    "We Must Save Private Alexandre!": {
        "german_zone": area(range(9, 14), range(3, 7)),
        "french_arrows": [[1, 4], [21, 5], [11, 14]],
        "road_ends": [[1, 5], [21, 4], [12, 14]],
        "kommandantur_entrance": [[12, 4]],
    },
    "Hostages": {
        "german_zone": area(range(8, 15), range(3, 7)),
        "allied_zone": area(range(8, 18), range(8, 11)),
        "house_a": area(range(13, 16), range(5, 8)),
        "panzer_arrow": [[21, 4]],
        "hostage_units": 6,
    },
}

SQUADS = ["FFI Squad", "Rifle Platoon", "Bazooka Squad", ".30 Cal Squad", "Untersuchung"]
UNLISTED = {
    **{f"{name} units": [line("Squad")] for name in SQUADS},
    "Hundestaffel units": [line("Handler"), line("Dog")],
}


def inputs_for(scenario: str) -> dict[str, Any]:
    return {
        "counters": COUNTERS,
        "terrain": [],
        "decks": {"ffi": bot.DECK, "germany": bot.DECK},
        "values": {**bot.VALUES, "rifle_grenade_scatter": 1, **SCENARIOS[scenario]},
        "unlisted": UNLISTED,
    }


def assert_sound(game: Game) -> None:
    units = game.value("units")
    assert all(each.suppressed >= 0 and each.steps > 0 for each in units)
    # Civilians stack, and so does the COLLABO while he belongs to neither side.
    solid = [each for each in units if not each.civilian and each.name != "COLLABO"]
    covered = [space for each in solid for space in each.spaces]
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
    replayed = rules.replay(game.record(), Seeded(1))
    assert (replayed.result, replayed.view()) == (game.result, game.view())
