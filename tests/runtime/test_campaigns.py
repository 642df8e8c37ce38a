import json

import pytest
from support import failures, project, rulebook, sound
from support.saved import through_javascript

from hon_dsl.runtime import (
    LATER,
    InputError,
    RecordError,
    RefusedError,
    RuleError,
    Scripted,
    Seeded,
    UnansweredError,
)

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


THREE = """
pack "Three"
input rain: yes/no = no
scenario "One":
  sides us, germany
  turns 1
  fact guns: 0..9
  fact crews: 0..9
  assume crews <= guns
  value mud: yes/no = rain
  victory:
    draw otherwise
scenario "Two":
  sides us, germany
  turns 1
  input n: number = 0
  input wet: yes/no = no
  fact big: yes/no = n > 4 and wet
  victory:
    us if big
    germany otherwise
scenario "Three":
  sides us, germany
  turns 1
  input n: number = 0
  input wet: yes/no = no
  fact big: yes/no = n > 4 and wet
  victory:
    us if big
    germany otherwise
campaign "All":
  play "One"
  play "Two" with n = "One".guns, wet = "One".mud
  play "Three" with n = 10 * "One".guns + "One".crews, wet = "One".mud
"""

WET = "  fact soaked: yes/no = rain\n  ends at once if soaked and turn > 1"


@pytest.mark.parametrize("seed", range(8))
def test_a_resumed_campaign_is_the_same_as_an_unbroken_one(seed):
    def resumed(games):
        campaign = rules.campaign("All")
        for game in games:
            campaign.finish(rules.replay(json.dumps(game.record()), Scripted()))
        return campaign

    with rulebook(THREE) as rules:
        unbroken, games = rules.campaign("All"), []
        for table in (Seeded(0), Seeded(seed), Seeded(seed + 99)):
            games.append(play(unbroken.start_next(table, {"values": {"rain": lambda: True}})))
            unbroken.finish(games[-1])
        third = resumed(games[:2]).start_next(Seeded(seed + 99))
        guns, crews = divmod(third.value("n"), 10)
        assert (third.value("n"), third.value("wet")) == (games[2].value("n"), True)
        assert crews <= guns == games[1].value("n")


def test_an_example_works_out_what_follows_from_inputs_and_facts():
    text = """
        scenario "One":
          sides us, germany
          turns 1
          input men: number = 20
          input shells: number = 5
          fact lost: 0..20
          fact left: 0..20 = men - lost
          fact unfired: 0..5 = shells
          value half: number = men / 2
          setup: subtract 1 from shells
          assume unfired <= 5
          victory:
            us if left > 10
            germany otherwise
        scenario "Two":
          sides us, germany
          turns 1
          input men: number = 20
          fact strong: yes/no = men > 8
          victory:
            us if strong
            germany otherwise
        campaign "Both":
          play "One"
          play "Two" with men = "One".left - "One".half + (if "One".winner == us then 1 else 0)
          example "on paper":
            given "One".lost = 4
            then "One".left == 16 and "Two".men == 7
            then germany wins
          example "a step changes the input":
            then "One".unfired == 5
        """
    found = {name: each.expected for name, each in failures(sound(text)).items()}
    assert found == {"a step changes the input": '`given "One".unfired = …`'}


def test_a_saved_game_never_falls_back_on_the_default_of_a_function_that_it_had():
    inputs = {"values": {"rain": lambda: True}}
    for text, is_recorded in ((THREE, False), (THREE.replace("  assume crews <= guns", WET), True)):
        with project(text).rulebook() as rules:
            record = play(rules.start("One", Seeded(), inputs)).record()
            campaign = rules.campaign("All")
            campaign.finish(rules.replay(rules.replay(record, Seeded()).record(), Seeded()))
            if is_recorded:
                assert campaign.start_next(Seeded()).value("wet") is True
            else:
                with pytest.raises(InputError, match=r"rain is needed\. Give `replay` the game's"):
                    campaign.start_next(Seeded())


def test_a_carried_fact_counts_an_overrun_as_the_ending_did():
    facts = "fact d: 1..9 = count(every unit)\n  fact opened: yes/no = 8 / d > 7"
    with rulebook(RULES.replace("fact opened: yes/no", facts)) as rules:
        campaign = rules.campaign("Causeway")
        campaign.finish(play(campaign.start_next(Scripted())))
        assert campaign.start_next(Scripted()).value("gate_open") is True


class Away:
    def answer(self, _question):
        return LATER


def test_a_campaign_saves_and_resumes_as_one_record_at_every_point():
    text = RULES.replace("us if opened", "us if turn == 1")
    renamed = text.replace('"Gate"', '"Door"').replace('"Door":', '"Door":\n  alias "Gate"')
    with rulebook(text) as rules, rulebook(renamed) as later:

        def reloaded(campaign, under=rules):
            return under.resume(through_javascript(campaign.record()), Scripted())

        campaign = reloaded(rules.campaign("Causeway"))
        campaign.start_next(Scripted()).apply(campaign.game.action("end_phase"))
        campaign = reloaded(campaign)
        assert campaign.game.clock.phase == "order"
        campaign.finish(play(campaign.game))
        with pytest.raises(UnansweredError, match="campaign's `answer`") as error:
            campaign.start_next(Away())
        assert error.value.question.about == "opened"
        campaign.answer(True)
        campaign = reloaded(campaign, later)
        assert (campaign.game, campaign.next_scenario) == (None, "Lane")
        campaign.finish(play(campaign.start_next(Scripted())))
        assert reloaded(campaign, later).result.winner == "us"
        with pytest.raises(RecordError, match="Open it with `resume`"):
            rules.replay(campaign.record(), Scripted())
        with pytest.raises(RecordError, match="changed since it was saved"):
            rules.resume(campaign.record() | {"games": []}, Scripted())
