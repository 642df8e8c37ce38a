"""An app that cannot block takes a question, and answers it later."""

import copy
import json
import random

import pytest
from support import rulebook
from support.artwork import OPEN_GROUND
from support.books import INPUTS

from hon_dsl.runtime import LATER, RecordWarning, RefusedError, RuleError, Seeded
from hon_rules import RULES


class Away:
    def answer(self, _question):
        return LATER


def played(scenario, table, settle):
    inputs = INPUTS[scenario] | {"values": INPUTS[scenario]["values"] | OPEN_GROUND}
    game, chance = settle(RULES.start(scenario, table, inputs)), random.Random(4)
    while not game.result:
        stage = game.choose()
        while not stage.action:
            stage = stage.pick(chance.choice(stage.options))
        game.apply(stage.action)
        game = settle(game)
    return game.record()


@pytest.mark.parametrize("scenario", ["Juno Beach", "Hostages", "Red Death!"])
def test_a_game_is_the_same_if_each_answer_comes_later_and_to_a_reloaded_page(scenario):
    chance = random.Random(1)

    def settle(game):
        while question := game.pending:
            if chance.random() < 0.2:
                game = RULES.replay(json.dumps(game.record()), Away(), INPUTS[scenario]["values"])
                assert game.pending.prompt == question.prompt
            game.answer(Seeded(3).answer(game.pending))
        return game

    assert played(scenario, Away(), settle) == played(scenario, Seeded(3), lambda game: game)


TEXT = """
kind token
scenario "Ford":
  sides us, germany
  turns 1
  state depth: number = 0
  fact wet: yes/no
  action wade(s: side):
    add 1 to depth
    create token "Ripple"
    choose n: number in 0..2 by s "How far?"
    add 6 / n + roll d6 to depth
  victory:
    us if wet
    germany otherwise
"""


@pytest.fixture(scope="module")
def ford():
    with rulebook(TEXT) as rules:
        yield rules


@pytest.fixture
def game(ford):
    game = ford.start("Ford", Away())
    game.apply(game.action("wade", "us"))
    return game


def test_the_game_shows_the_moment_of_the_question_and_takes_nothing_else(game):
    assert (game.pending.prompt, game.pending.options) == ("How far?", (0, 1, 2))
    assert (game.value("depth"), len(game.view("us")["pieces"])) == (1, 1)
    assert (game.actions(), game.choose().options) == ([], ())
    assert not game.why(game.action("end_phase")).result
    with pytest.raises(RefusedError, match="waiting for an answer: How far"):
        game.apply(game.action("end_phase"))
    game.answer(2)
    game.answer(5)
    assert (game.pending, game.value("depth"), len(game.pieces)) == (None, 9, 1)


@pytest.mark.parametrize(
    ("answer", "error"), [(7, RefusedError), (LATER, RefusedError), (0, RuleError)]
)
def test_after_an_answer_that_fails_the_question_is_still_pending(game, answer, error):
    before = game.record()
    with pytest.raises(error):
        game.answer(answer)
    assert game.record() == before


def test_a_copy_is_answered_apart_and_an_action_can_be_taken_back(game):
    twin = copy.deepcopy(game)
    twin.table = Seeded()
    twin.answer(1)
    assert (twin.pending, game.pending.prompt, game.value("depth")) == (None, "How far?", 1)
    game.take_back()
    assert (game.pending, game.value("depth"), game.pieces) == (None, 0, ())
    with pytest.raises(RefusedError, match="not waiting"):
        game.answer(1)


def test_a_waiting_action_that_corrected_rules_refuse_is_dropped(game):
    game.answer(2)
    with rulebook(TEXT.replace("0..2", "3..4")) as corrected, pytest.warns(RecordWarning):
        again = corrected.replay(game.record(), Away())
    assert (again.pending, again.value("depth")) == (None, 0)
    assert "waiting for an answer" in again.unrecovered[0]


def test_a_table_that_saves_in_mid_action_gets_the_game_before_it(ford):
    class Saving:
        def answer(self, question):
            records.append(game.record())
            return question.options[-1]

    game, records = ford.start("Ford", Saving()), []
    before = game.record()
    game.apply(game.action("wade", "us"))
    assert (records, game.value("depth")) == ([before, before], 10)
