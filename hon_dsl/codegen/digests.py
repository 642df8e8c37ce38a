"""Short hashes of behaviour, which prose, comments, examples and layout do not move.

A definition's digest settles the order in which rules of equal rank are offered to a player, so a
seeded game depends on it. It is made from the names of the syntax tree's classes and fields.
"""

import hashlib
from collections.abc import Iterable

from hon_dsl.model.symbols import Definition, Pack, every_line
from hon_dsl.syntax import ast

_PROSE = (ast.Note, ast.Example, ast.MadeUpCounter, ast.MadeUpInput, ast.Pack)
_NOT_BEHAVIOUR = ("span", "label", "question", "reason", "message", "origin")
_MARKS = {"AbilityRef": "Borne", "ability": "borne"}
"""What stands for a class or a field in a digest, where that is not its own name."""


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
        marks.append(_MARKS.get(sort := type(node).__name__, sort))
        for field, value in vars(node).items():
            if (
                value is None
                or field in _NOT_BEHAVIOUR
                or (field == "text" and isinstance(node, ast.Tell))
                or (field in ("qualifier", "pack") and not with_names)
            ):
                continue
            marks.append(_MARKS.get(field, field))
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
    """A definition's digest, which leaves out quoted names so that no renaming changes it."""
    return _hash(_shape(definition.node, with_names=False))


def of_pack(pack: Pack) -> str:
    declarations = (each for file in pack.source.files for each in file.declarations)
    behaviour = (each for each in declarations if not isinstance(each, (*_PROSE, ast.Box)))
    # What is in a box counts only for a pack that recruits it.
    armies = (army for part in pack.parts for army in part.definition.armies.values())
    items = (line.item.node for army in armies for line in every_line(army) if line.item)
    return _hash(sorted(_hash(_shape(each, with_names=True)) for each in (*behaviour, *items)))
