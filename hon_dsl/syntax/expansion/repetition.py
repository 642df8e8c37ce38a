"""`repeat 3 times:` in an example."""

from typing import Any

from hon_dsl.diagnostics import codes

from .. import ast
from .rewriting import Expansion, N, has_word, with_children

_MOST = 100


def expanded(work: Expansion, declaration: N) -> N:
    def visit(node: ast.Node) -> Any:
        if not isinstance(node, ast.Definition | ast.Extension | ast.Example | ast.Repetition):
            return node
        node = with_children(node, visit)
        if not isinstance(node, ast.Repetition):
            return node
        if not 1 <= node.count.value <= _MOST:
            message = f"An example repeats lines from 1 to {_MOST} times."
            return work.broken(node, message, "Correct the number.", codes.OUT_OF_RANGE)
        if named := ast.only(ast.GivenPiece, node.body):
            message = f"Each round would give another piece called `{named[0].name.text}`."
            return work.broken(named[0], message, "Move this line above the `repeat`.")
        return [work.copied(line) for _ in range(node.count.value) for line in node.body]

    return visit(declaration) if has_word(declaration, "repeat") else declaration
