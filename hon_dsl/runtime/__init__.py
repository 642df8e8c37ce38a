"""Plays games with the rules that `hon build` generates. It needs only the standard library.

These names are for apps. Generated code imports `hon_dsl.runtime.support`.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .board import Board, Position
    from .campaign import Campaign
    from .endings.facts import Result
    from .errors import (
        FactError,
        HonError,
        InputError,
        InputProblem,
        RecordError,
        RecordWarning,
        RefusedError,
        RuleError,
        UnknownNameError,
        VersionError,
        VictoryError,
        WantedInput,
    )
    from .game import Game
    from .names import Name
    from .play.actions import Action
    from .rulebook import Rulebook
    from .rules.pieces import Piece
    from .stages import Stage
    from .state.clock import Clock
    from .state.progress import Message
    from .table import LATER, Question, Scripted, Seeded, Table, UnansweredError
    from .trace import Explanation, Step

__all__ = [
    "LATER",
    "Action",
    "Board",
    "Campaign",
    "Clock",
    "Explanation",
    "FactError",
    "Game",
    "HonError",
    "InputError",
    "InputProblem",
    "Message",
    "Name",
    "Piece",
    "Position",
    "Question",
    "RecordError",
    "RecordWarning",
    "RefusedError",
    "Result",
    "RuleError",
    "Rulebook",
    "Scripted",
    "Seeded",
    "Stage",
    "Step",
    "Table",
    "UnansweredError",
    "UnknownNameError",
    "VersionError",
    "VictoryError",
    "WantedInput",
]

_HOMES = (
    "errors",
    "names",
    "board",
    "table",
    "trace",
    "endings.facts",
    "rules.pieces",
    "state.clock",
    "state.progress",
    "play.actions",
    "stages",
    "game",
    "campaign",
    "rulebook",
)

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """The checker shares a few small modules here, and should not wait for the rest."""
        for home in _HOMES if name in __all__ else ():
            if found := getattr(import_module(f".{home}", __name__), name, None):
                return globals().setdefault(name, found)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
