"""A design fault that is planted in a sound scenario is reported, on its line."""

from functools import cache
from typing import NamedTuple

import pytest
from support import project, report, sound
from support.mirrored import KINDS, playtest_of, text

GAMES = 4
VICTORY = "  victory:\n"


class Plant(NamedTuple):
    kind: str
    old: str
    new: str
    heading: str
    """The kind of the fault, or of what never happened."""
    said: str
    line: str
    """How the line that gets the blame begins."""


def adding(kind, lines, *expected):
    return Plant(kind, VICTORY, f"{lines}\n{VICTORY}", *expected)


PLANTS = {
    "an objective behind impassable ground": Plant(
        "hold",
        "(6, 1)\n",
        "(6, 1)\n  building on (6, 2) to (6, 6), (7, 2), (7, 6)\n"
        'counter "Building": building, cover 2, ruined_cover 1, strength 9,\n'
        "    for_infantry impassable, for_vehicles impassable\n",
        "objective",
        "Nobody reached “Crossroads”",
        "place crossroads",
    ),
    "an objective that is too far for the turns": Plant(
        "escort", "turns 7", "turns 3", "objective", "reached the zone `east`", "zone east"
    ),
    "reserves with no entrance": adding(
        "hold",
        "  modify may_deploy(u: vehicle):\n    only if u.side == us\n    set to no",
        "unit",
        "Car (US) never got onto the board.",
        'unit "Car"',
    ),
    "a zone too small for its army": Plant(
        "hold", "(1, 1) to (2, 7)", "(1, 1) to (1, 2)", "unit", "never got onto the board", "unit"
    ),
    "an event after every game has ended": adding(
        "points",
        "  ends early if turn >= 2\n  at start of order phase, turn 5:\n    add 5 to earned(us)",
        "timed event",
        "never happened",
        "at start of order phase, turn 5",
    ),
    "a special rule whose condition never holds": adding(
        "hold",
        "  modify fire_roll(u, target):\n    only if distance(u, target) > 20\n    add 1",
        "special rule",
        "never applied",
        "modify fire_roll",
    ),
    "a result that needs more points than there are": Plant(
        "points",
        VICTORY,
        f"{VICTORY}    most score by 500 wins major\n",
        "result",
        "US: major victory",
        "most score by 500",
    ),
    "a fact whose range is too short": Plant(
        "exit", "0..8", "0..2", "out of range", "but has to be", "fact exited"
    ),
    "an assumption that the rules break": adding(
        "exit",
        "  assume exited(us) == 0 or exited(germany) == 0",
        "assumption broken",
        "breaks `assume",
        "assume",
    ),
    "a rule that fails once a unit is gone": adding(
        "kill",
        "  after eliminate(gone):\n"
        "    hit(first([u in units where u.name == gone.name and u.side == gone.side]))",
        "rule fails",
        "has no item 1",
        "hit(first(",
    ),
    "a phase that nobody may finish": adding(
        "hold",
        "  forbid finish(germany):\n    only if turn == 3 and phase == supply",
        "cannot go on",
        "supply phase, turn 3",
        "forbid finish",
    ),
}


def report_of(checked, games=GAMES):
    with playtest_of(checked) as test:
        return test.report(list(test.rounds(games)))


def remarks(found):
    faults = [(it.fault.kind, it.fault.message, it.line.text) for it in found.findings]
    return faults + [(it.kind, it.message, it.line.text) for it in found.unseen]


@cache
def when_sound(kind):
    # Few officers get through, so it takes more games to see one from each side.
    return report_of(sound(text(kind)), 10 * GAMES if kind == "escort" else GAMES)


@pytest.mark.parametrize("kind", KINDS)
def test_a_sound_scenario_has_no_fault_and_lacks_at_most_a_rare_result(kind):
    found = when_sound(kind)

    assert found.finished == found.games
    assert [each for each in remarks(found) if each[0] != "result"] == []
    assert found.stand_ins == []


@pytest.mark.parametrize("name", PLANTS)
def test_a_planted_fault_is_reported_on_its_line(name):
    plant = PLANTS[name]
    assert text(plant.kind).count(plant.old) == 1
    checked = project(text(plant.kind).replace(plant.old, plant.new))
    assert not checked.has_errors, report(checked)

    def is_it(heading, said, line):
        return heading == plant.heading and plant.said in said and line.startswith(plant.line)

    found = remarks(report_of(checked))

    assert any(is_it(*each) for each in found), found
    assert not any(is_it(*each) for each in remarks(when_sound(plant.kind)))


def test_a_ban_that_stops_the_player_has_applied():
    bans = (
        "  forbid fire(u):\n    only if u.side == us\n  forbid assault(u):\n    only if turn > 7\n"
    )

    found = remarks(report_of(project(text("hold").replace(VICTORY, bans + VICTORY))))

    assert [said for kind, said, _ in found if kind == "special rule"] == [
        "`forbid assault(u)` never stopped anything that the player tried."
    ]


def test_a_range_fault_gives_the_furthest_that_the_fact_went():
    found = report_of(project(text("exit").replace("0..8", "0..1")))

    furthest = max(max(each.counts) for each in found.sections[0].spreads)
    assert furthest > 2
    assert f"came to {furthest}," in found.findings[0].fault.message


def test_a_missing_plain_victory_is_not_called_just_a_victory():
    graded = f"{VICTORY}    us major if holds(us)\n    us if holds(germany) and turn < 7\n"
    checked = project(text("hold").replace(f"{VICTORY}    most holds wins\n", graded))

    assert "No game ended in “US: plain victory”." in [it[1] for it in remarks(report_of(checked))]
