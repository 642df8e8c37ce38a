"""Short hashes of behaviour, which prose, comments, examples and layout do not move.

They rest on the names in the syntax tree, so only those of one release can be compared.
"""

import hashlib
from collections.abc import Iterable

from hon_dsl.model.symbols import Definition, Pack
from hon_dsl.syntax import ast

_PROSE = (ast.Note, ast.Example, ast.MadeUpCounter, ast.MadeUpInput, ast.Pack)
_NOT_BEHAVIOUR = ("span", "label", "question", "reason", "message")


def _hash(parts: Iterable[str]) -> str:
    return hashlib.sha256("\0".join(parts).encode()).hexdigest()[:12]


def _shape(node: object, *, with_names: bool) -> list[str]:
    marks: list[str] = []
    _trace(node, marks, with_names)
    return marks


def _trace(node: object, marks: list[str], with_names: bool) -> None:
    if isinstance(node, _PROSE) or (isinstance(node, ast.String) and not with_names):
        return
    if isinstance(node, ast.Node):
        marks.append(type(node).__name__)
        for field, value in vars(node).items():
            if (
                value is None
                or field in _NOT_BEHAVIOUR
                or (field == "text" and isinstance(node, ast.Tell))
                or (field in ("qualifier", "pack") and not with_names)
            ):
                continue
            marks.append(field)
            length = len(marks)
            _trace(value, marks, with_names)
            # What is not written leaves no mark, so new optional syntax moves no digest.
            if len(marks) == length:
                marks.pop()
            else:
                marks.append(")")
    elif isinstance(node, tuple):
        for each in node:
            _trace(each, marks, with_names)
    else:
        marks.append(ascii(node))


def of_definition(definition: Definition) -> str:
    """Blind to quoted names as well, so that no renaming moves it."""
    return _hash(_shape(definition.node, with_names=False))


def of_pack(pack: Pack) -> str:
    declarations = (each for file in pack.source.files for each in file.declarations)
    behaviour = (each for each in declarations if not isinstance(each, _PROSE))
    return _hash(sorted(_hash(_shape(each, with_names=True)) for each in behaviour))
