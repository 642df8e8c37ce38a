"""What a test, once passed or failed, says about the kind of the thing that it tested."""

from hon_dsl.syntax import ast

from . import builtins
from .scope import Path, Scope
from .symbols import Attribute, Kind, Local, Member, Part
from .types import UNKNOWN, Type, bare, common, fits


def path_of(scope: Scope, expr: ast.Expr) -> Path | None:
    """The expression as a name and its attributes, if its type can be narrowed."""
    if isinstance(expr, ast.Field):
        owner, attribute = path_of(scope, expr.owner), scope.model.meanings.get(expr.name)
        return (*owner, attribute) if owner and isinstance(attribute, Attribute) else None
    symbol = scope.model.meanings.get(expr)
    in_own_clause = isinstance(scope.owner, Part) and scope.definition
    if isinstance(symbol, Local) or (isinstance(symbol, Member) and symbol.owner is in_own_clause):
        return (symbol,)
    return None


def after_a_change(scope: Scope) -> Scope:
    return scope if scope.narrowed is scope.lasting else scope.but(narrowed=scope.lasting)


def around_dice(scope: Scope, node: ast.Node) -> Scope:
    """Forgets what tests have shown if the node rolls, since a trigger may change anything."""
    if scope.narrowed is scope.lasting or not _rolls(scope.names.rolling, node):
        return scope
    return after_a_change(scope)


def _rolls(known: dict[ast.Node, bool], node: ast.Node) -> bool:
    if node not in known:
        known[node] = isinstance(node, ast.Roll) or any(_rolls(known, it) for it in node.children())
    return known[node]


def assuming(scope: Scope, test: ast.Expr, outcome: bool) -> Scope:
    return around_dice(scope.with_narrowed(_implied(scope, test, outcome)), test)


def _implied(scope: Scope, test: ast.Expr, outcome: bool) -> dict[Path, Type]:
    """The types that a test implies. It is memoized, since each `and` asks about its left side."""
    known = scope.names.implications
    if (test, outcome) not in known:
        known[test, outcome] = _implied_once(scope, test, outcome)
    return known[test, outcome]


def _implied_once(scope: Scope, test: ast.Expr, outcome: bool) -> dict[Path, Type]:
    match test:
        case ast.Not():
            return _implied(scope, test.operand, not outcome)
        case ast.Binary(operator=ast.Keyword(text="and" | "or" as operator)):
            left, right = (_implied(scope, each, outcome) for each in (test.left, test.right))
            if (operator == "and") == outcome:
                return left | right
            shared = {it: common(left[it], right[it]) for it in left if it in right}
            return {path: type_ for path, type_ in shared.items() if type_}
        case ast.Binary(operator=ast.Keyword(text="==" | "!=" as operator)):
            return _compared(scope, test.left, test.right, (operator == "==") == outcome)
        case ast.IsKind():
            return _compared(scope, test.subject, test.kind, bool(test.negated) != outcome)
    return {}


def _compared(scope: Scope, subject: ast.Expr, other: ast.Expr, same: bool) -> dict[Path, Type]:
    path, meaning = path_of(scope, subject), scope.model.meanings.get(other)
    if path is None:
        return {}
    known = bare(scope.model.types.get(subject, UNKNOWN))
    if meaning is builtins.VALUES["none"] and not same:
        return {path: known}
    if isinstance(meaning, Kind) and same:
        return {path: known if fits(known, meaning) else meaning}
    # The test itself was a mistake, so what it was meant to show is anybody's guess.
    if meaning is None and isinstance(other, ast.Word):
        return {path: UNKNOWN}
    return {}
