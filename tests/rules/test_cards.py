"""The action cards as an app meets them: who is asked what, and what a side can tell of a hand."""

import json
import random

import pytest
from support import invariants, sound
from support.on_core import FIELD, SQUAD, failed_examples, to_activation
from support.playing import positions

from hon_dsl.runtime import LATER, Scripted, Seeded

ANSWERS = [
    "American way of life", "Bogged Down", "Booby Trap", "Concentrated Fire", "Confusion",
    "Desertion", "Fall Back", "Hit and Run", "It Bounced Right Off It", "Mine", "Nein!", "No!",
    "Opportunistic Fire", "Precision", "Reaction", "Return to Sender", "Second Chance",
    "Thank the Helmet!", "Weak Point",
]  # fmt: skip
BETWEEN_ACTIONS = [
    "All-Terrain", "Communications Scrambled", "Courage", "Don't Stop!", "Dynamic",
    "Geballte Ladung", "Go! Go! Go!", "God Save the King", "High Command", "Hitlerjugend",
    "Initiative", "Panzerfaust", "Ready!", "Repairs", "Resupply", "Schnell!", "So British",
    "Speed Setup", "Surprise", "Tactician", "Tea Time", "The Fury of the Führer", "Uncle Sam",
]  # fmt: skip
CARDS = ANSWERS + BETWEEN_ACTIONS

PACK = """
pack "Own":
  requires "Core"

scenario "Clash":
  sides us, germany
  turns 4
  map:
    row "C1-A"
    zone west for us on (1, 1) to (3, 5)
    zone east for germany on (4, 1) to (6, 5)
  army us:
    unit "Squad" x2
    unit "Officer"
    unit "Tank"
  army germany:
    unit "Squad" x2
    unit "Officer"
    unit "Tank"
  victory:
    draw otherwise
"""
TANK = {"kind": "heavy_vehicle", "size": 1, "steps": 1, "printed_defence": 8, "side_armour": 6}
COUNTERS = {
    "Squad": SQUAD | {"abilities": ["Assault", "Tripod", "Suppressive Fire"]},
    "Officer": SQUAD | {"kind": "character", "abilities": [["Order", 3]]},
    "Tank": SQUAD | TANK | {"against_heavy_vehicles": 4},
}


@pytest.fixture(scope="module")
def rules():
    with sound(PACK).rulebook() as rulebook:
        yield rulebook


class Listening:
    """Answers at random, and keeps the questions that are put to the players."""

    def __init__(self, seed, declines=None):
        self.chance, self.declines, self.asked = random.Random(seed), declines, []

    def answer(self, question):
        if question.kind not in ("die", "draw"):
            self.asked.append(question)
            if question.side == self.declines and question.about in CARDS:
                return False
        # `Seeded` goes by the question's number, which counts the enemy's questions too.
        if question.several:
            return self.chance.sample(list(question.options), question.several[0] or 1)
        return self.chance.choice(question.options)


class Waiting:
    def answer(self, question):
        return LATER


def start(rules, table, us, germany):
    decks = {"us": us, "germany": germany}
    inputs = {"counters": COUNTERS, "values": FIELD, "terrain": [], "decks": decks}
    return rules.start("Clash", table, inputs)


def holding(rules, table, us, germany):
    """A game in which every card is in force, and each side holds those given."""
    game = start(rules, table, CARDS, CARDS)
    for side, cards in (("us", us), ("germany", germany)):
        for card in cards:
            game.happen("take_card", side, card)
    return game


def first_turn(game, seed):
    """Plays until Supply, which is before any hand is refilled."""
    next(each for each in positions(game, seed) if each.clock.phase.value == "supply")


def test_each_card_has_an_effect_and_no_answer_is_offered_as_an_action(rules):
    game = holding(rules, Seeded(1), CARDS, [])
    while game.clock.phase.value == "setup":
        game.apply(game.actions()[0])
    offered = {each.arguments[1].name for each in game.actions(name="play_card")}
    assert "Courage" in offered and not offered & set(ANSWERS)
    assert not {each.name for each in game.without_effect} & set(CARDS)


@pytest.mark.parametrize("seed", range(4))
def test_a_side_that_holds_no_answer_is_asked_nothing_about_cards(rules, seed):
    table = Listening(seed)
    game = holding(rules, table, [], CARDS * 2)
    first_turn(game, seed)

    about_cards = [each for each in table.asked if each.about in CARDS]
    assert about_cards
    assert {each.side for each in about_cards} == {"germany"}
    assert not [each for each in table.asked if set(map(str, each.options)) & set(CARDS)]


@pytest.mark.parametrize("seed", range(4))
def test_nothing_that_a_side_sees_depends_on_the_enemys_hand(rules, seed):
    def story(german_hand):
        table = Listening(seed, declines="germany")
        game = holding(rules, table, CARDS, german_hand)
        chance, seen = random.Random(seed), []
        while game.clock.phase.value != "supply":
            mine = game.actions("us")
            seen.append((game.view("us"), [str(each) for each in mine]))
            legal = [it for it in game.actions() if it.side != "germany" or it.name != "play_card"]
            name = chance.choice(sorted({each.name for each in legal}))
            game.apply(chance.choice([each for each in legal if each.name == name]))
        told = [
            (it.kind, it.about, it.prompt, str(it.options)) for it in table.asked if it.side == "us"
        ]
        return seen, told, len(table.asked)

    *armed, asked_when_armed = story(ANSWERS)
    *unarmed, asked_when_unarmed = story(BETWEEN_ACTIONS[: len(ANSWERS)])

    assert armed == unarmed
    assert asked_when_armed > asked_when_unarmed


def test_a_game_saved_in_the_middle_of_an_answer_goes_on(rules):
    game = holding(rules, Seeded(1), ["Courage", "No!"], ["Nein!"])
    while game.clock.phase.value == "setup":
        game.apply(game.actions()[0])
    to_activation(game)
    squad = next(each for each in game.pieces if each.side == "us" and each.name == "Squad")
    game.happen("suppress", squad, 1)
    game.table = Waiting()

    game.apply(game.action("play_card", "us", "Courage"))
    assert (game.pending.side, game.pending.about) == ("germany", "Nein!")
    game.answer(True)
    assert (game.pending.side, game.pending.about) == ("us", "No!")
    assert game.pending.prompt == 'Use No! on challenge_card(germany, "Nein!")?'

    opened = rules.replay(json.loads(json.dumps(game.record())), Waiting())
    assert opened.pending.prompt == game.pending.prompt
    opened.answer(True)

    assert opened.pending is None
    assert opened.piece(squad.id).suppressed == 0
    cards = opened.view()["cards"]
    assert (cards["us"]["hand_size"], cards["germany"]["hand_size"]) == (0, 1)
    rules.verify(opened.record())


@pytest.mark.parametrize("seed", range(4))
def test_a_game_with_every_card_in_hand_ends_and_replays(rules, seed):
    game = holding(rules, Seeded(seed), CARDS, CARDS)
    for _ in positions(game, seed):
        invariants.check(game)

    assert game.view()["cards"]["us"]["discards"]
    rules.verify(game.record())


def test_cards_respect_what_a_pack_forbids():
    text = """
pack "Own":
  requires "Core"

ability "Asleep":
  forbid use_activation(self)

ability "Captive":
  modify held_idle(self):
    set to yes

ability "Harmless":
  forbid attack(self)

ability "Untouchable":
  forbid hit(self)

example "no card moves a unit that may not be activated":
  given officer: "Test officer" at (1, 1), side us, order numbered
  given sleeper: "Test squad" at (1, 2), side us, with "Asleep"
  given captive: "Test squad" at (2, 1), side us, with "Captive"
  given sides us, germany
  when take_card(us, "Go! Go! Go!")
  when take_card(us, "So British")
  given answers [sleeper]
  when us does play_card(us, "Go! Go! Go!")
  then refused
  given answers [captive]
  when us does play_card(us, "Go! Go! Go!")
  then refused
  when us does play_card(us, "So British")
  then officer.extra_activation

example "nor makes one fire":
  given foe: "Test squad" at (6, 1), side germany
  given sleeper: "Test squad" at (1, 2), side us, with "Asleep"
  given captive: "Test squad" at (2, 1), side us, with "Captive"
  given gun: "Test squad" at (1, 4), side us
  when take_card(us, "Opportunistic Fire")
  given answers yes
  given rolls 1
  when move(foe, [(5, 1)])
  then happened fire(gun, foe)

example "a unit that cannot attack gets no weapon, and runs nobody down":
  given squad: "Test squad" at (1, 1), side us, order numbered, with "Harmless"
  given jeep: "Test jeep" at (1, 3), side us, with "Harmless"
  given foe: "Test squad" at (2, 3), side germany
  when take_card(us, "Geballte Ladung")
  when take_card(us, "Panzerfaust")
  when take_card(us, "Hit and Run")
  then not can play_card(us, "Geballte Ladung") and not can play_card(us, "Panzerfaust")
  given answers (3, 3)
  when drive_through(jeep, foe)
  then count(hand(us)) == 3

example "no card is offered against a unit that cannot be hit":
  given squad: "Test squad" at (1, 1), side us, with "Untouchable"
  given house: "Test house" at (2, 1)
  given sides us, germany
  when take_card(germany, "Mine")
  when take_card(germany, "Booby Trap")
  when take_card(germany, "Desertion")
  when move(squad, [(2, 1)])
  when suppress(squad, 2)
  then count(hand(germany)) == 3
"""
    assert failed_examples(text) == {}


def test_a_card_that_an_app_plays_by_its_event_cannot_be_cancelled(rules):
    game = holding(rules, Scripted([], []), ["Courage"], ["Nein!"])
    game.happen("play_card", "us", "Courage")
    assert game.view()["cards"]["us"]["hand_size"] == 0


def test_an_authors_air_strike_can_roll_with_the_bonus_of_aaa():
    assert not failed_examples("""
pack "Own":
  requires "Core", "Later Abilities"
card "Typhoon":
  class "Aviation"
  after play_card(s, "Typhoon"):
    let flak = roll d6 as anti_aircraft_bonus(next_side(s))
    if flak.total >= 6:
      tell "The aircraft is driven off."
  example "one gun adds 1":
    given sides us, germany
    given gun: "Test squad" at (5, 5), side germany, with "AAA"
    when take_card(us, "Typhoon")
    given answers yes
    given rolls 5
    when us does play_card(us, "Typhoon")
    then totals == [6] and gun.activated
""")
