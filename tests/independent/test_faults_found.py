"""Faults that the random packs brought to light."""

from support import failures, sound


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
