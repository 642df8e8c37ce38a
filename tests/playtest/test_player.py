"""The player beats chance, and goes by nothing that its side cannot know.

`benchmarks/player.py` plays enough games to measure it.
"""

import copy
import random
from itertools import islice

import pytest
from support.mirrored import KINDS, SIDES, wins
from support.playing import RULES, positions, started
from support.shuffling import as_it_might_be

import hon_dsl
from hon_dsl.playtest.goals import Study
from hon_dsl.playtest.ground import Grounds
from hon_dsl.playtest.player import Player

LOOK_EVERY = 5


@pytest.mark.parametrize("side", SIDES)
@pytest.mark.parametrize("kind", KINDS)
def test_it_beats_a_random_player_from_either_side(kind, side):
    [other] = set(SIDES) - {side}

    won = wins(kind, 4, at_random=other)

    assert won[side] >= 3 and not won[other]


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
