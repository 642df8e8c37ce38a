"""Plays games with the rules that `hon build` generates. It needs only the standard library.

These names are for apps. Generated code imports `hon_dsl.runtime.support`.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .actions import Action
    from .board import Board, Position
    from .campaign import Campaign
    from .clock import Clock
    from .engine import Message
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
    from .names import Name
    from .pieces import Piece
    from .rulebook import Rulebook
    from .table import Question, Scripted, Seeded, Table
    from .trace import Explanation, Step

__all__ = [
    "Action",
    "Board",
    "Campaign",
    "Clock",
    "Explanation",
    "FactError",
    "Game",
    "HonError",
    "InputError",
    "Message",
    "Name",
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
    "Step",
    "Table",
    "UnknownNameError",
    "VersionError",
    "VictoryError",
]

_HOMES = (
    "errors",
    "names",
    "board",
    "facts",
    "pieces",
    "table",
    "trace",
    "clock",
    "engine",
    "actions",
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
