"""Checks the face of a map tile: its terrain elements, walls, doors and windows."""

from collections.abc import Collection, Iterable, Iterator
from typing import assert_never

from hon_dsl.diagnostics import Note, codes
from hon_dsl.model import builtins
from hon_dsl.model.expressions import constant
from hon_dsl.model.pieces import check_piece
from hon_dsl.model.placement import check_notes
from hon_dsl.model.scope import Scope
from hon_dsl.model.symbols import Element, Face
from hon_dsl.model.types import POSITION, UNKNOWN, fits
from hon_dsl.model.written_types import kind_called
from hon_dsl.runtime.board import NOWHERE, TILE_SIZE, Position, offset, rectangle
from hon_dsl.runtime.walls import SORTS, Edge
from hon_dsl.syntax import ast

DIRECTIONS = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
"""North is the top of the unturned tile."""

Pair = tuple[Position, Position]


def check_face(scope: Scope, face: Face) -> None:
    check_notes(scope, face.node.body, "face")
    failures = scope.names.failures
    sorts: dict[Pair, str] = {}
    openings: list[tuple[ast.Wall, list[Pair]]] = []
    for line in face.node.body:
        match line:
            case ast.Element():
                spaces = _spaces(scope, line.areas)
                if element := _element(scope, line, spaces):
                    face.elements.append(element)
                for direction in DIRECTIONS if line.walled else ():
                    sorts |= dict.fromkeys(side_of(spaces, direction), "wall")
            case ast.Wall():
                areas = (_spaces(scope, [each]) for each in line.areas)
                pairs = [pair for each in areas for pair in side_of(each, line.direction.text)]
                if line.keyword.text == "wall":
                    sorts |= dict.fromkeys(pairs, "wall")
                else:
                    openings.append((line, pairs))
            case ast.Note() | ast.Broken():
                pass
            case _:
                assert_never(line)
    if failures == scope.names.failures and not ast.only(ast.Broken, face.node.body):
        _open(scope, sorts, openings)
    face.edges = [Edge(sort, *pair) for pair, sort in sorted(sorts.items())]


def side_of(spaces: Collection[Position], direction: str) -> list[Pair]:
    """The edges along one side of an area, each as its two spaces with the lesser first."""
    beyond = ((each, offset(each, *DIRECTIONS[direction])) for each in spaces)
    return [(min(pair), max(pair)) for pair in beyond if pair[1] not in spaces]


def _open(
    scope: Scope, sorts: dict[Pair, str], openings: list[tuple[ast.Wall, list[Pair]]]
) -> None:
    firsts: dict[Pair, ast.Wall] = {}
    for line, pairs in openings:
        sort = line.keyword.text
        for pair in pairs:
            between = f"between {pair[0]} and {pair[1]}"
            if pair not in sorts:
                message = f"There is no wall {between} for this {sort} to be in."
                advice = "Check its side and space, or write `walled` before the building's kind."
                scope.report(codes.MISPLACED, line, message, advice)
                break
            if (first := firsts.setdefault(pair, line)) is not line:
                message = f"There is already a {first.keyword.text} {between}."
                note = Note(first.span, "It is here.")
                scope.report(codes.DUPLICATE_NAME, line, message, "Remove one of them.", note)
                break
            sorts[pair] = sort


def _element(scope: Scope, line: ast.Element, spaces: tuple[Position, ...]) -> Element | None:
    check_notes(scope, line.body, "place")
    advice = "Check its spelling, or declare it. `hon show terrain` names the kinds of terrain."
    if line.kind.text in SORTS:
        advice = (
            f"It stands on one side of a space. Write, say, `{line.kind.text} north of (2, 3)`."
        )
    if not kind_called(scope, line.kind, advice):
        return None
    piece = ast.Piece(line.span, line.kind, line.name, None, line.details)
    if not (blueprint := check_piece(scope, piece, fixed=True)):
        return None
    if not fits(blueprint.kind, builtins.TERRAIN):
        message = f"`{blueprint.kind}` is not a kind of terrain."
        advice = "A face shows only terrain. Put this on a scenario's map with `place`."
        scope.report(codes.TYPE_MISMATCH, line.kind, message, advice)
        return None
    for attribute, value in blueprint.settings.items():
        if not attribute.pack and attribute.word in ("width", "height"):
            message = f"Its spaces give its `{attribute}`."
            scope.report(codes.MISPLACED, value, message, f"Remove the `{attribute}`.")
        elif stray := next(_off_the_face(scope.model.constants.get(value)), None):
            _report_off_the_face(scope, value, stray)
    return Element(line, blueprint, spaces)


def _spaces(scope: Scope, areas: Iterable[ast.Rectangle]) -> tuple[Position, ...]:
    spaces: dict[Position, None] = {}
    for area in areas:
        corners = [_corner(scope, each) for each in filter(None, (area.corner, area.opposite))]
        if NOWHERE not in corners:
            covered = rectangle(corners[0], corners[-1])
            scope.names.budget.count_things(area.span, len(covered))
            spaces |= dict.fromkeys(covered)
    return tuple(spaces)


def _corner(scope: Scope, written: ast.Position) -> Position:
    if constant(scope, written, POSITION, "A space of a face") is UNKNOWN:
        return NOWHERE
    corner = scope.model.constants[written]
    assert isinstance(corner, Position)
    if not corner.is_space:
        message = f"{corner} is between spaces."
        scope.report(codes.TYPE_MISMATCH, written, message, "Write whole numbers.")
    elif any(_off_the_face(corner)):
        _report_off_the_face(scope, written, corner)
    else:
        return Position(corner.column, corner.row)
    return NOWHERE


def _off_the_face(value: object) -> Iterator[Position]:
    if isinstance(value, Position):
        if value != NOWHERE and not all(0.5 <= each <= TILE_SIZE + 0.5 for each in value):
            yield value
    elif isinstance(value, tuple):
        for each in value:
            yield from _off_the_face(each)


def _report_off_the_face(scope: Scope, at: ast.Node, position: Position) -> None:
    message = f"{position} is not on the face, which ends at ({TILE_SIZE}, {TILE_SIZE})."
    advice = "Count from (1, 1) at the top left of this tile, wherever a map puts it."
    scope.report(codes.OUT_OF_RANGE, at, message, advice)
