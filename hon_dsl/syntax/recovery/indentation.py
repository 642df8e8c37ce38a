"""Finds the one line whose indentation is wrong, so that the lines around it are not blamed."""

from typing import NamedTuple

from hon_dsl.syntax.recognizer import Stack, Stuck, feed, initial, read
from hon_dsl.syntax.scanner import NEWLINE, Lexeme

_LINES_TO_CONFIRM = 8
_MOST_TRIES = 50
_LONGEST_LINE = 200
_END_OF_LINE = Lexeme((NEWLINE,), "", 0, 0)
_COLON = Lexeme(("COLON",), ":", 0, 0)


class _Place(NamedTuple):
    stack: Stack
    levels: tuple[int, ...]
    """The indent of each open block."""


def realigned(lines: list[list[Lexeme]], indents: list[int]) -> dict[int, int]:
    """For each line that parses, with its neighbours, only at another indent: that indent."""
    indents, moves = list(indents), {}
    top = _Place(initial(), (indents[0],))
    before: _Place | None = None
    place: _Place | None = top
    tries = 0
    for index, line in enumerate(lines):
        if place is None and indents[index] == indents[0]:
            before, place = None, top
        if place is None or tries > _MOST_TRIES:
            continue
        after = _step(place, line, indents[index])
        if after is None and not _is_about_a_colon(lines, indents, index, before):
            tries += 1
            for suspect, start in ((index, place), (index - 1, before)):
                if start and (indent := _better_indent(lines, indents, suspect, start)) is not None:
                    moves[suspect] = indents[suspect] = indent
                    after = _walk(start, lines[suspect : index + 1], indents[suspect : index + 1])
                    break
        before, place = (None if index in moves or index - 1 in moves else place), after
    return moves


def _is_about_a_colon(
    lines: list[list[Lexeme]], indents: list[int], index: int, before: _Place | None
) -> bool:
    """The line above may as well have lost a colon, or gained one. The parser says so."""
    if before is None:
        return False
    above = lines[index - 1]
    if above[-1].text == ":":
        return indents[index] == indents[index - 1] and bool(
            _walk(before, [above[:-1] or above, lines[index]], indents[index - 1 : index + 1])
        )
    return bool(_walk(before, [[*above, _COLON], lines[index]], indents[index - 1 : index + 1]))


def _better_indent(
    lines: list[list[Lexeme]], indents: list[int], index: int, start: _Place
) -> int | None:
    window = slice(index, index + _LINES_TO_CONFIRM)
    own, *below = indents[window]
    choices = {*start.levels, *below[:1], start.levels[-1] + 1} - {own}
    for indent in sorted(choices, key=lambda each: (each not in below[:1], abs(each - own), each)):
        if _walk(start, lines[window], [indent, *below]):
            return indent
    return None


def _walk(start: _Place, lines: list[list[Lexeme]], indents: list[int]) -> _Place | None:
    place: _Place | None = start
    for line, indent in zip(lines, indents, strict=True):
        place = place and _step(place, line, indent)
    return place


def _step(place: _Place, line: list[Lexeme], indent: int) -> _Place | None:
    stack: Stack | None = place.stack
    levels = place.levels
    if indent > levels[-1]:
        stack, levels = feed(place.stack, "_INDENT"), (*levels, indent)
    while stack and len(levels) > 1 and indent < levels[-1]:
        stack, levels = feed(stack, "_DEDENT"), levels[:-1]
    if not stack or indent != levels[-1] or len(line) > _LONGEST_LINE:
        return None
    outcome = read(stack, [*line, _END_OF_LINE])
    return None if isinstance(outcome, Stuck) else _Place(outcome[0], levels)
