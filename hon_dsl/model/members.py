"""The words that belong to one quoted declaration."""

from hon_dsl.syntax import ast

from .scope import Scope
from .symbols import Symbol


def add_member(scope: Scope, name: ast.Word, symbol: Symbol) -> bool:
    """Declares a word in the current definition, and returns whether it was free."""
    assert scope.part
    scope.check_plain(name)
    if first := scope.member(name.text):
        # Members are declared sort by sort, but the one to blame is the lower on the page.
        spans = sorted(filter(None, (first.span, name.span)), key=lambda span: span.start)
        scope.names.report_duplicate(f"`{name.text}`", ast.Word(spans[-1], name.text), spans[0])
        return False
    scope.model.meanings[name] = symbol
    if not scope.part.is_extension:
        scope.part.definition.members[name.text] = symbol
    return True
