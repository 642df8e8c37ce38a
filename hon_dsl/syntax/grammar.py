"""grammar/hon.lark, loaded once."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from lark import Lark, Token
from lark.lexer import Lexer, PatternStr

from hon_dsl.bundled import GRAMMAR


class _Scanned(Lexer):
    """Hands Lark the tokens that the scanner has already made."""

    def __init__(self, _settings: object) -> None:
        pass

    def lex(self, tokens: Any) -> Iterator[Token]:  # type: ignore[override]
        yield from tokens


def load_lark(*, debug: bool = False) -> Lark:
    return Lark(
        GRAMMAR.read_text(encoding="utf-8"),
        parser="lalr",
        lexer=_Scanned,
        start=["start", "reserved"],
        propagate_positions=True,
        debug=debug,
    )


class Grammar:
    def __init__(self) -> None:
        self.lark = load_lark()
        terminals = self.lark.terminals
        self.literals = {
            each.pattern.value: each.name
            for each in terminals
            if isinstance(each.pattern, PatternStr)
        }
        """The terminal of each keyword and punctuation mark."""
        self.spellings = {terminal: text for text, terminal in self.literals.items()}
        self.patterns = {
            each.name: each.pattern.to_regexp()
            for each in sorted(terminals, key=lambda each: -each.priority)
            if not isinstance(each.pattern, PatternStr)
        }
        self.word_patterns = {
            name: re.compile(self.patterns.pop(name)) for name in ("COPIES", "DIE")
        }
        interactive: Any = self.lark.parse_interactive
        self.reserved: frozenset[str] = frozenset(interactive([], "reserved").accepts())
        self.table = interactive([], "start").parser_state.parse_conf


@cache
def grammar() -> Grammar:
    return Grammar()
