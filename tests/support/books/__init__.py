"""Inputs for every bundled scenario. All are made up: the books show them only as pictures."""

from typing import Any

from . import carentan, civilians_under_fire, gazette_1, gazette_2

CAMPAIGN = "Carentan Campaign"
CAMPAIGN_SCENARIOS = list(carentan.INPUTS)

INPUTS: dict[str, dict[str, Any]] = {
    **gazette_1.INPUTS,
    **gazette_2.INPUTS,
    **civilians_under_fire.INPUTS,
    **carentan.INPUTS,
}
