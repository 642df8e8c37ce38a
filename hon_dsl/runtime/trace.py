"""Why something happened: which rules applied, which did not, and on which guard."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from .board import Position
from .facts import spoken
from .names import Name

_LONGEST_TEXT = 1_000


class Step(NamedTuple):
    depth: int
    text: str
    rule: str = ""
    applied: bool | None = None
    """None when the step is an event, a value or an answer rather than a clause."""
    where: str = ""

    def __str__(self) -> str:
        verdict = {None: "", True: " applies", False: " does not apply"}[self.applied]
        said = ": ".join(filter(None, (self.rule + verdict, self.text)))
        return "  " * self.depth + said + (f"  [{self.where}]" if self.where else "")


@dataclass(frozen=True)
class Explanation:
    result: Any
    steps: tuple[Step, ...]

    def __str__(self) -> str:
        return "\n".join(map(str, self.steps))


def shown(value: object) -> str:
    """A value as the language would write it."""
    if isinstance(value, Name):
        return f'"{value}"'
    if isinstance(value, tuple | list) and not isinstance(value, Position):
        listed = ""
        for index, each in enumerate(value):
            listed += ", " * bool(index) + shown(each)
            if len(listed) > _LONGEST_TEXT:
                break
        return f"[{clipped(listed)}]"
    return "none" if value is None else clipped(spoken(value))


def clipped(text: str) -> str:
    return text if len(text) <= _LONGEST_TEXT else f"{text[:_LONGEST_TEXT]}…"


def shown_call(word: str, arguments: Iterable[object]) -> str:
    listed = ", ".join(map(shown, arguments))
    return f"{word}({listed})" if listed else word


def filled_in(text: str, values: dict[str, object]) -> str:
    """A pack's text, with the values of its declaration's parameters in their blanks."""

    def value(blank: re.Match[str]) -> str:
        found = values.get(blank[1], blank[0])
        return str(found) if isinstance(found, str | Name) else shown(found)

    return re.sub(r"\{(\w+)\}", value, text)
