"""An ability that is only on a declared counter is in play like any other."""

import pytest
from support import project, sound

from hon_dsl.website.scenarios.uses import uses_of

PACK = """
pack "Club"
kind soldier is unit
kind wood is terrain
ability "Nimble"(extra: number):
  borne by piece
  text "It moves {{extra}} further."
counter "Scouts": soldier, with "Nimble"(2)
counter "Old Scouts": "Scouts"
counter "Guides" for blue: soldier, with "Nimble"(2)
counter "Copse": wood, with "Nimble"(2)
face "Forest":
  wood "Copse" on (1, 1)
scenario "S":
  sides red, blue
  turns 2
  {lines}
  victory:
    draw otherwise
"""


def fielded(lines):
    model = sound(PACK.format(lines=lines)).model
    [scenario] = [it for it in model.definitions if it.kind == "scenario"]
    return [
        (it.definition.name, it.words) for it in uses_of(model, scenario) if it.role == "fielded"
    ]


@pytest.mark.parametrize(
    "lines",
    [
        'army red:\n    unit "Scouts"',
        'army red:\n    unit "Old Scouts"',
        'army blue:\n    unit "Guides"',
        'map:\n    row "A"\n    place unit "Guides" at (1, 1), side blue',
        'map:\n    row "Forest"',
        'at start of turn 2:\n    create unit "Scouts", side red',
    ],
)
def test_the_sheet_lists_it(lines):
    assert fielded(lines) == [("Nimble", {"extra": "2"})]


@pytest.mark.parametrize("name", ["Guides", "Cooks"])
def test_a_counter_that_serves_no_piece_adds_nothing(name):
    assert fielded(f'army red:\n    unit "{name}"') == []


def test_the_check_follows_it_though_another_scenario_gives_it_too():
    loyal = """
ability "Loyal":
  at end of turn:
    only if named("Boss").in_play
    tell "Hurrah."
counter "Guards": soldier, with "Loyal"
scenario "T":
  sides red, blue
  turns 2
  army red:
    unit "Boss", with "Loyal"
  victory:
    draw otherwise
"""

    def failures(unit):
        checked = project(PACK.format(lines=f'army red:\n    unit "{unit}"') + loyal)
        return [it.message for it in checked.diagnostics if it.code.word == "may-fail"]

    [message] = failures("Guards")
    assert message.startswith('"S" has no piece called "Boss"')
    assert failures("Scouts") == []
