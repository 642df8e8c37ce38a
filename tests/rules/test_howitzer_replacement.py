"""Cut Off the Bridges holds the howitzer's replacement to 40 points.

Prices come only with an army's lines, so an `example` cannot give them.
"""

from collections.abc import Iterator

import pytest
from support.artwork import OPEN_GROUND
from support.books import INPUTS
from support.books.common import Data
from support.playing import RULES

import hon_dsl
from hon_dsl.runtime import Game, RefusedError, Rulebook, Seeded

SCENARIO = "Cut Off the Bridges"
HOWITZER = "10.5 cm LeFH18"
PUMA = {"unit": "Puma", "costs": 40}
GUN = {"unit": "PaK 40", "costs": 25}
GEAR = {"option": "Veteran", "costs": 15}


@pytest.fixture(scope="module")
def rules() -> Iterator[Rulebook]:
    with hon_dsl.check(RULES).rulebook() as rulebook:
        yield rulebook


def start(rules: Rulebook, lines: list[Data], *, replaced: bool) -> Game:
    inputs = INPUTS[SCENARIO]
    values = inputs["values"] | OPEN_GROUND | {"howitzer_replaced": replaced}
    unlisted = inputs["unlisted"] | {f"Replacement for the {HOWITZER}": lines}
    return rules.start(SCENARIO, Seeded(1), inputs | {"values": values, "unlisted": unlisted})


@pytest.mark.parametrize("lines", [[PUMA], [GUN, GEAR]])
def test_forty_points_take_its_place(rules: Rulebook, lines: list[Data]) -> None:
    game = start(rules, lines, replaced=True)

    assert not game.piece(HOWITZER).in_play


@pytest.mark.parametrize("lines", [[GUN], [PUMA, GEAR]])
def test_any_other_sum_is_refused(rules: Rulebook, lines: list[Data]) -> None:
    with pytest.raises(RefusedError, match="exactly 40 points"):
        start(rules, lines, replaced=True)


@pytest.mark.parametrize("lines", [[PUMA], [GEAR]])
def test_nothing_is_fielded_beside_it(rules: Rulebook, lines: list[Data]) -> None:
    with pytest.raises(RefusedError, match="not both"):
        start(rules, lines, replaced=False)
