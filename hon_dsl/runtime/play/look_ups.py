"""The answer to a top-level input, from a constant, an app's function or its default."""

import json
from collections.abc import Callable
from typing import Any

from ..errors import InputError, InputProblem
from ..inputs import wanted
from ..memo import kept
from ..rules.encoding import MisfitError, encode
from ..rules.handlers import KEEP, Input
from ..showing import shown_call
from .context import Context


def look_up(
    game: Context,
    key: str,
    *arguments: object,
    default: Callable[[], object] | None = None,
    on_faces: Callable[[], object] | None = None,
) -> Any:
    supplied = game.inputs.values.get(key, KEEP)
    if callable(supplied) or key in game.inputs.lacking:
        supplied = _asked(game, key, arguments)
    if supplied is not KEEP:
        return supplied
    if on_faces and game.inputs.walls:
        return on_faces()
    if default is None:
        raise _error(game, key, arguments, "is needed, but was not given", is_missing=True)
    return default()


@kept
def _asked(game: Context, key: str, arguments: tuple[Any, ...]) -> Any:
    """Each question is put once in an action, and its answer goes into the record."""
    game.occasion.get()
    looked_up, question = game.dialogue.looked_up, key + json.dumps(encode(arguments))
    answer = looked_up.get(question, KEEP)
    if answer is KEEP:
        if key in game.inputs.lacking:
            advice = "is needed. Give `replay` the game's `functions` again"
            raise _error(game, key, arguments, advice, is_missing=True)
        if (answer := game.inputs.values[key](*arguments)) is KEEP:
            return KEEP
    try:
        value = game.decoder.decode(answer, _input(game, key).function.__annotations__["return"])
    except MisfitError as misfit:
        raise _error(game, key, arguments, str(misfit), is_missing=False) from None
    looked_up[question] = encode(value)
    return value


def _input(game: Context, key: str) -> Input:
    declared = game.rules.vocabulary[key]
    assert isinstance(declared, Input)
    return declared


def _error(
    game: Context, key: str, arguments: tuple[Any, ...], complaint: str, *, is_missing: bool
) -> InputError:
    declared = _input(game, key)
    said, described = shown_call(declared.word, arguments), wanted.of_input(declared, game.sides)
    return InputError([InputProblem(f"{said} {complaint}", described, is_missing=is_missing)])
