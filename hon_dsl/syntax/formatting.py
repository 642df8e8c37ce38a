"""The one layout of a file. Where lines break is the author's choice, and is kept."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from hon_dsl.diagnostics import Diagnostic, Source, Span, codes

from . import ast
from .layout import Line, lay_out
from .parser import parse
from .scanner import NEWLINE, Lexeme, scan, without_comments
from .spacing import Spacing, spelt

_INDENT = "  "


@dataclass
class _Row:
    """A line as it stands on the page. One with no lexemes and no comment is blank."""

    lexemes: list[Lexeme] = field(default_factory=list)
    comment: Lexeme | None = None
    depth: int = 0
    block: int = 0
    """The depth of the line that it starts or continues."""
    starts_line: bool = False


def formatted(source: Source) -> str | list[Diagnostic]:
    """Returns the formatted text, or the mistakes for which the file is left alone."""
    file, mistakes = parse(source)
    if mistakes:
        return mistakes
    lexemes = scan(source.text)
    rows = _rows(lexemes)
    top = lay_out(source, without_comments(lexemes))
    _indent_code(rows, dict(_depths(top, 0)))
    _indent_comments(source, rows)
    spacing = Spacing(file)
    text = "".join(f"{_written(row, spacing)}\n" for row in _spaced_out(rows))
    again, mistakes = parse(replace(source, text=text))
    if mistakes or list(_meaning(again)) != list(_meaning(file)):
        message = "Laying this file out would change what it says, so it is left alone."
        advice = 'Look for an odd space or quote mark, such as in `"Pack" . word`.'
        return [Diagnostic(codes.SYNTAX, _first_change(file, again), message, advice)]
    return text


def _rows(lexemes: list[Lexeme]) -> list[_Row]:
    rows = [_Row()]
    for lexeme in lexemes:
        if lexeme.terminals[0] == NEWLINE:
            rows += (_Row() for _ in range(min(lexeme.text.count("\n"), 2)))
        elif lexeme.text[0] == "#":
            rows[-1].comment = lexeme
        else:
            rows[-1].lexemes.append(lexeme)
    return rows


def _depths(lines: list[Line], depth: int) -> Iterator[tuple[int, int]]:
    for line in lines:
        yield line.lexemes[0].start, depth
        yield from _depths(line.children, depth + 1)


def _indent_code(rows: list[_Row], depths: dict[int, int]) -> None:
    """Indents a continuation by two steps, so that it is never taken for its line's block."""
    block = 0
    opened_on: list[int] = []
    for number, row in enumerate(each for each in rows if each.lexemes):
        row.starts_line = row.lexemes[0].start in depths
        row.depth = row.block = block = depths.get(row.lexemes[0].start, block)
        closes = row.lexemes[0].text in (")", "]")
        if not row.starts_line:
            levels = len(set(opened_on) - ({opened_on[-1]} if closes else set()))
            row.depth += 0 if closes and not levels else 1 + max(levels, 1)
        for lexeme in row.lexemes:
            if lexeme.text in ("(", "["):
                opened_on.append(number)
            elif lexeme.text in (")", "]"):
                opened_on.pop()


def _indent_comments(source: Source, rows: list[_Row]) -> None:
    """A comment goes with the line below it, unless it was indented as the end of a block above."""

    def width(lexeme: Lexeme) -> int:
        return len(
            source.text[source.text.rfind("\n", 0, lexeme.start) + 1 : lexeme.start].expandtabs(4)
        )

    open_blocks: list[int] = []
    waiting: list[_Row] = []
    for row in [*rows, None]:
        if row and not row.lexemes:
            waiting += [row] if row.comment else []
            continue
        deepest = len(open_blocks) - 1
        for each in waiting:
            assert each.comment
            inside = min(deepest, sum(it <= width(each.comment) for it in open_blocks[1:]))
            each.depth = deepest = max(
                row.depth if row else 0, inside if not row or row.starts_line else 0
            )
            each.starts_line = not row or row.starts_line
        waiting = []
        if row and row.starts_line:
            open_blocks[row.depth :] = [width(row.lexemes[0])]


def _spaced_out(rows: list[_Row]) -> Iterator[_Row]:
    """Allows one blank line in a row: none at the start of a block, and one between blocks."""
    last: _Row | None = None
    had_blank = False
    for row in rows:
        if not (row.lexemes or row.comment):
            had_blank = True
            continue
        if last and row.starts_line:
            opens = last.lexemes and last.lexemes[-1].text == ":"
            follows_block = row.depth == 0 and (last.block if last.lexemes else last.depth) > 0
            if follows_block or (had_blank and not opens):
                yield _Row()
        yield row
        last, had_blank = row, False


def _written(row: _Row, spacing: Spacing) -> str:
    words: list[str] = []
    for before, lexeme in zip([None, *row.lexemes], row.lexemes, strict=False):
        words += (
            spacing.between(before, lexeme) if before else "",
            spelt(lexeme, _INDENT * (row.block + 1)),
        )
    if row.comment:
        words += ("  " if words else "", row.comment.text.rstrip())
    return _INDENT * row.depth + "".join(words) if words else ""


def _meaning(file: ast.File) -> Iterator[object]:
    for node in file.walk():
        said = node.span.text.rstrip() if isinstance(node, ast.Comment) else None
        yield type(node), said, [_outline(it) for name, it in vars(node).items() if name != "span"]


def _outline(value: object) -> object:
    if isinstance(value, tuple):
        return len(value)
    return type(value) if isinstance(value, ast.Node) else value


def _first_change(file: ast.File, again: ast.File) -> Span:
    pairs = zip(file.walk(), _meaning(file), _meaning(again), strict=False)
    return next((node.span for node, old, new in pairs if old != new), file.span)
