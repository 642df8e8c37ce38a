"""What the player says when a rule asks it something."""

import random
from typing import Any

from hon_dsl.runtime import Piece, Question
from hon_dsl.runtime.play.engine import Engine
from hon_dsl.runtime.rules.pieces import Roll

from .sampling import Liking

_WILLINGNESS = 0.85


def answer(game: Engine, question: Question, chance: random.Random, liking: Liking) -> object:
    if question.kind == "agree":
        return _agrees(game, question, chance)
    options: list[Any] = sorted(question.options, key=lambda it: -liking(it) - chance.random())
    return options[: question.several[1]] if question.several else options[0]


def _agrees(game: Engine, question: Question, chance: random.Random) -> bool:
    """A rule seldom offers what would harm the side, except a change to a roll that suits it."""
    rolls = (it for frame in reversed(game.frames) for it in frame.arguments)
    roll = next((each for each in rolls if isinstance(each, Roll)), None)
    if roll is None or not isinstance(roll.roller, Piece):
        return chance.random() < _WILLINGNESS
    is_own = game.allied(roll.roller.side, question.side or "")
    if not roll.faces:
        return is_own
    return roll.face <= 2 if is_own else roll.face >= roll.sides - 1
