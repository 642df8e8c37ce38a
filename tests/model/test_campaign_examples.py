import pytest
from support import failures, project, sound

CAMPAIGN = """
pack "War"
input rain: number = 0
scenario "Ford":
  sides us, germany
  turns 2
  victory:
    draw otherwise
campaign "Summer":
  play "Ford"
  example "e":
    given {}
    then us wins
"""


@pytest.mark.parametrize("given", ["turn = 2", "rain = 1"])
def test_only_what_belongs_to_a_scenario_can_be_given(given):
    [found] = project(CAMPAIGN.format(given)).diagnostics
    assert found.message.startswith("A campaign's example only gives results")


def test_a_result_can_be_given():
    assert not failures(sound(CAMPAIGN.format('"Ford".winner = us')))
