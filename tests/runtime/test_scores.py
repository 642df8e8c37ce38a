"""Scores, teams, a last turn that moves, and a campaign's ledger, as an app sees them."""

import json
import random

import pytest
from support import project, rulebook
from support.saved import play_out

from hon_dsl.runtime import LATER, FactError, RuleError, Scripted, Seeded, UnansweredError

BARE = {"terrain": []}
RAID = """
terms bridge_state: intact, blown
scenario "Raid":
  sides us, uk, germany
  team allies: us, uk
  turns 2
  state vp(s: side): number = 0, at least 0
  fact bridge: bridge_state
  fact style: number, at least 0
  fact tournament(s: side): number = 2 * vp(s) + style
  report tournament, vp
  action score(s: side):
    once per turn
    add 1 to vp(s)
    add 1 to last_turn
  victory:
    most vp wins if bridge is intact
    germany major if bridge is blown
    draw otherwise
"""
FACTS = {"vp.us": 1, "vp.uk": 1, "vp.germany": 1, "bridge": "intact"}


def to_the_end(game):
    while not (game.result or game.pending):
        game.apply(game.action("end_phase"))
    return game


def reopened(rules, game, table=None):
    return rules.replay(json.loads(json.dumps(game.record())), table or game.table)


def test_a_team_wins_on_its_total_and_a_score_is_not_demanded():
    with rulebook(RAID) as rules:
        result = rules.judge("Raid", **FACTS)
        assert (result.winner, result.sides) == ("allies", ("us", "uk"))
        assert dict(result.scores) == {"vp.us": 1, "vp.uk": 1, "vp.germany": 1}
        assert dict(rules.judge("Raid", **FACTS, style=5).scores)["tournament.uk"] == 7


@pytest.mark.parametrize(
    ("wrong", "said"),
    [({"bridge": "gone"}, "it is intact or blown"), ({"vp.us": -1}, "it is a number, 0 or more")],
)
def test_an_impossible_fact_is_refused(wrong, said):
    with rulebook(RAID) as rules, pytest.raises(FactError, match=said):
        rules.judge("Raid", **FACTS | wrong)


def test_a_moved_last_turn_and_a_use_are_saved_and_played_out():
    with rulebook(RAID) as rules:
        game = rules.start("Raid", Scripted(answers=["intact"]), BARE)
        game.apply(game.action("end_phase"))
        game.apply(game.action("score", "uk"))
        game = reopened(rules, game)
        assert game.view()["last_turn"] == 3 and [it.name for it in game.actions()] == ["end_phase"]
        to_the_end(game)
        assert (game.clock.turn, game.result.winner) == (3, "allies")
        assert reopened(rules, game).result == game.result


def test_a_secret_name_tells_the_enemy_nothing():
    text = """
    kind hidden is unit:
      spotted: yes/no = no
      name: text, secret unless spotted
      price: number, secret unless spotted
    kind marksman is hidden
    ability "Deadly"
    event spot(u: hidden):
      set u.spotted to yes
    scenario "Wood":
      sides us, germany
      turns 1
      army germany:
        unit "Sniper" costs 20 is marksman, with "Deadly"
        unit "Decoy" x2 is hidden
      victory:
        draw otherwise
    """
    with rulebook(text) as rules:
        orders = (["Sniper"], ["Decoy", "Decoy"])
        first, last = (rules.start("Wood", Scripted(answers=it), BARE) for it in orders)
        assert first.view("us") == last.view("us") and "Sniper" not in str(first.view("us"))
        assert [it["name"] for it in last.view("germany")["pieces"]] == ["Decoy", "Decoy", "Sniper"]
        assert [str(each) for each in last.pieces] == ["hidden #1", "hidden #2", "hidden #3"]
        rules.verify(last.record())
        again = reopened(rules, last)
        again.happen("spot", again.pieces[2])
        seen = again.view("us")["pieces"][2]
        assert (seen["name"], seen["attributes"]["price"]) == ("Sniper", 20)


def test_a_rule_that_gives_a_secret_name_away_is_reported():
    text = """
    kind hidden is unit:
      name: text, secret
    rule "Hunt":
      always
      action shoot(s: side, u: hidden):
        only if u.name == "Sniper"
        discard(u)
    """
    assert "secret-given-away" in [each.code.word for each in project(text).diagnostics]


def test_an_ability_outlasts_its_bearer_in_a_saved_game_too():
    text = """
    value nerve(u: unit): number = 0
    ability "Leader":
      lasts until end of turn
      modify nerve(u):
        only if distance(self, u) <= 1
        add 1
      action shout:
        tell "Forward!"
    scenario "Fall":
      sides us, germany
      turns 2
      map:
        row "A"
        place boss: unit at (1, 1), side us, with "Leader"
        place man: unit at (2, 2), side us
      victory:
        draw otherwise
    """
    with rulebook(text) as rules:
        game = rules.start("Fall", Seeded(), BARE)
        game.apply(game.action("end_phase"))
        game.happen("discard", game.value("boss"))
        game, nerves = reopened(rules, game), []
        while game.clock.turn == 1:
            assert [each.name for each in game.actions()] == ["end_phase"]
            nerves.append(game.value("nerve", game.value("man")))
            game.apply(game.action("end_phase"))
        assert nerves == [1, 1, 1] and game.value("nerve", game.value("man")) == 0
        assert game.value("boss").spaces == ()


def test_a_die_cannot_be_given_a_face_that_it_lacks():
    text = """
    event throw:
      let die = roll d6
      set die.face to 7
    scenario "Dice":
      sides us, germany
      turns 1
      victory:
        draw otherwise
    """
    with rulebook(text) as rules, pytest.raises(RuleError, match="A d6 cannot show 7"):
        rules.start("Dice", Seeded(), BARE).happen("throw")


LADDER = """
scenario "Rung":
  sides us, germany
  turns 1
  input missing(s: side): number = 0
  fact ahead: side
  fact lost(s: side): 0..3
  fact short(s: side): number = missing(s) + lost(s)
  report short
  victory:
    for each s in sides:
      s if ahead == s
    draw otherwise
campaign "Ladder":
  sides us, germany
  state points(s: side): number = 0
  state losses(s: side): number = 0
  play "Rung" x3 with missing(s) = losses(s):
    add 3 to points(winner)
    for each s in sides:
      add "Rung".lost(s) to losses(s)
  victory:
    most points wins
    draw otherwise
"""


def test_a_campaign_counts_each_game_once_however_often_it_is_resumed():
    table = Scripted(answers=["us", 1, 2, "nobody", 0, 1, "germany", 3, 0])
    with rulebook(LADDER) as rules:
        campaign, carried = rules.campaign("Ladder"), []
        while campaign.next_scenario:
            game = to_the_end(campaign.start_next(table, BARE))
            carried.append((game.value("missing.us"), game.value("missing.germany")))
            campaign.finish(game)
            campaign = rules.resume(json.loads(json.dumps(campaign.record())), table)
        assert carried == [(0, 0), (1, 2), (1, 3)]
        assert list(campaign.states.values()) == [3, 3, 4, 3]
        assert rules.resume(campaign.record(), Scripted()).result.winner == "draw"


def test_the_last_games_facts_can_be_answered_later():
    with rulebook(LADDER.replace(" x3", "")) as rules:
        campaign = rules.campaign("Ladder")
        campaign.finish(to_the_end(campaign.start_next(Scripted(answers=["us", LATER, 0]), BARE)))
        with pytest.raises(UnansweredError):
            _ = campaign.result
        campaign.answer(2)
        assert (campaign.result.winner, campaign.states["losses.us"]) == ("us", 2)


@pytest.mark.parametrize("seed", range(5))
def test_random_games_end_with_the_result_that_judge_gives(seed):
    with rulebook(RAID.replace("once per turn", "once per game")) as rules:
        game = play_out(rules.start("Raid", Seeded(seed), BARE), random.Random(seed))
        facts = {word: game.value(word) for word in FACTS}
        assert rules.judge("Raid", **facts) == game.result


def test_a_campaign_knows_a_team_by_its_sides_and_adds_theirs_up():
    text = f"""{RAID}
campaign "Raids":
  sides allies, germany
  state wins(s: side): number = 0
  state points(s: side): number = 0
  play "Raid":
    if winner == uk:
      add 1 to wins(allies)
    for each s in sides:
      add "Raid".vp(s) to points(s)
  victory:
    most wins wins, then most points
    draw otherwise
"""
    with rulebook(text) as rules:
        campaign = rules.campaign("Raids")
        game = campaign.start_next(Scripted(answers=["intact"]), BARE)
        for side in ("us", "uk"):
            game.apply(game.action("end_phase"))
            while "score" not in [each.name for each in game.actions()]:
                game.apply(game.action("end_phase"))
            game.apply(game.action("score", side))
        campaign.finish(to_the_end(game))
        assert list(campaign.states.values()) == [1, 0, 2, 0]


def test_a_score_may_follow_from_the_result_and_a_tie_from_a_yes_or_no():
    text = """
    scenario "Final":
      sides us, uk, germany
      team allies: us, uk
      turns 1
      fact held(s: side): 0..2
      fact church(s: side): yes/no
      fact points(s: side): number = (
          if winner == s then (if tier == major then 4 else 3) else if winner is draw then 1 else 0)
      report points
      victory:
        most held by 2 wins major
        most held wins, then most church
        draw otherwise
    """
    with rulebook(text) as rules:

        def points(held, church):
            facts = dict(zip(("held.us", "held.uk", "held.germany"), held, strict=True))
            facts |= {f"church.{each}": each == church for each in ("us", "uk", "germany")}
            return [each for _, each in rules.judge("Final", **facts).scores]

        assert points((1, 1, 0), "germany") == [4, 4, 0]
        assert points((1, 0, 1), "uk") == [3, 3, 0]
        assert points((1, 0, 1), "germany") == [0, 0, 3]
        assert points((1, 0, 1), None) == [1, 1, 1]
