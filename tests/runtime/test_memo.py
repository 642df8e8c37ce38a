"""A kept result is what working it out again would give."""

import random

import pytest
from support import rulebook
from support.artwork import OPEN_GROUND, Artwork
from support.books import INPUTS

from hon_dsl.runtime import RuleError, Scripted, Seeded, memo
from hon_dsl.runtime.play import guards
from hon_rules import RULES


def transcript(scenario):
    artwork, chance = Artwork(), random.Random(scenario)
    drawn = artwork.functions() if len(scenario) % 2 else OPEN_GROUND
    game = RULES.start(
        scenario, Seeded(7), INPUTS[scenario] | {"values": INPUTS[scenario]["values"] | drawn}
    )
    artwork.survey(game)
    listings = []
    while not game.result and game.clock.turn < 3:
        legal = game.actions()
        listings.append(list(map(str, legal)))
        name = chance.choice(sorted({each.name for each in legal}))
        game.apply(chance.choice([each for each in legal if each.name == name]))
    return listings, game.record()


@pytest.mark.parametrize("scenario", INPUTS)
def test_the_game_is_the_same_with_the_memo_off(scenario, monkeypatch):
    with_it = transcript(scenario)
    monkeypatch.setattr(memo.Memo, "keeps", False)
    assert transcript(scenario) == with_it


def test_the_game_is_the_same_when_the_memo_keeps_filling_up(monkeypatch):
    roomy = transcript("Juno Beach")
    monkeypatch.setattr(memo, "MOST_ENTRIES", 500)
    assert transcript("Juno Beach") == roomy


RULES_TEXT = """
input wind: number
state dial: number = 0
state other: number = 0
value total: number = sum(n + dial + wind for n in 1..3)
value safe: number = if dial == 0 then 0 else share
value share: number = sum(12 / dial for n in 1..1)
scenario "Desk":
  sides us, germany
  turns 2
  fact noise: 0..9 = dial + other
  value doubled: number = sum(noise for n in 1..2)
  action turn_dial(s: side, n: number in 0..2):
    set dial to n
  action poke(s: side):
    only if total >= 0
    add 1 to other
  action fail(s: side):
    set dial to 5
    set other to total / (dial - 5)
  victory:
    draw otherwise
"""


@pytest.fixture(scope="module")
def desk():
    with rulebook(RULES_TEXT) as rules:
        yield rules


def test_a_listing_is_worked_out_again_only_when_what_it_read_has_changed(desk, monkeypatch):
    game, tried, dry_run = (
        desk.start("Desk", Scripted(), {"values": {"wind": 0}}),
        [],
        guards.dry_run,
    )
    monkeypatch.setattr(guards, "dry_run", lambda *given: tried.append(given) or dry_run(*given))

    def tries_after(*action):
        game.apply(game.action(*action))
        tried.clear()
        game.actions(name="poke")
        return len(tried)

    assert tries_after("poke", "us") == 2
    assert tries_after("poke", "us") == tries_after("turn_dial", "us", 0) == 0
    assert tries_after("turn_dial", "us", 1) == 2


def test_an_apps_function_is_asked_again_at_each_call(desk):
    winds = iter([0, 10, 100, 1000])
    game = desk.start("Desk", Scripted(), {"values": {"wind": lambda: next(winds)}})
    assert [game.value("total"), game.value("total")] == [6, 36]
    game.apply(game.actions(name="poke")[0])
    assert game.record()["steps"][-1]["looked_up"] == {"Test.wind[]": 1000}


def test_a_reading_that_was_guarded_is_not_tried_once_its_guard_fails(desk):
    game = desk.start("Desk", Scripted(), {"values": {"wind": 0}})
    for dial, expected in ((2, 6), (0, 0), (1, 12)):
        game.apply(game.action("turn_dial", "us", dial))
        assert game.value("safe") == expected


def test_what_a_failed_action_worked_out_is_not_kept(desk):
    game = desk.start("Desk", Scripted(), {"values": {"wind": 0}})
    with pytest.raises(RuleError, match="divides by zero"):
        game.apply(game.action("fail", "us"))
    assert game.value("total") == 6


def test_a_value_that_reads_a_fact_follows_the_game(desk):
    game, seen = desk.start("Desk", Scripted(), {"values": {"wind": 0}}), []
    for action in (("poke", "us"), ("turn_dial", "us", 2), ("poke", "us")):
        game.apply(game.action(*action))
        seen.append(game.value("doubled"))
    assert seen == [2, 6, 8]
