"""Whether a handout needs smaller type to stay on one sheet of paper."""

from collections.abc import Iterable

from hon_dsl.english import Sentence, plain

from .armies import Army

_LETTERS_IN_A_LINE = 62
_LINES_BESIDE_THE_MAP = 135
"""What two pages hold at the usual size, after a large map, its legend and a victory table."""


def is_crowded(texts: Iterable[str], sentences: Iterable[Sentence], armies: list[Army]) -> bool:
    paragraphs = (*texts, *map(_in_full, sentences))
    lines = sum(len(each) // _LETTERS_IN_A_LINE + 1 for each in paragraphs)
    return lines + max(map(_height, armies), default=0) > _LINES_BESIDE_THE_MAP


def _height(army: Army) -> int:
    """A subtitle or a list of default units usually runs on to a second line."""
    lines = (row.line for row in army.rows)
    return sum(2 if it.default or (it.item and it.item.subtitle) else 1 for it in lines)


def _in_full(sentence: Sentence) -> str:
    return " ".join((plain(sentence.words), sentence.code, *map(_in_full, sentence.parts)))
