"""The line of a pack that something in a game comes from."""

from typing import NamedTuple

from hon_dsl.codegen.naming import Naming
from hon_dsl.diagnostics import Source
from hon_dsl.model import Model
from hon_dsl.syntax import ast


class Line(NamedTuple):
    file: str
    """The path as the user would type it."""
    number: int
    text: str

    def __str__(self) -> str:
        return f"{self.file}:{self.number}"


def line_of(node: ast.Node) -> Line:
    return _line(node.span.source, node.span.line)


def _line(source: Source, number: int) -> Line:
    return Line(source.path, number, source.lines[number - 1].strip().removesuffix(":"))


class Lines:
    def __init__(self, model: Model) -> None:
        units = (each for found in Naming(model).units.values() for each in found)
        self._sources = {each.file: each.source for each in units if each.source}

    def at(self, where: str) -> Line | None:
        """`where` is as the runtime gives it."""
        file, _, number = where.rpartition(":")
        source = self._sources.get(file)
        return _line(source, int(number)) if source and number.isdigit() and int(number) else None
