"""The limit on nesting, and stack room for the stages that walk a deep tree by recursion."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import RLock

from hon_dsl.diagnostics import Diagnostic, codes

from . import ast, limits

_NESTING_WITHOUT_BRACKETS = (ast.Not, ast.Negative, ast.IfElse, ast.ListType)
_FRAMES_A_LEVEL = 12
_LOCK = RLock()


@contextmanager
def stack_room() -> Iterator[None]:
    """Lends a stage the frames for the deepest tree, and then restores the recursion limit.

    Python's usual limit is too low for the longest expression allowed. Games and examples run
    outside this, so that they have the stack that an app would give them.
    """
    # The limit belongs to the whole process, so threads take turns.
    with _LOCK:
        limit = sys.getrecursionlimit()
        sys.setrecursionlimit(limit + _FRAMES_A_LEVEL * limits.TREE_DEPTH)
        try:
            yield
        finally:
            sys.setrecursionlimit(limit)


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
