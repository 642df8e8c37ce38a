"""Faults that the random packs brought to light."""

import pytest
from support import codes, failures, sound


def test_a_pack_may_be_called_after_an_ability_that_has_state():
    checked = sound("""
        pack "Lantern"
        kind scout is unit:
          pace: number = 1
        ability "Lantern":
          state oil: number = 3
        example "both readings":
          given a: scout, with "Lantern"
          then a."Lantern".oil == 3 and a."Lantern".pace == 1
        """)
    assert failures(checked) == {}


def test_a_list_can_be_set_to_nothing():
    checked = sound("""
        value cargo: list of number = [1]
        rule "Jettison":
          modify cargo:
            set to []
          example "nothing is left":
            then cargo is empty
        """)
    assert failures(checked) == {}


def test_a_rule_that_clashes_with_itself_is_not_told_to_override_itself():
    checked = sound("""
        value wind: number = 0
        ability "Vane"(n):
          modify wind:
            set to n
        example "two bearers":
          given a: unit, with "Vane"(1)
          given b: unit, with "Vane"(2)
          then wind == 1
        """)
    assert "Give it a guard" in failures(checked)["two bearers"].happened


@pytest.mark.parametrize("name", ["Anvil", "Zephyr"])
def test_every_pair_that_clashes_is_reported_whatever_the_names(name):
    assert codes(f"""
        value wind: number = 0
        ability "{name}":
          modify wind: set to 1
        ability "Gale":
          modify wind: set to 2
        ability "Monsoon":
          modify wind: set to 2
        """) == ["set-clash", "set-clash"]
