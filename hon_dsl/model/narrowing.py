"""What a test, once passed or failed, says about the kind of a named thing."""

from hon_dsl.syntax import ast

from . import builtins
from .model import Model
from .symbols import Kind, Local
from .types import UNKNOWN, Type, bare, common, fits


def implied(model: Model, test: ast.Expr, outcome: bool) -> dict[Local, Type]:
    match test:
        case ast.Not():
            return implied(model, test.operand, not outcome)
        case ast.Binary(operator=ast.Keyword(text="and" | "or" as operator)):
            left, right = (implied(model, each, outcome) for each in (test.left, test.right))
            if (operator == "and") == outcome:
                return left | right
            shared = {it: common(left[it], right[it]) for it in left if it in right}
            return {local: type_ for local, type_ in shared.items() if type_}
        case ast.Binary(operator=ast.Keyword(text="==" | "!=" as operator)):
            return _compared(model, test.left, test.right, (operator == "==") == outcome)
        case ast.IsKind():
            return _compared(model, test.subject, test.kind, bool(test.negated) != outcome)
    return {}


def _compared(model: Model, subject: ast.Expr, other: ast.Expr, same: bool) -> dict[Local, Type]:
    local, meaning = model.meanings.get(subject), model.meanings.get(other)
    if not isinstance(local, Local) or local.changeable:
        return {}
    known = bare(model.types.get(subject, UNKNOWN))
    if meaning is builtins.VALUES["none"] and not same:
        return {local: known}
    if isinstance(meaning, Kind) and same:
        return {local: known if fits(known, meaning) else meaning}
    # The test itself was a mistake, so what it was meant to show is anybody's guess.
    if meaning is None and isinstance(other, ast.Word):
        return {local: UNKNOWN}
    return {}
