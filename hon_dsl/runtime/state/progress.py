"""What has been said and decided in a game."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from ..endings.facts import Result
from ..rules.definitions import RuleInstance
from ..tracked import Tracked


class Message(NamedTuple):
    """What a `tell` said."""

    side: str | None
    """None for everyone."""
    text: str
    turn: int


class Progress(Tracked):
    scenario: RuleInstance | None = None
    """None until the scenario is set up, and in an example that has none."""
    reported: Mapping[str, Any] = {}
    """Facts that the players have volunteered this turn, or been asked in this action."""
    just_asked: tuple[str, ...] = ()
    questions: int = 0
    """How many the table has answered."""
    messages: tuple[Message, ...] = ()
    result: Result | None = None
