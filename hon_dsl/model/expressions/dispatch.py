"""Sends each sort of expression to its typing rule."""

from typing import assert_never

from hon_dsl.model.scope import Scope
from hon_dsl.model.types import NUMBER, YES_NO, Type
from hon_dsl.syntax import ast

from . import game_queries, literals, operators, references


def type_by_rule(scope: Scope, expr: ast.Expr, hint: Type | None) -> Type:
    match expr:
        case ast.Word():
            return references.word_type(scope, expr, hint)
        case ast.Number():
            return NUMBER
        case ast.Boolean():
            return YES_NO
        case ast.String():
            return references.string_type(scope, expr, hint)
        case ast.Call():
            return references.call_type(scope, expr)
        case ast.Field():
            return references.field_type(scope, expr)
        case ast.Binary():
            return operators.binary_type(scope, expr, hint)
        case ast.Not():
            return operators.not_type(scope, expr)
        case ast.Negative():
            return operators.negative_type(scope, expr)
        case ast.IfElse():
            return operators.if_else_type(scope, expr, hint)
        case ast.Membership():
            return operators.membership_type(scope, expr)
        case ast.IsKind():
            return operators.is_kind_type(scope, expr)
        case ast.Position():
            return literals.position_type(scope, expr)
        case ast.Decimal():
            return literals.decimal_type(scope, expr)
        case ast.ListLiteral():
            return literals.list_type(scope, expr, hint)
        case ast.Between():
            return literals.between_type(scope, expr)
        case ast.Comprehension():
            return literals.comprehension_type(scope, expr, hint)
        case ast.Routes():
            return literals.routes_type(scope, expr)
        case ast.Every():
            return literals.every_type(scope, expr)
        case ast.Has():
            return game_queries.has_type(scope, expr)
        case ast.Agrees():
            return game_queries.agrees_type(scope, expr)
        case ast.Roll():
            return game_queries.roll_type(scope, expr)
        case ast.Can():
            return game_queries.can_type(scope, expr)
        case ast.Happened():
            return game_queries.happened_type(scope, expr)
        case _:
            assert_never(expr)
