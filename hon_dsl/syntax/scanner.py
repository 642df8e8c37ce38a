"""Text to lexemes, by the grammar's own terminals."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import NamedTuple

from .grammar import grammar

NEWLINE = "_NEWLINE"
STRAY = "STRAY"
"""A character that no terminal matches."""


class Lexeme(NamedTuple):
    terminals: tuple[str, ...]
    """What it could be, likeliest first: a keyword may also be a NAME."""
    text: str
    start: int
    end: int


@cache
def _pattern() -> re.Pattern[str]:
    marks = sorted(
        (text for text in grammar().literals if not text.isalpha()), key=len, reverse=True
    )
    choices = {
        **grammar().patterns,
        "MARK": "|".join(map(re.escape, marks)),
        NEWLINE: r"\n",
        # An unclosed quote takes the rest of its line along, so that it is one mistake.
        STRAY: r'"[^\n]*|\S',
    }
    return re.compile("|".join(f"(?P<{name}>{regex})" for name, regex in choices.items()))


def folded(word: str) -> str:
    return unicodedata.normalize("NFKC", word).lower()


@lru_cache(maxsize=4096)
def _readings(word: str) -> tuple[str, ...]:
    word = folded(word)
    if keyword := grammar().literals.get(word):
        return (keyword,) if keyword in grammar().reserved else (keyword, "NAME")
    shapes = grammar().word_patterns
    return (*(name for name, pattern in shapes.items() if pattern.fullmatch(word)), "NAME")


def scan(text: str) -> list[Lexeme]:
    literals = grammar().literals
    lexemes = []
    for match in _pattern().finditer(text):
        group, found = match.lastgroup or STRAY, match.group()
        if group == "NAME":
            terminals = _readings(found)
        elif group == "MARK":
            terminals = (literals[found],)
        else:
            terminals = (group,)
        lexemes.append(Lexeme(terminals, found, match.start(), match.end()))
    return lexemes
