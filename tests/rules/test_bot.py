"""The bot plays every scenario and the campaign to a result, on made-up counters and terrain.

`play` checks the invariants after each action, and that the record replays to the same state.
"""

from collections.abc import Iterator

import pytest
from support.bot.books import CAMPAIGN, CAMPAIGN_SCENARIOS, INPUTS
from support.bot.coverage import Coverage
from support.bot.playing import RULES, Style, Tally, play

import hon_dsl
from hon_dsl.runtime import Rulebook


@pytest.fixture(scope="module")
def rules() -> Iterator[Rulebook]:
    with hon_dsl.check(RULES).rulebook() as rulebook:
        yield rulebook


def test_every_scenario_has_inputs(rules: Rulebook) -> None:
    assert sorted(INPUTS) == rules.scenarios


@pytest.mark.parametrize("scenario", INPUTS)
def test_two_games_end_and_replay(rules: Rulebook, scenario: str) -> None:
    tally = Tally(Coverage(rules))

    play(rules, scenario, 1, Style(listed_only=True), tally)
    play(rules, scenario, 2, Style(walls=True), tally)

    assert tally.actions["move"] and tally.actions["fire"]


def test_a_campaign_ends_and_each_game_replays(rules: Rulebook) -> None:
    campaign = rules.campaign(CAMPAIGN)
    for scenario in CAMPAIGN_SCENARIOS:
        assert campaign.next_scenario == scenario
        game = play(
            rules, scenario, 3, Style(watched=True), Tally(Coverage(rules)), campaign.start_next
        )
        campaign.finish(game)

    assert campaign.result == game.result
