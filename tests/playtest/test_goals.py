"""The player finds a goal however its fact is worded, and the report says when it has not."""

import pytest
from support import sound
from support.mirrored import KINDS, playtest_of, text

FARMS = (
    KINDS["points"][0].replace("place objective", "place {}: objective").format("north", "south")
)


def worded(kind, formula, pieces=None):
    """The US wins if the formula holds."""
    own, ending = KINDS[kind]
    table = f"  fact won: yes/no = {formula}\n  victory:\n    us if won\n    germany otherwise"
    whole = text(kind).replace(ending, table)
    return sound(whole.replace(own, pieces) if pieces else whole)


def study_of(checked):
    with playtest_of(checked) as test:
        return test.briefings[0].study


def test_an_exit_counts_though_one_unit_is_not_enough():
    study = study_of(worded("exit", "units_exited(us) >= 3"))

    assert [(it.side, it.actions) for it in study.goals] == [("us", ("leave_map",))]
    assert study.unmoved == []


@pytest.mark.parametrize(
    ("formula", "wanted"),
    [
        ("losses(germany) >= 5", {"Officer", "Lead Squad", "Squad", "Car"}),
        ('not any(u.name == "Squad" and u.side == germany for u in every unit)', {"Squad"}),
    ],
)
def test_a_kill_counts_though_one_is_not_enough(formula, wanted):
    losses = study_of(worded("kill", formula)).losses

    assert {key for key, worth in losses.items() if worth["us"] > 0} == {
        ("germany", name) for name in wanted
    }


def test_two_objectives_count_though_neither_is_enough():
    study = study_of(worded("points", "north.holder == us and south.holder == us", FARMS))

    assert [(it.side, it.spaces) for it in study.goals] == [("us", it) for it in study.landmarks]
    assert len(study.goals) == 2


def test_there_is_no_verdict_if_nothing_was_found_to_move_a_fact():
    with playtest_of(worded("kill", "losses(germany) > 50")) as test:
        report = test.report(list(test.rounds(1)))

    assert report.why_no_verdict == "the player found no way to aim at `won`"


def test_a_side_with_no_zone_deploys_in_a_stand_in():
    checked = sound(text("hold").replace("    zone west for us on (1, 1) to (2, 7)\n", ""))
    with playtest_of(checked) as test:
        report = test.report(list(test.rounds(1)))
        [home] = test.briefings[0].study.homes.values()

    assert [(it.name, it.used) for it in report.stand_ins] == [
        ("where US deploys", "a strip along the west edge")
    ]
    assert {it.x for it in home} == {1, 2}
    assert any(side == "us" and space.x < 7 for side, space in report.sections[0].stood)
