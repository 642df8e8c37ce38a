"""Helps to hold a table of node classes to the unions of the syntax tree."""

from typing import get_args

from hon_dsl.syntax import ast


def classes_in(union):
    """Every class that an `isinstance` test with this union accepts, as it is parsed."""
    named = set(get_args(union) or [union])
    found = named | {it for each in named for it in each.__subclasses__()}
    return found - set(get_args(ast.Expansion))
