"""Short hashes of behaviour, which prose, comments, examples and layout do not move.

Recorded games hold them, so renaming a node of the syntax tree, or a field of one, is a change of
the record format.
"""

import hashlib
from collections.abc import Iterable, Iterator

from hon_dsl.model.symbols import Definition, Pack
from hon_dsl.syntax import ast

_PROSE = (ast.Note, ast.Example, ast.MadeUpCounter, ast.MadeUpInput, ast.Pack)
_NOT_BEHAVIOUR = ("span", "label", "question", "reason", "message")


def _hash(parts: Iterable[str]) -> str:
    return hashlib.sha256("\0".join(parts).encode()).hexdigest()[:12]


def _shape(node: object, *, with_names: bool) -> Iterator[str]:
    if isinstance(node, _PROSE) or (isinstance(node, ast.String) and not with_names):
        return
    if isinstance(node, ast.Node):
        yield type(node).__name__
        for field, value in vars(node).items():
            is_skipped = field in _NOT_BEHAVIOUR or (field == "qualifier" and not with_names)
            # What is not written leaves no mark, so new optional syntax moves no digest.
            if (
                not is_skipped
                and value is not None
                and (inner := [*_shape(value, with_names=with_names)])
            ):
                yield from (field, *inner, ")")
    elif isinstance(node, tuple):
        for each in node:
            yield from _shape(each, with_names=with_names)
    else:
        yield ascii(node)


def of_definition(definition: Definition) -> str:
    """Blind to quoted names as well, so that no renaming moves it."""
    return _hash(_shape(definition.node, with_names=False))


def of_pack(pack: Pack) -> str:
    declarations = (each for file in pack.source.files for each in file.declarations)
    behaviour = (each for each in declarations if not isinstance(each, _PROSE))
    return _hash(sorted(_hash(_shape(each, with_names=True)) for each in behaviour))
