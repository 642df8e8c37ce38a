"""Trees that are unusually deep."""

import sys

from hon_dsl.diagnostics import Diagnostic, codes

from . import ast, limits

_NESTING_WITHOUT_BRACKETS = (ast.Not, ast.Negative, ast.IfElse, ast.ListType)
_USUAL_FRAMES = 1_000
_FRAMES_A_LEVEL = 12


def make_room(height: int) -> None:
    """Later stages walk a tree by recursion, and may do so for as long as the tree lives."""
    sys.setrecursionlimit(max(sys.getrecursionlimit(), _USUAL_FRAMES + _FRAMES_A_LEVEL * height))


def nested_too_deep(declaration: ast.Node) -> Diagnostic | None:
    pending: list[tuple[ast.Node, tuple[type, ...]]] = [(declaration, ())]
    while pending:
        node, around = pending.pop()
        if type(node) in _NESTING_WITHOUT_BRACKETS:
            around += (type(node),)
            if around.count(type(node)) > limits.NESTING:
                message = f"This is nested more than {limits.NESTING} deep."
                advice = "Name some of its parts with `let` or `value`."
                return Diagnostic(codes.LIMIT, node.span, message, advice)
        # Each level takes a character or more.
        if len(around) + node.span.end - node.span.start > limits.NESTING:
            pending += [(child, around) for child in node.children()]
    return None
