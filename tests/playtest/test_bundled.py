"""The player gets through every bundled scenario, and finds no fault in any."""

import pytest
from support import invariants
from support.books import CAMPAIGN, CAMPAIGN_SCENARIOS, INPUTS
from support.playing import positions, started

from hon_dsl.codegen import python_files
from hon_dsl.compilation import Compilation
from hon_dsl.examples import imported
from hon_dsl.playtest.playtest import Playtest
from hon_dsl.runtime import Seeded

LIST_ALL_EVERY = 70


@pytest.fixture(scope="module")
def model():
    return Compilation.of().model


@pytest.fixture(scope="module")
def files(model):
    return python_files(model)


@pytest.fixture(scope="module")
def rules(files):
    with imported(files) as package:
        yield package.RULES


@pytest.fixture
def report_of(model, files, rules):
    def report(kind, name):
        [subject] = [it for it in model.definitions if (it.kind, it.name) == (kind, name)]
        test = Playtest(model, files, rules, subject, 1)
        return test.report(list(test.rounds(1)))

    return report


def test_every_scenario_has_made_up_inputs(rules):
    assert sorted(INPUTS) == rules.scenarios


@pytest.mark.parametrize("scenario", [it for it in INPUTS if it not in CAMPAIGN_SCENARIOS])
def test_a_scenario_plays_on_stand_ins_and_gets_no_verdict(report_of, scenario):
    report = report_of("scenario", scenario)

    assert [each.fault.message for each in report.findings] == []
    assert report.finished == 1
    assert {"counter", "terrain"} <= {each.kind for each in report.stand_ins}
    assert report.balance is None


def test_a_campaign_plays_each_of_its_scenarios(report_of):
    report = report_of("campaign", CAMPAIGN)

    assert [each.fault.message for each in report.findings] == []
    assert [it.scenario.name for it in report.sections if it.outcomes] == CAMPAIGN_SCENARIOS
    assert report.finished == 1


@pytest.mark.parametrize("scenario", INPUTS)
def test_a_game_among_walls_stays_consistent_and_replays(rules, scenario):
    game = started(rules, scenario, 2, walls=True)
    for number, _ in enumerate(positions(game, 2), 1):
        invariants.check(game)
        if number % LIST_ALL_EVERY == 0 and not game.result:
            invariants.check_listing(game)

    assert game.result
    assert rules.replay(game.record(), Seeded(2)).record() == game.record()
    rules.verify(game.record())
