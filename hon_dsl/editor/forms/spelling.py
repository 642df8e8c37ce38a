"""How what a person types into a form is written in a pack."""

import re
import textwrap
from collections.abc import Container, Sequence
from itertools import count

from hon_dsl.diagnostics.wording import one_line
from hon_dsl.editor.rename import RefusedError
from hon_dsl.syntax.building import quoted
from hon_dsl.syntax.scanner import folded, scan
from hon_dsl.website.escaping import unwrapped

_CONTROLS = re.compile("[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff]")
_FILLERS = ("the", "a", "an", "of", "is", "are", "has", "have", "been", "that", "number")
_LONGEST_WORD = 40
_WIDEST_TEXT = 100


def cleaned(text: str) -> str:
    return one_line(_CONTROLS.sub("", text))


def string(text: str) -> str:
    if not cleaned(text):
        raise RefusedError("This cannot be left blank.")
    return quoted(cleaned(text))


def prose(text: str) -> str:
    """A string, or a long one if the text has several lines or would not fit on one."""
    paragraphs = unwrapped(_CONTROLS.sub("", text))
    if sum(map(len, paragraphs)) == 1 and len(text) <= _WIDEST_TEXT:
        return string(text)
    escaped = "\n\n".join("\n".join(map(_wrapped, lines)) for lines in paragraphs)
    return '"""\n' + textwrap.indent(f'{escaped}\n"""', "  ")


def _wrapped(line: str) -> str:
    line = re.sub(r'\\|"(?=")', r"\\\g<0>", line)
    # A line that starts like an item of a list would keep its break on the sheet.
    glued = re.sub(r" (?=(?:[-*•]|\d{1,2}[.)]) )", "\0", line)
    wrapped = textwrap.fill(glued, _WIDEST_TEXT, break_long_words=False, break_on_hyphens=False)
    return wrapped.replace("\0", " ")


def as_typed(text: str) -> str:
    """A text without the line breaks that only keep a file narrow."""
    return "\n\n".join("\n".join(lines) for lines in unwrapped(text))


def word_for(name: str, taken: Container[str], fallback: str, *, most_words: int = 0) -> str:
    """A word that is free, and is no keyword. With `most_words`, a label is cut down to those."""
    parts = re.findall(r"[^\W_]+", re.sub("['’]", "", folded(name)))
    if most_words:
        parts = [each for each in parts if each not in _FILLERS][-most_words:]
    stem = "_".join(parts)[:_LONGEST_WORD].rstrip("_")
    if not _is_a_name(f"{stem}_1") or not stem:
        stem = f"{fallback}_{stem}" if _is_a_name(f"{fallback}_{stem}") and stem else fallback
    choices = (stem if number == 1 else f"{stem}_{number}" for number in count(1))
    return next(it for it in choices if it not in taken and _is_a_name(it))


def _is_a_name(word: str) -> bool:
    lexemes = scan(word)
    is_one_word = [(it.text, it.terminals) for it in lexemes] == [(word, ("NAME",))]
    return is_one_word and folded(word) == word and word not in ("self", "_")


def position(at: Sequence[float]) -> str:
    return "({:g}, {:g})".format(*at)
