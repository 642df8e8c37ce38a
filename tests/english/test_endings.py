"""An ending says what happens if a part begins at the same check, wherever it is shown."""

import pytest
from support import project

from hon_dsl import english
from hon_dsl.syntax import ast

SCENARIO = """
scenario "S":
  sides us, germany
  turns 6
  part 2 lasts 3 turns once beach
  part 3 lasts 3 turns once town
  fact beach: yes/no
  fact town: yes/no
  fact tanks: 0..3
  {}
  victory:
    draw otherwise
"""


@pytest.mark.parametrize(
    ("line", "after"),
    [
        (
            "early if tanks == 0",
            ["But if part 2 or 3 begins as that same turn ends, play goes on."],
        ),
        (
            "early if tanks == 0 and part == 2",
            ["But if part 3 begins as that same turn ends, play goes on."],
        ),
        ("early if part == 3 and tanks == 0", []),
        ("at once if tanks == 0", ["It ends even if part 2 or 3 would begin then."]),
    ],
)
def test_which_comes_first(line, after):
    model = project(SCENARIO.format(f"ends {line}")).model
    [scenario] = (each for each in model.definitions if each.name == "S")
    [ends] = ast.only(ast.Ends, scenario.body)
    said = english.clause(model, scenario.parts[0], ends)
    assert [english.plain(each.words) for each in said[1:]] == after
