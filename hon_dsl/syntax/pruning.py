"""A file with some sorts of line left out."""

from dataclasses import replace

from . import ast


def without(file: ast.File, *sorts: type[ast.Node]) -> ast.File:
    """Of those at the top level, or directly in a quoted declaration. Other nodes are shared."""

    def rest(block: ast.Block) -> ast.Block:
        return tuple(
            replace(it, body=rest(it.body))
            if isinstance(it, ast.Definition | ast.Extension)
            else it
            for it in block
            if not isinstance(it, sorts)
        )

    return replace(file, declarations=rest(file.declarations))
