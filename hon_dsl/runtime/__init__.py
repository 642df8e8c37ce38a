"""Plays games with the rules that `hon build` generates. It needs only the standard library.

These names are for apps. Generated code imports `hon_dsl.runtime.support`.
"""

from .actions import Action
from .board import Position
from .campaign import Campaign
from .errors import (
    FactError,
    HonError,
    InputError,
    RecordError,
    RefusedError,
    RuleError,
    UnknownNameError,
    VersionError,
    VictoryError,
)
from .facts import Result
from .game import Game
from .pieces import Piece
from .rulebook import Rulebook
from .table import Question, Scripted, Seeded, Table
from .trace import Explanation

__all__ = [
    "Action",
    "Campaign",
    "Explanation",
    "FactError",
    "Game",
    "HonError",
    "InputError",
    "Piece",
    "Position",
    "Question",
    "RecordError",
    "RefusedError",
    "Result",
    "RuleError",
    "Rulebook",
    "Scripted",
    "Seeded",
    "Table",
    "UnknownNameError",
    "VersionError",
    "VictoryError",
]
