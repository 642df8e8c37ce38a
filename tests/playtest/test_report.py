"""The figures of a report, and when it gives a verdict."""

from dataclasses import replace

import pytest
from support import sound
from support.mirrored import playtest_of, text

from hon_dsl.playtest import writing
from hon_dsl.playtest.report import Share, outcomes_of
from hon_dsl.playtest.stand_ins import StandIn
from hon_dsl.runtime import Result


@pytest.mark.parametrize(
    ("games", "out_of", "interval"),
    [(50, 100, (0.4038, 0.5962)), (0, 10, (0, 0.2775)), (19, 20, (0.7639, 0.9911))],
)
def test_an_interval_is_wilsons(games, out_of, interval):
    assert Share(games, out_of).interval == pytest.approx(interval, abs=1e-4)


@pytest.fixture(scope="module")
def playtest():
    with playtest_of(sound(text("points"))) as test:
        yield test


@pytest.fixture(scope="module")
def report(playtest):
    return playtest.report(list(playtest.rounds(4)))


def test_the_report_is_the_same_on_any_number_of_cores(playtest, report):
    shared_out = playtest.report(list(playtest.rounds(4, workers=3)))

    assert writing.as_data(shared_out) == writing.as_data(report)
    assert shared_out.sections[0].stood == report.sections[0].stood


def test_every_game_is_counted_once_in_each_figure(report):
    [section] = report.sections

    assert sum(section.endings.values()) == report.finished == 4
    assert {it.word: sum(it.counts.values()) for it in section.spreads} == {
        "score.us": 4,
        "score.germany": 4,
    }
    assert {side for side, _ in section.stood} == {"us", "germany"}
    assert section.fell


def ending(report, us, germany, draws=0):
    results = [Result("us", None)] * us + [Result("germany", None)] * germany
    results += [Result("draw", None)] * draws
    return replace(report, games=len(results), outcomes=outcomes_of(results))


@pytest.mark.parametrize(
    ("us", "germany", "verdict"),
    [
        (55, 45, "No side is clearly favoured. US took 55%"),
        (35, 65, "One side is favoured. Germany took 65%"),
        (95, 5, "One side nearly always wins. US took 95%"),
    ],
)
def test_a_verdict_goes_by_the_interval_of_the_decided_games(report, us, germany, verdict):
    assert ending(report, us, germany, draws=50).balance.startswith(verdict)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"stand_ins": [StandIn("counter", "Bren", "invented values")]}, "stand-ins"),
        ({"reported_facts": ["held"]}, "only players can report"),
        ({"games": 101}, "faults cut some games short"),
    ],
)
def test_there_is_no_verdict_on_figures_that_cannot_bear_one(report, change, reason):
    doubtful = replace(ending(report, 95, 5), **change)

    assert doubtful.balance is None
    assert reason in doubtful.why_no_verdict


def test_there_is_no_verdict_on_a_few_decided_games(report):
    assert ending(report, 19, 0, draws=81).balance is None
