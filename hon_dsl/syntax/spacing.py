"""The one way to write each lexeme, and the spaces between them."""

import re

from . import ast
from .building import dedented
from .grammar import grammar
from .scanner import OPENING_QUOTES, Lexeme, folded

_NO_SPACE_BEFORE = (",", ":", ")", "]", ".", "..")
_NO_SPACE_AFTER = ("(", "[", ".", "..")


class Spacing:
    """`hit(u)` and `at (1, 1)` have the same lexemes, so only the tree tells them apart."""

    def __init__(self, file: ast.File) -> None:
        self.names: set[int] = set()
        """The offset at which each name that may take brackets ends."""
        self.signs: set[int] = set()
        self.yes_nos: set[int] = set()
        for node in file.walk():
            span, fields = node.span, vars(node)
            if "arguments" in fields or "parameters" in fields:
                self.names.add(fields["name"].span.end)
            elif isinstance(node, ast.Hook):
                self.names.add(node.subject.span.end)
            elif isinstance(node, ast.Negative | ast.Number | ast.Routes):
                self.signs.add(span.start)
            elif isinstance(node, ast.YesNoType):
                self.yes_nos |= {span.start, span.end}

    def between(self, before: Lexeme, after: Lexeme) -> str:
        is_tight = (
            after.text in _NO_SPACE_BEFORE
            or before.text in _NO_SPACE_AFTER
            or (after.text == "(" and before.end in self.names)
            or (before.start in self.signs and folded(before.text) in ("-", "routes"))
            or (after.text == "/" and before.start in self.yes_nos)
            or (before.text == "/" and after.end in self.yes_nos)
        )
        return "" if is_tight else " "


def spelt(lexeme: Lexeme, margin: str) -> str:
    """The standard spelling of a lexeme. The lines of a long text are indented by `margin`."""
    text, terminal = lexeme.text, lexeme.terminals[0]
    if terminal == "LONG_STRING":
        return _long_text(text[3:-3], margin) or text
    if text[0] not in OPENING_QUOTES:
        return folded(text)
    quoted = re.match(grammar().patterns["STRING"], text)
    assert quoted
    rest = text[quoted.end() + 1 :]
    qualified = f".{spelt(lexeme._replace(text=rest), margin)}" if rest else ""
    return _straightened(quoted[0]) + qualified


def _straightened(quoted: str) -> str:
    if quoted[0] == '"':
        return quoted
    return '"' + re.sub(r'(\\.)|"', lambda found: found[1] or '\\"', quoted[1:-1]) + '"'


def _long_text(inside: str, margin: str) -> str | None:
    first, newline, rest = inside.partition("\n")
    if not newline:
        return f'"""{inside}"""'
    lines = dedented(rest).rstrip().split("\n")
    if not any(lines):
        return None
    indented = (margin + line if line else "" for line in lines)
    return "\n".join([f'"""{first.rstrip()}', *indented, f'{margin}"""'])
