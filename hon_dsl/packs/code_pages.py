"""What is said and done about a file that is not Unicode, whose letters may be misread."""

import re

from hon_dsl.diagnostics import Diagnostic, Source, Span, codes

from .decoding import in_code_page

_WORD = re.compile(r"[A-Za-z]{0,20}[^\0-\x7f](?:[A-Za-z]|[^\0-\x7f]){0,20}")
# The punctuation that `hon fmt` respells. It reads the same in the other Latin code pages.
_MARKS = dict.fromkeys(map(ord, "“”„‘’«»–—…×÷\xa0\xad"))


def not_unicode(source: Source) -> Diagnostic:
    """Shows the first of the words that are likeliest to have been misread."""
    word = max(_WORD.finditer(source.text), key=lambda it: _oddness(it[0]))
    return Diagnostic(
        codes.NOT_UNICODE,
        Span(source, *word.span()),
        f"This file is not Unicode, so it was read as Windows-1252, which gives `{word[0]}`.",
        "Save it as UTF-8: in Notepad, under File, Save As, Encoding. "
        "If that word looks wrong, do so on a computer where it looks right.",
    )


def _oddness(word: str) -> tuple[bool, bool, bool]:
    """Ranks a word by how misread it looks, since one like `Kraków` must not vouch for the rest."""
    letters = _beyond_ascii(word.translate(_MARKS))
    return bool(_in_utf8(word)), bool(letters) and not letters.isalpha(), bool(letters)


def keeps_letters(old: str, new: str) -> bool:
    """Whether a changed text has the same letters, in whatever encoding they were really typed."""
    before, after = ((_beyond_ascii(it.translate(_MARKS)), _in_utf8(it)) for it in (old, new))
    return before == after


def _in_utf8(text: str) -> str:
    """The letters that would be lost if part of the file had been saved as UTF-8."""
    return _beyond_ascii(in_code_page(text).decode("utf-8", "ignore"))


def _beyond_ascii(text: str) -> str:
    return re.sub(r"[\0-\x7f]+", "", text)
