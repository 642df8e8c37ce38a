"""Which lines are free of errors, and so fit to reason about."""

from bisect import bisect_left
from weakref import WeakKeyDictionary

from hon_dsl.diagnostics import Source
from hon_dsl.model import Model
from hon_dsl.model.types import UNKNOWN
from hon_dsl.syntax import ast

_errors: WeakKeyDictionary[Model, dict[Source, list[int]]] = WeakKeyDictionary()


def _error_places(model: Model) -> dict[Source, list[int]]:
    if model not in _errors:
        places = _errors[model] = {}
        for diagnostic in sorted(model.diagnostics, key=lambda each: each.span.start):
            for span in (diagnostic.span, *(note.span for note in diagnostic.notes)):
                places.setdefault(span.source, []).append(span.start)
        for starts in places.values():
            starts.sort()
    return _errors[model]


def is_sound(model: Model, node: ast.Node) -> bool:
    if not model.diagnostics:
        return True
    places = _error_places(model)
    starts = places.get(node.span.source, [])
    if bisect_left(starts, node.span.start) != bisect_left(starts, node.span.end):
        return False
    # A name that a broken line elsewhere may have declared gets no error of its own.
    return not any(
        isinstance(each, ast.Broken)
        or (isinstance(each, ast.Expr) and model.types.get(each) is UNKNOWN)
        for each in node.walk()
    )
