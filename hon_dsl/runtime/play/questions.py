"""The questions that the rules put to the table."""

from collections.abc import Sequence
from typing import Any, TypeVar

from ..budget import charge
from ..endings.search import Ranges
from ..lists import counted
from ..names import Name
from ..rules.encoding import encode
from ..showing import shown
from ..table import Question, QuestionKind
from . import secrecy
from .context import Context

T = TypeVar("T")

_A_QUESTION = 10
"""In steps."""


def ask(
    game: Context,
    kind: QuestionKind,
    side: str | None,
    prompt: str,
    options: Sequence[Any],
    several: tuple[int, int] | None = None,
    about: str = "",
) -> Any:
    game.spend(_A_QUESTION)
    offered = 0 if isinstance(options, range | Ranges) else len(options)
    charge(offered * (1 + (several or (0, 0))[1] // 10))
    about = about or secrecy.asking_rule(game, None if kind == "draw" else side)
    number = game.progress.questions
    answer = game.dialogue.ask(Question(kind, side, prompt, options, several, about, number))
    game.progress.questions = number + 1
    if game.trace is not None and kind not in ("die", "draw"):
        game.note(f"{prompt} {side or 'The table'} answers {shown(answer)}")
    return answer


def ask_order(game: Context, level: Sequence[Name], offered: Sequence[Name], why: str) -> Name:
    """Which goes first. Those that are not offered follow, and no side is asked about them.

    The history has the answer either way, so it holds whatever is offered when it is replayed.
    """
    dialogue, prompt = game.dialogue, "Which of these goes first?"
    number, is_a_choice = game.progress.questions, len(offered) > 1
    if dialogue.knows_all or is_a_choice:
        options = level if dialogue.knows_all else offered
        first: Name = ask(game, "order", game.clock.initiative, prompt, options)
        game.progress.questions = number + is_a_choice
    else:
        game.spend(_A_QUESTION)
        dialogue.answers.append(encode(first := (offered or level)[0]))
        game.note(f"{shown(first)} goes first. Nobody is asked, {why}")
    return first


def agrees(game: Context, side: str) -> bool:
    return bool(ask(game, "agree", side, secrecy.proposal(game, side), (True, False)))


def choose(game: Context, side: str | None, prompt: str, options: tuple[T, ...]) -> T | None:
    """With no side, chance picks."""
    if len(set(counted(options))) <= 1:
        return options[0] if options else None
    picked: T = ask(game, "choice" if side else "draw", side, prompt, options)
    return picked


def choose_several(
    game: Context,
    side: str | None,
    prompt: str,
    options: tuple[T, ...],
    most: int,
    *,
    exactly: bool,
) -> tuple[T, ...]:
    most = max(0, min(most, len(options)))
    if most == 0 or (exactly and len(options) == 1):
        return options[:most]
    several = (most if exactly else 0, most)
    return tuple(ask(game, "choice" if side else "draw", side, prompt, options, several))
