"""What an app gets when it asks a game for a word."""

from collections.abc import Sequence
from typing import Any

from ..rules.handlers import Input, State
from .actions import decoded
from .context import Context
from .deciding import known_fact


def read(game: Context, word: str, arguments: Sequence[object]) -> Any:
    scenario = game.progress.scenario
    assert scenario
    if not arguments:
        if word in game.endings.facts:
            return known_fact(game, word)
        for each in scenario.all_attributes():
            if each.word == word:
                return getattr(scenario, each.python_name)
    name = scenario.about.name
    declared = game.rules.word_in_play(word, name.pack, name.name)
    if isinstance(declared, State):
        return game.variable(declared).value
    function = declared.function if isinstance(declared, Input) else declared.read
    return function(game, *decoded(game, declared, arguments))
