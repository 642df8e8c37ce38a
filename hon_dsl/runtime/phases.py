"""The phases of a turn."""

from enum import StrEnum


class Phase(StrEnum):
    SETUP = "setup"
    ORDER = "order"
    ACTIVATION = "activation"
    SUPPLY = "supply"
