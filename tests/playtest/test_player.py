"""The player beats chance, and goes by nothing that its side cannot know.

`benchmarks/player.py` plays enough games to measure it.
"""

import copy
import random
from itertools import islice

import pytest
from support import sound
from support.mirrored import KINDS, SIDES, playtest_of, text, wins
from support.playing import RULES, positions, started
from support.shuffling import as_it_might_be

import hon_dsl
from hon_dsl.playtest.games import spare_game
from hon_dsl.playtest.goals import Study
from hon_dsl.playtest.ground import Grounds
from hon_dsl.playtest.player import Player
from hon_dsl.playtest.player.plans import Plans
from hon_dsl.runtime.rules.pieces import Unit

LOOK_EVERY = 5


@pytest.mark.parametrize("side", SIDES)
@pytest.mark.parametrize("kind", KINDS)
def test_it_beats_a_random_player_from_either_side(kind, side):
    [other] = set(SIDES) - {side}

    won = wins(kind, 4, at_random=other)

    assert won[side] >= 3 and not won[other]


@pytest.mark.parametrize("kind", ["exit", "points"])
def test_a_mirrored_goal_is_worth_as_much_to_either_side(kind):
    with playtest_of(sound(text(kind))) as test:
        goals = test.briefings[0].study.goals

    us, germany = ([it.gain for it in goals if it.side == side] for side in SIDES)

    assert us and us == pytest.approx(germany)


def test_it_sends_as_many_to_the_exit_from_either_end_of_the_map():
    with playtest_of(sound(text("exit"))) as test:
        [briefing] = test.briefings
        game = spare_game(test.rules, briefing)
        grounds, leaving = Grounds.of_game(game), {}
        for side in SIDES:
            plans = Plans(game._engine, side, briefing.study, grounds, random.Random(1))
            with game._session.looking():
                units = (it for it in game._engine.every(Unit) if it.side == side)
                leaving[side] = sum(bool(plans.errand(it).actions) for it in units)

    assert leaving["us"] == leaving["germany"] > 0


@pytest.fixture(scope="module")
def rules():
    with hon_dsl.check(RULES).rulebook() as rulebook:
        yield rulebook


def wishes(game, side, grounds):
    player = Player(game, side, Study(), grounds, 1)
    with game._session.looking():
        return [str(it) for it in islice(filter(None, player.wishes(is_to_play=True)), 6)]


@pytest.mark.parametrize("scenario", ["Watch Your Step!", "Hostages", "Truce"])
def test_it_wishes_the_same_whatever_the_enemys_secrets_are(rules, scenario):
    game, chance, changed = started(rules, scenario, 1), random.Random(1), 0
    grounds = Grounds.of_game(copy.deepcopy(game))
    for _ in islice(positions(game, 1), 0, 250, LOOK_EVERY):
        if not game.result and (side := game.value("side_to_play")) in game.sides:
            twin = as_it_might_be(game, side, chance)
            changed += twin.view() != game.view()
            assert wishes(twin, side, grounds) == wishes(game, side, grounds)
    assert changed > 10
