"""Source code in colour, by the grammar's own terminals and keywords."""

import re
from functools import cache, lru_cache

from hon_dsl.syntax.grammar import grammar
from hon_dsl.syntax.scanner import OPENING_QUOTES

from .escaping import Markdown, preformatted

# The classes in site.css.
_KEYWORD, _CALLED = "k", "nf"
_ALWAYS = {"COMMENT": "c", "STRING": "s", "LONG_STRING": "s", "QUALIFIED_STRING": "s"}


@cache
def _pattern() -> re.Pattern[str]:
    """A pattern for the tokens that get a colour, which is far quicker than the scanner."""
    wanted = (*_ALWAYS, "NAME")
    choices = [f"(?P<{name}>{it})" for name, it in grammar().patterns.items() if name in wanted]
    unclosed = f"[{OPENING_QUOTES}].*"
    return re.compile(rf"(?=[\w#{OPENING_QUOTES}])(?:{'|'.join(choices)}|{unclosed})")


@lru_cache(maxsize=2048)
def highlighted(text: str) -> Markdown:
    literals, done = grammar().literals, 0
    pieces: list[str] = []
    for match in _pattern().finditer(text):
        start, end = match.span()
        if match.lastgroup != "NAME":
            style = _ALWAYS.get(match.lastgroup or "")
        elif (word := match[0].lower()) in literals:
            style = _of_a_keyword(word, text[max(0, start - 2) : start], text[end : end + 1])
        else:
            style = _CALLED if text.startswith("(", end) else None
        if style:
            shown = f'<span class="{style}">{preformatted(match[0])}</span>'
            pieces += preformatted(text[done:start]), shown
            done = end
    return Markdown("".join(pieces) + preformatted(text[done:]))


@lru_cache(maxsize=4096)
def _of_a_keyword(word: str, before: str, after: str) -> str | None:
    """Keywords are contextual: `u.part`, `card.name` and `(played: card)` hold names."""
    if grammar().literals[word] in grammar().reserved:
        return _KEYWORD
    if after == "(":
        return _CALLED
    is_a_name = "." in (before[-1:], after) or before + after in (": ,", ": )")
    return None if is_a_name else _KEYWORD


def code_block(text: str, language: str = "hon") -> Markdown:
    shown = highlighted(text) if language == "hon" else preformatted(text)
    return Markdown(f'<pre class="hon-code" tabindex="0"><code>{shown}</code></pre>')
