"""A file with some sorts of line left out."""

from dataclasses import replace
from typing import Any, TypeVar

from . import ast

T = TypeVar("T", bound=ast.Node)


def without(file: ast.File, *sorts: type[ast.Node]) -> ast.File:
    """Drops those lines from the top level and from quoted declarations, and shares the rest."""

    def rest(block: tuple[T, ...]) -> tuple[T, ...]:
        return tuple(pruned(it) for it in block if not isinstance(it, sorts))

    def pruned(line: Any) -> Any:
        has_members = isinstance(line, ast.Definition | ast.Extension)
        return replace(line, body=rest(line.body)) if has_members else line

    return replace(file, declarations=rest(file.declarations))
