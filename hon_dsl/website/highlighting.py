"""Source code in colour."""

from collections.abc import Iterator

from pygments.lexer import Lexer
from pygments.token import Comment, Keyword, Name, String, Text, _TokenType

from hon_dsl.syntax.grammar import grammar
from hon_dsl.syntax.scanner import Lexeme, folded, scan

from .escaping import Markdown, preformatted

_TOKENS = {
    "COMMENT": Comment,
    **dict.fromkeys(("STRING", "LONG_STRING", "QUALIFIED_STRING"), String),
}
# Pygments' own formatter writes different bytes from one version to the next.
_CLASSES = {Comment: "c", Keyword: "k", Name.Function: "nf", String: "s"}


class HonLexer(Lexer):
    """It asks the compiler's scanner, so the grammar is its only list of keywords."""

    name = "hon"

    def get_tokens_unprocessed(self, text: str) -> Iterator[tuple[int, _TokenType, str]]:
        done = 0
        for lexeme in scan(text):
            if (token := _token(text, lexeme)) is not Text:
                yield done, Text, text[done : lexeme.start]
                yield lexeme.start, token, text[lexeme.start : lexeme.end]
                done = lexeme.end
        yield done, Text, text[done:]


def _token(text: str, lexeme: Lexeme) -> _TokenType:
    if token := _TOKENS.get(lexeme.terminals[0]):
        return token
    if lexeme.terminals == ("NAME",):
        return Name.Function if text.startswith("(", lexeme.end) else Text
    may_be_a_name = "NAME" in lexeme.terminals
    if may_be_a_name and text.startswith("(", lexeme.end):
        return Name.Function
    # Keywords are contextual: `u.part`, `card.name` and `(played: card)` hold names.
    before, after = text[max(0, lexeme.start - 2) : lexeme.start], text[lexeme.end : lexeme.end + 1]
    if may_be_a_name and ("." in (before[-1:], after) or before + after in (": ,", ": )")):
        return Text
    is_keyword = lexeme.text.isalpha() and folded(lexeme.text) in grammar().literals
    return Keyword if is_keyword else Text


def highlighted(text: str) -> Markdown:
    spans = (
        f'<span class="{_CLASSES[token]}">{preformatted(piece)}</span>'
        if token in _CLASSES
        else preformatted(piece)
        for _, token, piece in HonLexer().get_tokens_unprocessed(text)
    )
    return Markdown("".join(spans))


def code_block(text: str, language: str = "hon") -> Markdown:
    shown = highlighted(text) if language == "hon" else preformatted(text)
    return Markdown(f'<pre class="hon-code" tabindex="0"><code>{shown}</code></pre>')
