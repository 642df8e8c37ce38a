"""The layout of the small board that shows where an example's pieces start, in SVG units."""

from itertools import takewhile
from math import ceil, floor
from typing import NamedTuple

from hon_dsl import english
from hon_dsl.checks.queries import fixed_positions, fixed_value
from hon_dsl.model import Model, builtins
from hon_dsl.model.symbols import Blueprint, Example
from hon_dsl.runtime.board import Position
from hon_dsl.syntax import ast

CELL = 48
_MARGIN = 18
_LONGEST_GAP = 4
"""More empty rows or columns than this are drawn as one, with an ellipsis for its number."""
_MOST_LINES = 16


class Line(NamedTuple):
    """A column or a row."""

    start: int
    number: int | None


class Marker(NamedTuple):
    x: float
    y: float
    names: list[str]
    is_unit: bool
    side: int
    """Sides count from 1 in the order that they appear, and 0 is no side."""
    size: tuple[int, int]
    """Its width and height in SVG units, if it covers several spaces, and otherwise 0 by 0."""


class Diagram(NamedTuple):
    columns: list[Line]
    rows: list[Line]
    markers: list[Marker]
    route: list[tuple[float, float]]
    """The positions that the first thing to happen names, such as the path of a move."""
    description: str

    @property
    def width(self) -> int:
        return self.columns[-1].start + CELL

    @property
    def height(self) -> int:
        return self.rows[-1].start + CELL


def diagram_of(model: Model, example: Example) -> Diagram | None:
    """None unless two positions or more are given, since one piece alone shows nothing."""
    opening = takewhile(lambda line: not isinstance(line, ast.When), example.node.body)
    pieces = [
        (line, position)
        for line in ast.only(ast.GivenPiece, opening)
        if line.piece.where
        for position in fixed_positions(model, line.piece.where)
    ]
    named = (it for line in example.node.plays[:1] for it in ast.only(ast.Position, line.walk()))
    route = [it for each in named for it in fixed_positions(model, each)]
    sizes = {line: _size(model, line) for line, _ in pieces}
    corners = (
        Position(at.x + way * (sizes[line][0] - 1) / 2, at.y + way * (sizes[line][1] - 1) / 2)
        for line, at in pieces
        for way in (-1, 1)
    )
    positions = {*(position for _, position in pieces), *corners, *route}
    columns, rows = (_lines([each[axis] for each in positions]) for axis in (0, 1))
    if not pieces or len(positions) < 2 or max(len(columns), len(rows)) > _MOST_LINES:
        return None

    def centre(position: Position) -> tuple[float, float]:
        return _offset(columns, position.x), _offset(rows, position.y)

    sides: dict[str, int] = {}
    markers: dict[Position, Marker] = {}
    # A unit goes first, so that it and not the terrain under it gives its space the shape.
    for line, position in sorted(pieces, key=lambda each: not _is_unit(model, each[0])):
        settings = ast.only(ast.Setting, line.piece.details)
        side = next((it.value.span.text for it in settings if it.name.text == "side"), None)
        colour = sides.setdefault(side, len(sides) + 1) if side else 0
        width, height = (it * CELL * (sizes[line] != (1, 1)) for it in sizes[line])
        marker = Marker(*centre(position), [], _is_unit(model, line), colour, (width, height))
        markers.setdefault(position, marker).names.append(english.name_in_example(line.name.text))
    said = "; ".join(f"{' and '.join(it.names)} at {position}" for position, it in markers.items())
    return Diagram(columns, rows, list(markers.values()), list(map(centre, route)), said)


def _size(model: Model, line: ast.GivenPiece) -> tuple[int, int]:
    """The spaces that it covers across and down, from its own line or its made-up counter's."""
    found: dict[str, object] = {}
    blueprint: Blueprint | None = model.blueprints[line.piece]
    while blueprint:
        found = {it.word: fixed_value(model, v) for it, v in blueprint.settings.items()} | found
        blueprint = model.blueprints[blueprint.base.node.piece] if blueprint.base else None
    width, height = (found.get(word, 1) for word in ("width", "height"))
    if width in range(1, _LONGEST_GAP + 2) and height in range(1, _LONGEST_GAP + 2):
        assert isinstance(width, int) and isinstance(height, int)
        return width, height
    return 1, 1


def _is_unit(model: Model, line: ast.GivenPiece) -> bool:
    return builtins.UNIT in model.blueprints[line.piece].kind.ancestry


def _lines(coordinates: list[float]) -> list[Line]:
    numbers: list[int | None] = []
    used = sorted({rounded(each) for each in coordinates for rounded in (floor, ceil)})
    for before, number in zip([None, *used], used, strict=False):
        gap = range(before + 1, number) if before is not None else range(0)
        numbers += [None] if len(gap) > _LONGEST_GAP else gap
        numbers.append(number)
    return [Line(_MARGIN + CELL * index, number) for index, number in enumerate(numbers)]


def _offset(lines: list[Line], coordinate: float) -> float:
    start = next(each.start for each in lines if each.number == floor(coordinate))
    return start + CELL * (0.5 + coordinate % 1)
