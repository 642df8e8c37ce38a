"""Edits to a scenario's tiles, zones and placed pieces."""

from collections.abc import Sequence
from itertools import count, islice

from hon_dsl.editor.mentions import map_tiles
from hon_dsl.english import title_of
from hon_dsl.syntax import ast

from . import lines
from .draft import Draft
from .printed_names import reprint
from .spelling import cleaned, position, string, word_for
from .story import set_note

Corners = Sequence[Sequence[float]]


def _add_to_map(draft: Draft, sort: type[ast.Node], text: str) -> None:
    if found := draft.own(ast.Map):
        draft.add_under(found[-1], sort, text)
    else:
        draft.add(ast.Map, f"map:\n  {text}")


def add_tile(draft: Draft, line: ast.Row | ast.Definition) -> None:
    """Adds a tile to the end of a row, or else a whole row. The names are ones to type over."""
    taken = {each.text for each in map_tiles(draft.cursor)}
    names = (string(it) for n in count(len(taken) + 1) if (it := f"Tile {n}") not in taken)
    if isinstance(line, ast.Row):
        draft.apply(lines.after(line.tiles[-1], f", {next(names)}"))
    else:
        rows = (row for each in draft.own(ast.Map) for row in ast.only(ast.Row, each.body))
        width = max((len(row.tiles) for row in rows), default=1)
        _add_to_map(draft, ast.Row, f"row {', '.join(islice(names, width))}")


def rename_tile(draft: Draft, line: ast.MapTile, name: str) -> None:
    reprint(draft, line.name, name)


def turn_tile(draft: Draft, line: ast.MapTile) -> None:
    """Turns it a quarter, clockwise."""
    degrees = ((line.turned.value if line.turned else 0) // 90 + 1) % 4 * 90
    turned = f" turned {degrees}" if degrees else ""
    draft.apply(lines.between(line, line.name.span.end, line.span.end, turned))


def add_zone(draft: Draft, _line: ast.Definition, corners: Corners, side: str | None) -> None:
    word = _zone_word(side, draft.taken_words())
    owner = f" for {side}" if side else ""
    _add_to_map(draft, ast.Zone, f"zone {word}{owner} on {_rectangle(corners)}")


def _zone_word(side: str | None, taken: set[str]) -> str:
    return word_for(f"{side} zone" if side else "area", taken, "area")


def _rectangle(corners: Corners) -> str:
    columns, rows = zip(*corners, strict=True)
    ends = [position((pick(columns), pick(rows))) for pick in (min, max)]
    return " to ".join(dict.fromkeys(ends))


def rename_zone(draft: Draft, line: ast.Zone, name: str) -> None:
    """Its word follows the name. A `reads` line keeps a name that the word cannot spell."""
    string(name)
    address, word = draft.address(line), line.name.text
    word = word_for(name, draft.taken_words() - {word}, "area")
    draft.rename(line.name, word)
    is_spelt = title_of(word, draft.sides) == cleaned(name)
    set_note(draft, draft.find(address), "reads", "" if is_spelt else cleaned(name))


def set_zone_side(draft: Draft, line: ast.Zone, side: str | None) -> None:
    """A zone that is still called after its old side is called after the new one."""
    address, word, end = draft.address(line), line.name.text, (line.side or line.name).span.end
    usual = _zone_word(line.side.text if line.side else None, set())
    is_unnamed = word.rstrip("_0123456789") == usual
    draft.apply(lines.between(line, line.name.span.end, end, f" for {side}" if side else ""))
    if is_unnamed:
        new = _zone_word(side, draft.taken_words() - {word})
        draft.rename(draft.again(address, ast.Zone).name, new)


def set_area(draft: Draft, line: ast.Rectangle | ast.String, corners: Corners) -> None:
    draft.replace(line, _rectangle(corners))


def add_area(draft: Draft, line: ast.Zone, corners: Corners) -> None:
    last = line.areas[-1] if line.areas else line.side or line.name
    draft.apply(lines.after(last, f"{',' if line.areas else ' on'} {_rectangle(corners)}"))


def add_piece(
    draft: Draft, _line: ast.Definition, kind: str, at: Sequence[float], name: str = ""
) -> None:
    named = f" {string(name)}" if cleaned(name) else ""
    _add_to_map(draft, ast.Placement, f"place {kind}{named} at {position(at)}")


def move_piece(draft: Draft, line: ast.Piece, at: Sequence[float]) -> None:
    if line.where:
        draft.replace(line.where, position(at))
    elif last := line.counter or line.kind:
        draft.apply(lines.after(last, f" at {position(at)}"))


def rename_piece(draft: Draft, line: ast.Piece, name: str) -> None:
    if line.counter and (cleaned(name) or not line.kind):
        reprint(draft, line.counter, name)
    elif line.kind:
        end, named = (line.counter or line.kind).span.end, cleaned(name) and f" {string(name)}"
        draft.apply(lines.between(line, line.kind.span.end, end, named))


def set_piece_kind(draft: Draft, line: ast.Piece, kind: str) -> None:
    if line.kind:
        draft.replace(line.kind, kind)


def set_piece_side(draft: Draft, line: ast.Piece, side: str | None) -> None:
    setting = side_setting(line)
    if setting and side:
        draft.replace(setting.value, side)
    elif setting:
        draft.apply(lines.removed_item(draft.parent(line), (line, setting), setting))
    elif side:
        end = lines.head_end(draft.parent(line))
        draft.apply(lines.between(line, end, end, f", side {side}"))


def side_setting(piece: ast.Piece) -> ast.Setting | None:
    return next((it for it in ast.only(ast.Setting, piece.details) if it.name.text == "side"), None)


EDITS = (
    add_tile, rename_tile, turn_tile, add_zone, rename_zone, set_zone_side, set_area, add_area,
    add_piece, move_piece, rename_piece, set_piece_kind, set_piece_side,
)  # fmt: skip
