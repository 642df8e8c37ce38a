"""In the bundled scenarios, no side's view or actions depend on what it cannot know."""

import random
from itertools import islice

import pytest
from support.books import INPUTS
from support.playing import RULES, positions, started
from support.shuffling import as_it_might_be

import hon_dsl

LOOK_EVERY = 9
MOST_ACTIONS = 200


@pytest.fixture(scope="module")
def rules():
    with hon_dsl.check(RULES).rulebook() as rulebook:
        yield rulebook


def now_and_then(game):
    for number, _ in enumerate(islice(positions(game, 1), MOST_ACTIONS)):
        # Listing every way to deploy an army is slow, and no secret bears on it.
        if number % LOOK_EVERY == 0 and game.clock.phase.value != "setup" and not game.result:
            yield game


def seen(game, side):
    return game.view(side), [(str(each), each.rule) for each in game.actions(side)]


@pytest.mark.parametrize("scenario", INPUTS)
def test_shuffling_the_enemys_secrets_changes_nothing_for_a_side(rules, scenario):
    chance, changed = random.Random(1), 0
    for game in now_and_then(started(rules, scenario, 1)):
        playing = game.value("side_to_play")
        side = playing if playing in game.sides else chance.choice(game.sides)
        twin = as_it_might_be(game, side, chance)
        changed += twin.view() != game.view()
        assert seen(twin, side) == seen(game, side)
    assert changed
