import random

import pytest
from support import rulebook
from support.artwork import OPEN_GROUND
from support.books import INPUTS
from support.saved import play_out

from hon_dsl.runtime import RefusedError, Scripted, Seeded
from hon_rules import RULES


def ends(stage):
    if stage.action:
        return [stage.action]
    assert stage.options, "a dead end"
    return [action for each in stage.options for action in ends(stage.pick(each))]


def spelt(actions):
    return {(each.name, each.arguments, each.side, each.rule, each.bearer) for each in actions}


@pytest.mark.parametrize("scenario", INPUTS)
def test_the_stages_lead_to_exactly_the_legal_actions(scenario):
    inputs = INPUTS[scenario] | {"values": INPUTS[scenario]["values"] | OPEN_GROUND}
    game, chance = RULES.start(scenario, Seeded(2), inputs), random.Random(2)
    while not play_out(game, chance, until=lambda _: chance.random() < 0.06).result:
        assert spelt(ends(game.choose())) == spelt(game.actions())
        for side in game.sides:
            stage, legal = game.choose(side), game.actions(side)
            assert spelt(ends(stage) if stage.options else ()) == spelt(legal)
    assert game.choose().options == ()


TEXT = """
input costly: list of number
ability "Shout":
  action call(loud: yes/no):
    only if loud or self.name == "B"
rule "Horn":
  action call(s: side):
    only if s == us
rule "Drum":
  action call(s: side, beats: number such as [1] + costly):
    only if beats != 3
scenario "Camp":
  sides us, germany
  turns 1
  uses rule "Horn", "Drum"
  army us:
    unit "A", with "Shout"
    unit "B", with "Shout"
  victory:
    draw otherwise
""".replace("    only if s == us\n", "    only if s == initiative\n")


@pytest.fixture
def camp():
    asked = []
    with rulebook(TEXT) as rules:
        values = {"costly": lambda: asked.append(1) or [1, 2, 3]}
        yield rules.start("Camp", Scripted(), {"values": values}), asked


def test_the_stages_are_the_action_the_bearer_the_rule_and_each_argument(camp):
    game, _ = camp
    first = game.choose()
    assert (first.asks, first.options, first.action) == ("action", ("call", "end_phase"), None)
    bearer = first.pick("call")
    assert (bearer.asks, bearer.options) == ("bearer", (None, game.piece("A"), game.piece("B")))
    assert bearer.pick({"piece": game.piece("A").id}).options == (True,)
    rule = bearer.pick(None)
    assert (rule.asks, [each.name for each in rule.options]) == ("rule", ["Horn", "Drum"])
    beats = rule.pick("Drum").pick("germany")
    assert (beats.asks, beats.parameter, beats.options) == ("argument", "beats", (1, 2))
    assert beats.pick(2).action == game.action("call", "germany", 2)


def test_a_later_list_is_not_worked_out_until_its_stage_is_asked_for(camp):
    game, asked = camp
    beats = game.choose().pick("call").pick(None).pick("Drum").pick("us")
    assert asked == []
    assert (beats.options, asked) == ((1, 2), [1])


def test_what_is_not_on_offer_and_a_stage_of_the_past_are_refused(camp):
    game, _ = camp
    stage = game.choose()
    with pytest.raises(RefusedError, match="dance is not on offer, only call, end_phase"):
        stage.pick("dance")
    last = stage.pick("end_phase")
    with pytest.raises(RefusedError, match="Nothing is left to pick"):
        last.pick(1)
    game.apply(last.action)
    with pytest.raises(RefusedError, match="moved on"):
        stage.pick("call")
