"""A game asks for an input only if it can have the pieces that the input is read for."""

import pytest
from support import rulebook

from hon_dsl.runtime import InputError, Seeded

TRAPS = """
pack "Traps"

kind trap
kind pit is trap

input depth: number "How deep a trap is"
state harm: number = 0

value danger(t: trap): number = depth
value danger_if_any(t: trap or none): number = depth

rule "Falling":
  always
  at start of order phase:
    add sum(danger(t) for t in every trap) to harm

rule "Digging":
  at end of order phase:
    create pit

rule "Sounding":
  at end of order phase:
    add danger_if_any(none) to harm

scenario "Field":
  sides us, germany
  turns 2
  victory:
    draw otherwise
"""


def test_an_input_is_not_needed_without_the_piece_that_it_is_read_for():
    with rulebook(TRAPS) as rules:
        game = rules.start("Field", Seeded(1))
        while game.result is None:
            game.apply(game.actions()[0])
        assert game.value("harm") == 0


@pytest.mark.parametrize(
    "line",
    [
        "setup:\n    create trap",
        'map:\n    row "A"\n    place pit "Pit" at (1, 1)',
        'uses rule "Digging"',
        'uses rule "Sounding"',
    ],
)
def test_it_is_needed_once_such_a_piece_can_appear_or_it_is_read_without_one(line):
    with rulebook(f"{TRAPS}  {line}\n") as rules:
        with pytest.raises(InputError, match=r'values\["depth"\] is missing'):
            rules.start("Field", Seeded(1))
        game = rules.start("Field", Seeded(1), {"values": {"depth": 3}, "terrain": []})
        while game.result is None:
            game.apply(game.actions()[0])
        assert game.value("harm") > 0
