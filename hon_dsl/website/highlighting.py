"""Source code in colour. The compiler's scanner reads it, so the grammar lists the keywords."""

from functools import cache, lru_cache

from hon_dsl.syntax.grammar import grammar
from hon_dsl.syntax.scanner import Lexeme, scan

from .escaping import Markdown, preformatted

# The classes in site.css.
_KEYWORD, _CALLED = "k", "nf"
_ALWAYS = {"COMMENT": "c", "STRING": "s", "LONG_STRING": "s", "QUALIFIED_STRING": "s"}


@cache
def _keywords() -> set[str]:
    return {terminal for text, terminal in grammar().literals.items() if text.isalpha()}


@lru_cache(maxsize=2048)
def highlighted(text: str) -> Markdown:
    keywords, done = _keywords(), 0
    pieces: list[str] = []
    for lexeme in scan(text):
        if style := _style(text, lexeme, keywords):
            shown = preformatted(text[lexeme.start : lexeme.end])
            pieces += (
                preformatted(text[done : lexeme.start]),
                f'<span class="{style}">{shown}</span>',
            )
            done = lexeme.end
    return Markdown("".join(pieces) + preformatted(text[done:]))


def _style(text: str, lexeme: Lexeme, keywords: set[str]) -> str | None:
    terminals, _, start, end = lexeme
    if terminals[-1] != "NAME":
        return _KEYWORD if terminals[0] in keywords else _ALWAYS.get(terminals[0])
    after = text[end : end + 1]
    if after == "(":
        return _CALLED
    if terminals[0] not in keywords:
        return None
    # Keywords are contextual: `u.part`, `card.name` and `(played: card)` hold names.
    before = text[max(0, start - 2) : start]
    is_a_name = "." in (before[-1:], after) or before + after in (": ,", ": )")
    return None if is_a_name else _KEYWORD


def code_block(text: str, language: str = "hon") -> Markdown:
    shown = highlighted(text) if language == "hon" else preformatted(text)
    return Markdown(f'<pre class="hon-code" tabindex="0"><code>{shown}</code></pre>')
