"""Text to lexemes, by the grammar's own terminals."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import NamedTuple

from . import limits
from .grammar import grammar

NEWLINE = "_NEWLINE"
STRAY = "STRAY"
"""A character that no terminal matches."""

OPENING_QUOTES = '"“”„«'
INVISIBLE = "\u00ad\u200b\u200c\u200d\u2060\ufeff"

# What word processors and other keyboards put in the place of the grammar's marks.
_LOOKALIKES = {
    "≥": ">=", "⩾": ">=", "≤": "<=", "⩽": "<=", "≠": "!=", "=\u0338": "!=", "×": "*", "÷": "/",
    "…": "..", "...": "..", "：": ":", "，": ",", "（": "(", "）": ")",
    **dict.fromkeys("‐‑‒–—−", "-"),
}  # fmt: skip
BRACKET_DEPTHS = {"(": 1, "[": 1, ")": -1, "]": -1}
_WORD_SHAPES = ("COPIES", "DIE")
_LONGEST_ARGUMENTS = 40
# Lines with no quote, then one whose only quote ends it.
_REST_OF_TEXT = re.compile(r'\n[^"“”„«»]*+(?:(?<=\S)["”»]|"")(?=[^\S\n]*+(?:\n|\Z))')
_OPENS_ANOTHER_TEXT = re.compile(r'\n[^\S\n]*+(?:text|erratum|tell(?: \w++)?) ++"""\Z', re.I)


class Lexeme(NamedTuple):
    terminals: tuple[str, ...]
    """The terminals that it could be, likeliest first: a keyword may also be a NAME."""
    text: str
    """The source text, except that a lookalike mark is spelt as the grammar spells it."""
    start: int
    end: int


def virtual(terminal: str, at: int = 0, text: str = "") -> Lexeme:
    """A lexeme that takes up no text, such as an indent or a colon that was left out."""
    return Lexeme((terminal,), text, at, at)


def without_comments(lexemes: list[Lexeme]) -> list[Lexeme]:
    return [each for each in lexemes if each.text[0] != "#"]


@cache
def _pattern(*, long_texts: bool) -> re.Pattern[str]:
    marks = [*(text for text in grammar().literals if not text.isalpha()), *_LOOKALIKES]
    left_out = _WORD_SHAPES if long_texts else (*_WORD_SHAPES, "LONG_STRING")
    choices = {
        **{name: regex for name, regex in grammar().patterns.items() if name not in left_out},
        "MARK": "|".join(map(re.escape, sorted(marks, key=len, reverse=True))),
        NEWLINE: r"\n(?:\s*\n)?",
        # An unclosed quote takes the rest of its line along, so that it is one mistake.
        STRAY: f"[{OPENING_QUOTES}][^\\n]*|[^\\s{INVISIBLE}]",
    }
    either = "|".join(f"(?P<{name}>{regex})" for name, regex in choices.items())
    return re.compile(f"(?=[^ ])(?:{either})")


def folded(word: str) -> str:
    if word.isascii():
        return word.lower()
    return unicodedata.normalize("NFKC", re.sub(f"[{INVISIBLE}]", "", word)).lower()


def opens_long_text(text: str) -> bool:
    return len(text) > 2 and not text[:3].strip(OPENING_QUOTES)


@lru_cache(maxsize=4096)
def _readings(word: str) -> tuple[str, ...]:
    word = folded(word)
    if keyword := grammar().literals.get(word):
        return (keyword,) if keyword in grammar().reserved else (keyword, "NAME")
    return (*(it for it in _WORD_SHAPES if re.fullmatch(grammar().patterns[it], word)), "NAME")


def scan(text: str) -> list[Lexeme]:
    """Returns the lexemes, comments included. It stops after one more than `limits.LEXEMES`."""
    literals = grammar().literals
    lexemes: list[Lexeme] = []
    matches = _pattern(long_texts=True).finditer(text)
    long_texts, lacks_a_close = True, text.count('"""') % 2 == 1
    while (match := next(matches, None)) and len(lexemes) <= limits.LEXEMES:
        group, found = match.lastgroup or STRAY, match.group()
        if group == "NAME":
            terminals = _readings(found)
        elif group == "MARK":
            found = _LOOKALIKES.get(found, found)
            terminals = (literals[found],)
        elif group == "NUMBER" and _ends_in_times(text, lexemes):
            lexemes[-1] = Lexeme(("COPIES",), f"x{found}", lexemes[-1].start, match.end())
            continue
        elif group == STRAY and found[0] in OPENING_QUOTES:
            # Nothing below closes a long text, and looking again each time would be quadratic.
            long_texts = long_texts and not opens_long_text(found)
            rest = _REST_OF_TEXT.match(text, match.end())
            terminals, found = (STRAY,), found + (rest[0] if rest else "")
            matches = _pattern(long_texts=long_texts).finditer(text, match.start() + len(found))
        elif group == "LONG_STRING" and lacks_a_close and _OPENS_ANOTHER_TEXT.search(found):
            # Closing it there would turn the rest of the file inside out.
            terminals, found, lacks_a_close = (STRAY,), found.partition("\n")[0], False
            matches = _pattern(long_texts=long_texts).finditer(text, match.start() + len(found))
        else:
            terminals = (group,)
        end = match.start() + len(found) if terminals == (STRAY,) else match.end()
        lexemes.append(Lexeme(terminals, found, match.start(), end))
    return lexemes


def _ends_in_times(text: str, lexemes: list[Lexeme]) -> bool:
    """Whether a number here is a count, after a times sign, as in `"Wader"(2) x 3`."""
    if len(lexemes) < 2 or text[lexemes[-1].start : lexemes[-1].end] not in ("×", "x", "X"):
        return False
    depth = 0
    for lexeme in lexemes[-2:-_LONGEST_ARGUMENTS:-1]:
        if not depth and lexeme.text != ")":
            return lexeme.terminals[0] in ("STRING", "QUALIFIED_STRING")
        depth += (lexeme.text == ")") - (lexeme.text == "(")
    return False
