"""Exits in a whole game, where armies have prices and a scenario has entrances."""

import pytest
from support import rulebook
from support.on_core import SQUAD, inputs, to_activation

from hon_dsl.runtime import RefusedError, Seeded

RULES = """
pack "Own":
  requires "Core"
scenario "Ferry":
  sides us, germany
  turns 3
  map:
    row "C1-A"
    place exit on [(7, 1), (7, 2)], side us
  army us:
    tile "Platoon" costs 70:
      unit "Team" x2
  modify must_deploy: set to no
  modify may_deploy: set to yes
  modify entrances: add (6, 1)
  forbid depart: only if turn == 3
  victory:
    draw otherwise
"""


@pytest.fixture
def game():
    with rulebook(RULES) as rules:
        game = rules.start("Ferry", Seeded(1), inputs({"Team": SQUAD}))
        game.apply(game.action("deploy", game.piece("Team"), (6, 1)))
        to_activation(game, game.piece("Team"))
        yield game


def test_a_unit_is_offered_each_space_of_its_exit_and_takes_its_share_of_the_points(game):
    ways_out = game.actions(name="leave_map")
    assert [[tuple(p) for p in each.arguments[1]] for each in ways_out] == [[(7, 1)], [(7, 2)]]
    game.apply(ways_out[0])
    counts = ("units_exited", "points_exited", "losses")
    assert [game.value(word, "us") for word in counts] == [1, 35, 0]
    assert [game.value(word, "germany") for word in counts] == [0, 0, 0]


def test_no_entrance_or_late_deployment_brings_it_back(game):
    team = game.piece("Team")
    game.apply(game.actions(name="leave_map")[0])
    with pytest.raises(RefusedError, match="left the map"):
        game.happen("move", team, [(6, 1)])
    while not game.result:
        assert not any(team in each.arguments for each in game.actions())
        game.apply((game.actions(name="finish") or game.actions(name="end_phase"))[0])


def test_a_unit_does_not_enter_and_leave_in_one_move(game):
    reserve = game.pieces[-1]
    with pytest.raises(RefusedError, match="not on the board"):
        game.happen("leave_map", reserve, [(6, 1), (7, 1)])


def test_a_unit_that_is_forbidden_to_depart_does_not_set_out(game):
    game.apply(game.action("hold", game.piece("Team")))
    while game.clock.turn < 3:
        game.apply((game.actions(name="finish") or game.actions(name="end_phase"))[0])
    with pytest.raises(RefusedError, match="forbids depart"):
        game.happen("leave_map", game.piece("Team"), [(7, 1)])
