"""Edits that add, change and remove lines. They keep every comment, and the file's own margins."""

import re
from functools import lru_cache

from hon_dsl.diagnostics import Edit, Source, Span
from hon_dsl.syntax import ast
from hon_dsl.syntax.layout import Line, lay_out
from hon_dsl.syntax.scanner import Lexeme, scan, without_comments

_STEP = "  "
_WITH_A_COLON = ast.Pack | ast.Definition | ast.Army | ast.Entry | ast.Face


class _Layout:
    def __init__(self, source: Source) -> None:
        lexemes = scan(source.text)
        self.comments = [each for each in lexemes if each.text[0] == "#"]
        top = lay_out(source, without_comments(lexemes))
        every = (each for line in top for each in line.with_descendants())
        self.lines = {each.lexemes[0].start: each for each in every}
        """Each logical line, by the offset at which it starts."""
        nested = next((line for line in top if line.children), None)
        self.step = _margin(source, nested.children[0].lexemes[0].start) if nested else _STEP


_layout = lru_cache(maxsize=4)(_Layout)


def _line(node: ast.Node) -> Line:
    return _layout(node.span.source).lines[node.span.start]


def _line_start(source: Source, offset: int) -> int:
    return source.text.rfind("\n", 0, offset) + 1


def _line_end(source: Source, offset: int) -> int:
    end = source.text.find("\n", offset)
    return len(source.text) if end < 0 else end


def _margin(source: Source, offset: int) -> str:
    line = source.text[_line_start(source, offset) : offset]
    return line.removesuffix(line.lstrip())


def _block_end(node: ast.Node) -> int:
    """Where the last line under it ends, after any comment on that line."""
    last = max(each.lexemes[-1].end for each in _line(node).with_descendants())
    return _line_end(node.span.source, last)


def _indented(source: Source, text: str, margin: str) -> str:
    """Gives the lines of a text a margin, and turns its steps of two spaces into the file's own."""
    step = _layout(source).step
    return re.sub(f"(?m)^(?=.)((?:{_STEP})*)", lambda it: margin + step * (len(it[1]) // 2), text)


def _comments_in(span: Span) -> list[Lexeme]:
    return [it for it in _layout(span.source).comments if span.start <= it.start < span.end]


def starts_a_line(node: ast.Node) -> bool:
    return node.span.start in _layout(node.span.source).lines


def head_end(node: ast.Node) -> int:
    """Where the words of a line end, before any colon, comment or lines under it."""
    *_, before, last = [_line(node).lexemes[0], *_line(node).lexemes]
    return before.end if last.text == ":" else last.end


def end_of_word_before(node: ast.Node, offset: int, back: int = 1) -> int:
    """Where the word or mark of this line that stands `back` places before an offset ends."""
    return [each for each in _line(node).lexemes if each.end <= offset][-back].end


def replaced(span: Span, text: str) -> list[Edit]:
    """Any comment within the span moves to a line of its own above."""
    source, margin = span.source, _margin(span.source, span.start)
    first, newline, rest = text.partition("\n")
    edits = [Edit(span, first + newline + _indented(source, rest, margin))]
    if kept := "".join(f"{margin}{each.text}\n" for each in _comments_in(span)):
        start = _line_start(source, span.start)
        edits.insert(0, Edit(Span(source, start, start), kept))
    return edits


def between(node: ast.Node, start: int, end: int, text: str) -> list[Edit]:
    return replaced(Span(node.span.source, start, end), text)


def after(node: ast.Node, text: str) -> list[Edit]:
    """Puts words straight after a part of a line."""
    return between(node, node.span.end, node.span.end, text)


def inserted_after(sibling: ast.Node, text: str, *, apart: bool = False) -> list[Edit]:
    source, end = sibling.span.source, _block_end(sibling)
    lines = _indented(source, text, _margin(source, sibling.span.start))
    return [Edit(Span(source, end, end), "\n" * (1 + apart) + lines)]


def inserted_in(parent: ast.Node, text: str, *, first: bool = False) -> list[Edit]:
    """Adds lines to the block of a line, which need not have one yet."""
    source, line = parent.span.source, _line(parent)
    inner = _margin(source, parent.span.start) + _layout(source).step
    if line.children:
        inner = _margin(source, line.children[0].lexemes[0].start)
    end = _line_end(source, line.lexemes[-1].end) if first else _block_end(parent)
    edits = [Edit(Span(source, end, end), f"\n{_indented(source, text, inner)}")]
    if isinstance(parent, _WITH_A_COLON) and line.lexemes[-1].text != ":":
        edits.insert(0, Edit(Span(source, *[line.lexemes[-1].end] * 2), ":"))
    elif isinstance(parent, ast.Clause) and not line.children and line.lexemes[-1].text != ":":
        # Its one step stands after the colon, and has to move to a line of its own.
        step = parent.body[0].span.start
        edits.insert(0, Edit(Span(source, end_of_word_before(parent, step), step), f"\n{inner}"))
    return edits


def removed(node: ast.Node, parent: ast.Node | None) -> list[Edit]:
    """Removes a line with its block. A parent that is left with no lines loses its colon."""
    source, text = node.span.source, node.span.source.text
    start, end = _line_start(source, node.span.start), min(_block_end(node) + 1, len(text))
    margin = _margin(source, node.span.start)
    kept = "".join(f"{margin}{it.text}\n" for it in _comments_in(Span(source, start, end)))
    if not kept and text[start - 2 : start] == "\n\n" and text[end : end + 1] in ("\n", ""):
        start -= 1
    edits = [Edit(Span(source, start, end), kept)]
    above = _line(parent) if parent else None
    if above and len(above.children) == 1 and (colon := above.lexemes[-1]).text == ":":
        edits.append(Edit(Span(source, colon.start, colon.end), ""))
    return edits


def removed_item(line: ast.Node, items: tuple[ast.Node, ...], item: ast.Node) -> list[Edit]:
    """Removes one of several things that commas part, with its comma."""
    if item is items[0] and items[1:]:
        return between(line, item.span.start, items[1].span.start, "")
    return between(line, end_of_word_before(line, item.span.start, 2), item.span.end, "")
