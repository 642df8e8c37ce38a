"""The one interface that every die and every choice goes through."""

import random
from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import Any, Literal, Protocol

from .errors import HonError, RefusedError

QuestionKind = Literal["die", "draw", "choice", "agree", "order", "fact"]


@dataclass(frozen=True)
class Question:
    kind: QuestionKind
    side: str | None
    """Who decides, or who gets the card that is drawn. None for the referee."""
    prompt: str
    options: Sequence[Any]
    """Those of a `draw` are the referee's, since they list a deck or a hand."""
    several: tuple[int, int] | None = None
    """The least and most to pick, when the answer is a list."""
    about: str = ""
    """The name of the rule that asks, or the word of the fact that is asked for."""
    number: int = field(default=0, compare=False, repr=False)
    """How many answers the game has had before this one. It is the referee's: the enemy's count."""


class _Later(Enum):
    LATER = "later"


LATER = _Later.LATER
"""What a table returns to leave a question open."""


class UnansweredError(HonError):
    """The table said `LATER` between two games of a campaign, where no game could wait."""

    def __init__(self, question: Question) -> None:
        advice = "Give it to the campaign's `answer`, and start the game again."
        super().__init__(f"The next game needs an answer first: {question.prompt} {advice}")
        self.question = question


class Table(Protocol):
    def answer(self, question: Question, /) -> object:
        """One of the options, or a list of them if the question has `several`, or `LATER`."""


class Omniscient:
    """The base of a table that no side sees, such as a record or an example.

    It is asked to order all level rules, and not only those that a side may know of.
    """


def checked_table(table: Table) -> Table:
    """Or the mistake would show only at the first die."""
    if isinstance(table, type) or not callable(getattr(table, "answer", None)):
        raise TypeError(f"A table is an object with an `answer`, such as Seeded(1), not {table!r}")
    return table


@dataclass(frozen=True)
class Seeded:
    """Answers at random. It keeps no state, so an action that fails uses up no luck."""

    seed: int = 0

    def answer(self, question: Question) -> object:
        chance = random.Random(f"{self.seed}/{question.number}")
        # Only `random()` is promised to give the same numbers in every Python.
        if question.several is None:
            return question.options[int(chance.random() * len(question.options))]
        least, most = question.several
        count = least + int(chance.random() * (most - least + 1))
        return sorted(question.options, key=lambda _: chance.random())[:count]


class Scripted:
    """Gives prepared dice and answers in order, and leaves the rest to another table."""

    def __init__(
        self, dice: Iterable[int] = (), answers: Iterable[object] = (), then: Table | None = None
    ) -> None:
        self.dice: deque[object] = deque(dice)
        self.answers = deque(answers)
        self.then = then

    def answer(self, question: Question) -> object:
        script = self.dice if question.kind == "die" else self.answers
        if script and (question.kind != "draw" or self.then is None):
            return script.popleft()
        if self.then is None:
            raise RefusedError(f"The script has no answer left for: {question.prompt}")
        return self.then.answer(question)
