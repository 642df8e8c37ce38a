"""A roll: its triggers, its bonus and its dice."""

from typing import Any, ParamSpec

from ..errors import RuleError
from ..rules.handlers import Event
from ..rules.pieces import Piece, Roll
from ..showing import shown
from .context import Context
from .events import run_triggers
from .questions import ask
from .values import Reader

A = ParamSpec("A")


def roll(game: Context, count: int, sides: int, roller: Piece | None = None) -> Roll[Any]:
    return _make(game, Roll(game.memo, sides, count, roller), None, ())


def roll_for(
    game: Context,
    count: int,
    sides: int,
    purpose: Reader[A, int],
    /,
    *arguments: A.args,
    **_: A.kwargs,
) -> Roll[Any]:
    roller = next((each for each in arguments if isinstance(each, Piece)), None)
    return _make(game, Roll(game.memo, sides, count, roller, purpose.key), purpose, arguments)


def _make(
    game: Context, roll: Roll[Any], purpose: Reader[..., int] | None, arguments: tuple[Any, ...]
) -> Roll[Any]:
    with game.inside(ROLL, (roll,)) as frame:
        run_triggers(game, "before", "roll", (roll,))
        if purpose:
            roll.bonus += purpose(game, *arguments)
        game.note_happened(ROLL, (roll,))
        _throw(game, roll)
    game.expire(frame)
    return roll


def reroll(game: Context, roll: Roll[Any]) -> None:
    with game.inside(ROLL, (roll,)) as frame:
        _throw(game, roll)
    game.expire(frame)


def _throw(game: Context, roll: Roll[Any]) -> None:
    faces = range(1, roll.sides + 1)
    dice = game.times(roll.dice)
    roll.faces = tuple(ask(game, "die", None, f"Roll {roll}.", faces) for _ in dice)
    game.note(f"rolled {shown(roll.faces)} {roll.bonus:+}, for a total of {roll.total}")
    run_triggers(game, "after", "roll", (roll,))


def check_faces(changed: Roll[Any]) -> None:
    for face in changed.faces:
        if not 1 <= face <= changed.sides:
            raise RuleError(
                f"A d{changed.sides} cannot show {face}. To add to it, use its `bonus`."
            )


ROLL: Event[[Roll[Any]]] = Event("roll", reroll, "", 0)
