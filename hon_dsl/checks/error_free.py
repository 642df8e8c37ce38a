"""Which lines are free of errors, and so fit to judge."""

from bisect import bisect_left
from collections.abc import Iterable

from hon_dsl.diagnostics import Source, Span
from hon_dsl.model import Model
from hon_dsl.model.cycles import onward_from
from hon_dsl.model.types import UNKNOWN
from hon_dsl.syntax import ast

from .memo import memoized

_Starts = dict[Source, list[int]]


def is_error_free(model: Model, node: ast.Node) -> bool:
    """Whether no error lies within a node, so that it means what it seems to."""
    if not model.diagnostics:
        return True
    source, start, end = node.span
    return not _any_between(_errors(model).get(source, []), start, end + 1)


def is_well_typed(model: Model, node: ast.Node) -> bool:
    """Whether no error lies in a node or affects its types, so that the solver can read it."""
    if not model.diagnostics:
        return True
    source, start, end = node.span
    if _any_between(_errors_and_notes(model).get(source, []), start, end):
        return False
    # A name that a broken line elsewhere may have declared gets no error of its own.
    return not any(
        isinstance(each, ast.Broken)
        or (isinstance(each, ast.Expr) and model.types.get(each) is UNKNOWN)
        for each in node.walk()
    )


@memoized
def _errors(model: Model) -> _Starts:
    return _starts(each.span for each in model.diagnostics if each.is_error)


@memoized
def _errors_and_notes(model: Model) -> _Starts:
    noted = (note.span for each in model.diagnostics for note in each.notes)
    return _starts([*(each.span for each in model.diagnostics), *noted])


def _starts(spans: Iterable[Span]) -> _Starts:
    return onward_from((it.source, it.start) for it in sorted(spans, key=lambda it: it.start))


def _any_between(starts: list[int], low: int, high: int) -> bool:
    return bisect_left(starts, low) != bisect_left(starts, high)
