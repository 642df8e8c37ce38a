import pytest
from support import rulebook

from hon_dsl.runtime import InputError, RefusedError, RuleError, Scripted

RULES = """
scenario "Gate":
  sides us, germany
  turns 1
  fact opened: yes/no
  value rubble: list of space = [(turn, 2)]
  victory:
    us if opened
    germany otherwise

scenario "Lane":
  sides us, germany
  turns 1
  input gate_open: yes/no = no
  input ruins: list of space = []
  value rubble: list of space = ruins
  fact through: yes/no = gate_open
  victory:
    us if through
    germany otherwise

campaign "Causeway":
  play "Gate"
  play "Lane" with gate_open = "Gate".opened, ruins = "Gate".rubble
"""


def test_a_fact_that_the_ending_did_not_need_is_asked_for_when_it_is_carried():
    with rulebook(RULES.replace("us if opened", "us if turn == 1")) as rules:
        campaign = rules.campaign("Causeway")
        campaign.finish(play(campaign.start_next(Scripted())))
        assert campaign.start_next(Scripted(answers=[True])).value("gate_open") is True


def play(game):
    while not game.result:
        game.apply(game.action("end_phase"))
    return game


@pytest.mark.parametrize(("opened", "winner"), [(True, "us"), (False, "germany")])
def test_a_result_feeds_the_next_scenario(opened, winner):
    with rulebook(RULES) as rules:
        campaign = rules.campaign("Causeway")
        first = campaign.start_next(Scripted(answers=[opened]))
        with pytest.raises(RefusedError, match="not over"):
            campaign.finish(first)
        campaign.finish(play(first))
        assert (campaign.next_scenario, campaign.result) == ("Lane", None)
        second = play(campaign.start_next(Scripted()))
        assert second.value("rubble") == ((1, 2),)
        campaign.finish(rules.replay(second.record(), Scripted()))
        assert (campaign.next_scenario, campaign.result.winner) == (None, winner)
        assert play(rules.start("Lane", Scripted())).result.winner == "germany"


def test_a_carry_over_that_divides_by_zero_is_an_error_of_the_rules():
    text = RULES.replace('= "Gate".opened', '= 6 / (if "Gate".opened then 0 else 1) > 1')
    with rulebook(text) as rules:
        campaign = rules.campaign("Causeway")
        campaign.finish(play(campaign.start_next(Scripted(answers=[True]))))
        with pytest.raises(RuleError, match=r"0.hon:24: This divides by zero"):
            campaign.start_next(Scripted())


@pytest.mark.parametrize("inputs", [[1], {"values": 3}])
def test_inputs_of_the_wrong_shape_are_refused_as_for_one_game(inputs):
    with rulebook(RULES) as rules, pytest.raises(InputError, match="a mapping"):
        rules.campaign(*rules.campaigns).start_next(Scripted(), inputs)
