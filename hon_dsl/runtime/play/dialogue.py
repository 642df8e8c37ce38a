"""What the table and the app have said during one action."""

from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ..endings.search import Ranges
from ..errors import RefusedError
from ..names import Name
from ..rules.encoding import encode
from ..showing import shown
from ..table import LATER, Omniscient, Question, Table, checked_table

_MOST_LISTED = 12


class PostponedError(Exception):
    """Unwinds the rules when the table leaves a question open."""

    def __init__(self, question: Question) -> None:
        self.question = question


class Dialogue:
    def __init__(
        self, table: Table, given: Iterable[Any] = (), looked_up: Mapping[str, Any] | None = None
    ) -> None:
        self.table = checked_table(table)
        self.given = deque(given)
        """Answers from an earlier run of this action, which come before the table's."""
        self.answers: list[Any] = []
        self.looked_up = dict(looked_up or {})
        """What the app's input functions said. These and the answers are encoded."""

    @property
    def knows_all(self) -> bool:
        return bool(self.given) or isinstance(self.table, Omniscient)

    def ask(self, question: Question) -> Any:
        said = self.given.popleft() if self.given else self.table.answer(question)
        if said is LATER:
            raise PostponedError(question)
        answer = accepted(question, said)
        self.answers.append(encode(answer))
        return answer


def accepted(question: Question, given: object) -> Any:
    """The option, or the options, that an answer stands for."""
    if isinstance(question.options, Ranges):
        if given not in question.options:
            raise _refusal(question, f"{given!r} is not on offer, only {question.options}")
        return given
    if question.several is None:
        return question.options[_index(question, question.options, given)]
    least, most = question.several
    if not isinstance(given, list | tuple) or not least <= len(given) <= most:
        amount = f"{most}" if least == most else f"up to {most}"
        raise _refusal(question, f"{shown(given)} is not a list of {amount}")
    left = list(question.options)
    return tuple(left.pop(_index(question, left, each)) for each in given)


def _index(question: Question, options: Sequence[Any], given: object) -> int:
    """An answer may be the option itself, its JSON form, or the name of a card or rule."""
    if isinstance(options, range):
        if type(given) is int and given in options:
            return options.index(given)
        raise _refusal(question, f"{given!r} is not from {options[0]} to {options[-1]}")
    for index, option in enumerate(options):
        if isinstance(option, bool) == isinstance(given, bool) and option == given:
            return index
    for index, option in enumerate(options):
        if isinstance(given, list | dict) and encode(option) == given:
            return index
        if isinstance(option, Name) and option.name == given:
            return index
    listed = ", ".join(map(shown, options[:_MOST_LISTED]))
    more = " and more" if len(options) > _MOST_LISTED else ""
    raise _refusal(question, f"{shown(given)} is not on offer, only {listed}{more}")


def _refusal(question: Question, complaint: str) -> RefusedError:
    return RefusedError(
        f"{question.prompt} The answer {complaint}.", filter(None, [question.about])
    )
