"""What a book gives a unit, its scenario attaches, whatever an app says of the counter."""

import pytest
from support.artwork import OPEN_GROUND
from support.books import INPUTS
from support.playing import RULES

import hon_dsl
from hon_dsl.runtime import Seeded

GIVEN = {
    "Radio Londres": {"Tractor": "Driver", "MG42": "Tripod"},
    "We Must Save Private Alexandre!": {"Tractor": "Driver", "Ilda's bodyguard": "Bodyguard"},
    "Hostages": {"Tractor": "Driver", "Ilda's bodyguard": "Bodyguard"},
}


@pytest.fixture(scope="module")
def rules():
    with hon_dsl.check(RULES).rulebook() as rulebook:
        yield rulebook


@pytest.mark.parametrize("scenario", GIVEN)
@pytest.mark.parametrize("on_the_counter", [False, True])
def test_each_is_borne_once(rules, scenario, on_the_counter):
    inputs, given = INPUTS[scenario], GIVEN[scenario]
    counters = dict(inputs["counters"])
    if not on_the_counter:
        counters |= {name: counters[name] | {"abilities": []} for name in given}
    values = inputs["values"] | OPEN_GROUND
    game = rules.start(scenario, Seeded(1), inputs | {"counters": counters, "values": values})
    for piece in (each for each in game.pieces if each.name in given):
        borne = [each.about.name.name for each in piece.rule_instances]
        assert borne.count(given[piece.name]) == 1, piece.name
