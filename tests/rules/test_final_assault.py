"""The swap of the 506th is judged on the prices of army lines, which an example cannot supply."""

import pytest
from support.artwork import OPEN_GROUND
from support.books import INPUTS
from support.playing import RULES

import hon_dsl
from hon_dsl.runtime import Game, HonError, Rulebook, Seeded


def start_with_tank_at(rules: Rulebook, price: int) -> Game:
    tank = {"unit": "Sherman M4", "costs": price}
    platoon = {"tile": "Platoon", "costs": 195, "holds": [{"option": "Grenade"}, tank]}
    inputs = INPUTS["Final Assault"]
    swapped = {
        "values": inputs["values"] | OPEN_GROUND,
        "unlisted": inputs["unlisted"] | {"Replacement for the 506th, if any": [platoon]},
    }
    return rules.start("Final Assault", Seeded(1), inputs | swapped)


def test_the_506th_gives_way_to_260_points_and_no_more() -> None:
    with hon_dsl.check(RULES).rulebook() as rules:
        game = start_with_tank_at(rules, 60)
        assert not any(it.group == "506th" and it.in_play for it in game.pieces)

        with pytest.raises(HonError, match="may not cost more"):
            start_with_tank_at(rules, 61)
