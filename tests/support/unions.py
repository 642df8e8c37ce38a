"""Helps to hold a table of node classes to the unions of the syntax tree."""

from typing import get_args


def classes_in(union):
    """Every class that an `isinstance` test with this union accepts."""
    named = set(get_args(union) or [union])
    return named | {it for each in named for it in each.__subclasses__()}
