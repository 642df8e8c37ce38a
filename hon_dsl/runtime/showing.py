"""Values in the words of the language, for messages, questions and traces."""

import re
from collections.abc import Iterable

from .board import Position
from .lists import LARGEST
from .names import Name

_LONGEST_TEXT = 1_000


def spoken(value: object) -> str:
    if isinstance(value, int) and abs(value) > LARGEST:
        # Python refuses to write out the very largest.
        return f"{'more than ' if value > 0 else 'less than -'}{LARGEST:,}"
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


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
