"""Edits to the face of a map tile. Places are those of the unturned tile."""

from collections.abc import Iterable, Sequence

from hon_dsl.editor.rename import RefusedError
from hon_dsl.model.cardboard.faces import DIRECTIONS, Pair, side_of
from hon_dsl.model.symbols import Face
from hon_dsl.runtime.board import TILE_SIZE, Position, offset, rectangle
from hon_dsl.syntax import ast

from . import lines
from .cardboard import declare, is_own
from .draft import Draft
from .spelling import position, string

Corners = Sequence[Sequence[float]]


def face_of(draft: Draft, tile: str) -> Face | None:
    part = draft.cursor.part
    return part.definition.faces.get(tile) if part else None


def add_face(draft: Draft, _line: ast.Definition, tile: str) -> None:
    """With no lines under it, the face is open ground."""
    if not face_of(draft, tile):
        declare(draft, ast.Face, f"face {string(tile)}")


def _own_face(draft: Draft, tile: str) -> ast.Face:
    if not (face := face_of(draft, tile)):
        raise RefusedError(f'The map has no tile called "{tile}".')
    if not is_own(draft, face.node):
        raise RefusedError(f"That face belongs to the pack {face.pack}. Change it there.")
    return face.node


def remove_face(draft: Draft, _line: ast.Definition, tile: str) -> None:
    draft.apply(lines.removed(_own_face(draft, tile), None))


def _on_the_face(place: Sequence[float]) -> Position:
    if not all(each in range(1, TILE_SIZE + 1) for each in place):
        raise RefusedError(f"A face has the columns and rows 1 to {TILE_SIZE}.")
    return Position(*map(int, place))


def _spaces(draft: Draft, area: ast.Rectangle) -> tuple[Position, ...]:
    constants = draft.analysis.model.constants
    one, other = (constants.get(each) for each in (area.corner, area.opposite or area.corner))
    if not (isinstance(one, Position) and isinstance(other, Position)):
        raise RefusedError(f"Mend line {area.span.line} first.")
    return rectangle(_on_the_face(one), _on_the_face(other))


def _covered(draft: Draft, line: ast.Element) -> set[Position]:
    return {space for area in line.areas for space in _spaces(draft, area)}


def _edges(draft: Draft, line: ast.Wall) -> set[Pair]:
    areas = (_spaces(draft, each) for each in line.areas)
    return {pair for area in areas for pair in side_of(area, line.direction.text)}


def _as_areas(spaces: Iterable[Position], *, across: bool = True, down: bool = True) -> str:
    """As a few rectangles, which may stretch only in the given directions."""
    left, found = set(spaces), []
    while left:
        first = last = min(left, key=lambda space: (space.y, space.x))
        while across and offset(last, 1, 0) in left:
            last = offset(last, 1, 0)
        while down and left.issuperset(rectangle(first, offset(last, 0, 1))):
            last = offset(last, 0, 1)
        left.difference_update(rectangle(first, last))
        found.append(" to ".join(dict.fromkeys(map(position, (first, last)))))
    return ", ".join(found)


def _along(direction: str, edges: Iterable[Pair]) -> str:
    columns, rows = DIRECTIONS[direction]
    spaces = (pair[0] if columns + rows > 0 else pair[1] for pair in edges)
    return _as_areas(spaces, across=not columns, down=not rows)


def _set_areas(draft: Draft, face: ast.Face, line: ast.Element | ast.Wall, areas: str) -> None:
    """With none, the line goes."""
    start, end = line.areas[0].span.start, line.areas[-1].span.end
    among = (it for it in getattr(line, "details", ()) if it.span.start < end)
    text = ", ".join([areas, *(each.span.text for each in among)])
    draft.apply(lines.between(line, start, end, text) if areas else lines.removed(line, face))


def paint(
    draft: Draft, line: ast.Definition, tile: str, corners: Corners, kind: str | None, walled: bool
) -> None:
    """The spaces join an element of that kind that they touch. With no kind they are cleared."""
    add_face(draft, line, tile)
    painted = set(rectangle(*map(_on_the_face, corners)))
    beside = {offset(space, *step) for space in painted for step in DIRECTIONS.values()} | painted
    is_done = kind is None
    # Going backwards keeps the number of each line that is still to come.
    for number in reversed(range(len(_own_face(draft, tile).body))):
        face = _own_face(draft, tile)
        if not isinstance(element := face.body[number], ast.Element):
            continue
        covered = _covered(draft, element)
        is_alike = element.kind.text == kind and bool(element.walled) == walled
        joins = is_alike and not is_done and bool(covered & beside)
        is_done |= joins
        if (wanted := covered | painted if joins else covered - painted) != covered:
            _set_areas(draft, face, element, _as_areas(wanted))
    if not is_done:
        text = f"{'walled ' * walled}{kind} on {_as_areas(painted)}"
        draft.apply(lines.inserted_in(_own_face(draft, tile), text))
    face = _own_face(draft, tile)
    openings = (it for it in ast.only(ast.Wall, face.body) if it.keyword.text != "wall")
    if loose := {pair for it in openings for pair in _edges(draft, it)} - _walls(draft, face):
        _clear(draft, tile, loose, ("door", "window"))
        draft.remarks.append("A door or a window has gone with its wall.")


def _walls_round(draft: Draft, face: ast.Face) -> set[Pair]:
    areas = [_covered(draft, each) for each in ast.only(ast.Element, face.body) if each.walled]
    return {pair for area in areas for direction in DIRECTIONS for pair in side_of(area, direction)}


def _walls(draft: Draft, face: ast.Face) -> set[Pair]:
    own = (each for each in ast.only(ast.Wall, face.body) if each.keyword.text == "wall")
    return _walls_round(draft, face).union(*(_edges(draft, each) for each in own))


def _clear(draft: Draft, tile: str, edges: set[Pair], sorts: tuple[str, ...]) -> None:
    for number in reversed(range(len(_own_face(draft, tile).body))):
        face = _own_face(draft, tile)
        line = face.body[number]
        if isinstance(line, ast.Wall) and line.keyword.text in sorts:
            had = _edges(draft, line)
            if had & edges:
                _set_areas(draft, face, line, _along(line.direction.text, had - edges))


def set_edge(
    draft: Draft,
    line: ast.Definition,
    tile: str,
    at: Sequence[float],
    direction: str,
    sort: str | None,
) -> None:
    """Puts a wall, a door or a window on one side of a space, or with no sort clears that."""
    add_face(draft, line, tile)
    [edge] = side_of([_on_the_face(at)], direction)
    before = dict(draft.texts)
    _clear(draft, tile, {edge}, ("door", "window") if sort else ("door", "window", "wall"))
    face = _own_face(draft, tile)
    if sort is None and draft.texts == before and edge in _walls_round(draft, face):
        raise RefusedError("That wall goes round its building. Put a door in it, or erase both.")
    if sort and edge not in _walls(draft, face):
        _add_edge(draft, face, "wall", direction, edge)
    if sort in ("door", "window"):
        _add_edge(draft, _own_face(draft, tile), sort, direction, edge)


def _add_edge(draft: Draft, face: ast.Face, sort: str, direction: str, edge: Pair) -> None:
    for line in ast.only(ast.Wall, face.body):
        if (line.keyword.text, line.direction.text) == (sort, direction):
            _set_areas(draft, face, line, _along(direction, {*_edges(draft, line), edge}))
            return
    draft.apply(lines.inserted_in(face, f"{sort} {direction} of {_along(direction, [edge])}"))


EDITS = (add_face, remove_face, paint, set_edge)
