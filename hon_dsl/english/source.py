"""The code of a line that could not be put into words, as its fold shows it."""

import textwrap
from collections.abc import Iterator

from hon_dsl.model.symbols import is_bookkeeping
from hon_dsl.syntax import ast


def code_of(line: ast.Node) -> str:
    """Its text without its notes, its bookkeeping or its indent."""
    span = line.span
    left_out = {
        number
        for each in _hidden(line)
        for number in range(
            each.span.line, each.span.line + each.span.text.rstrip().count("\n") + 1
        )
    }
    rows = enumerate((" " * (span.column - 1) + span.text).split("\n"), span.line)
    return textwrap.dedent(
        "\n".join(it.rstrip() for n, it in rows if it.strip() and n not in left_out)
    )


def _hidden(node: ast.Node) -> Iterator[ast.Node]:
    blocks = (getattr(node, name, ()) for name in ("body", "then", "otherwise"))
    for block in (each for each in blocks if isinstance(each, tuple)):
        is_below_mark = False
        for line in block:
            is_below_mark |= is_bookkeeping(line)
            yield from [line] if is_below_mark or isinstance(line, ast.Note) else _hidden(line)
