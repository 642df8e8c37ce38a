"""`abandon_action()` drops what is left of an action, and keeps what has happened."""

import pytest
from support import failures, sound

RULES = """
kind cart is unit:
  tried: number = 0
  moved: number = 0
  cheered: number = 0
  tidied: number = 0
  strain: number = 0

event haul(c: cart):
  add 1 to c.strain until end of haul
  add 10 to c.strain until end of action
  crank(c)
  add 1 to c.moved

event crank(c: cart):
  add 1 to c.tried

ability "Driven":
  borne by cart
  action drive:
    haul(self)
    add 10 to self.moved
  after haul(self): add 1 to self.cheered
  at end of action: add 1 to self.tidied
  at end of activation phase: haul(self)

ability "Rusty":
  borne by cart
  after crank(self): abandon_action()
"""


def failed(abilities, when, then):
    return failures(
        sound(f"""{RULES}
example "one go":
  given c: cart at (1, 1), side us, with {abilities}
  when {when}
  then {then}
""")
    )


def test_an_action_that_nothing_abandons_runs_to_its_end():
    assert failed('"Driven"', "c does drive()", "c.moved == 11 and c.cheered == 1") == {}


@pytest.mark.parametrize(("when", "tidied"), [("c does drive()", 1), ("haul(c)", 0)])
def test_the_rest_is_dropped_and_timed_changes_wear_off(when, tidied):
    then = f"[c.tried, c.moved, c.cheered, c.strain, c.tidied] == [1, 0, 0, 0, {tidied}]"
    assert failed('"Driven", "Rusty"', when, then) == {}


def test_a_point_of_the_turn_is_no_action():
    when = "play reaches end of activation phase"
    assert failed('"Driven", "Rusty"', when, "c.moved == 1 and c.cheered == 1") == {}
