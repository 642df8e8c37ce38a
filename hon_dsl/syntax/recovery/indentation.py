"""Finds the one line whose indentation is wrong, so that the lines around it are not blamed."""

from typing import NamedTuple

from hon_dsl.syntax.recognizer import Stack, feed, feed_all, initial
from hon_dsl.syntax.scanner import NEWLINE, Lexeme, virtual

_LINES_TO_CONFIRM = 8
_MOST_TRIES = 50
_LONGEST_LINE = 200
_COLON = virtual("COLON")


class _State(NamedTuple):
    stack: Stack
    levels: tuple[int, ...]
    """The indent of each open block."""


def realigned(lines: list[list[Lexeme]], indents: list[int]) -> dict[int, int]:
    """Maps each line that parses with its neighbours only at another indent to that indent."""
    indents, moves = list(indents), {}
    top = _State(initial(), (indents[0],))
    before: _State | None = None
    state: _State | None = top
    tries = 0
    for index, line in enumerate(lines):
        if state is None and indents[index] == indents[0]:
            before, state = None, top
        if state is None or tries > _MOST_TRIES:
            continue
        after = _step(state, line, indents[index])
        if after is None and not _is_about_a_colon(lines, indents, index, before):
            tries += 1
            for suspect, start in ((index, state), (index - 1, before)):
                if start and (indent := _better_indent(lines, indents, suspect, start)) is not None:
                    moves[suspect] = indents[suspect] = indent
                    after = _walk(start, lines[suspect : index + 1], indents[suspect : index + 1])
                    break
        before, state = (None if index in moves or index - 1 in moves else state), after
    return moves


def _is_about_a_colon(
    lines: list[list[Lexeme]], indents: list[int], index: int, before: _State | None
) -> bool:
    """Whether a stray or missing colon on the line above explains it, as the parser will say."""
    if before is None:
        return False
    above = lines[index - 1]
    if above[-1].text == ":":
        return indents[index] == indents[index - 1] and bool(
            _walk(before, [above[:-1] or above, lines[index]], indents[index - 1 : index + 1])
        )
    return bool(_walk(before, [[*above, _COLON], lines[index]], indents[index - 1 : index + 1]))


def _better_indent(
    lines: list[list[Lexeme]], indents: list[int], index: int, start: _State
) -> int | None:
    window = slice(index, index + _LINES_TO_CONFIRM)
    own, *below = indents[window]
    choices = {*start.levels, *below[:1], start.levels[-1] + 1} - {own}
    for indent in sorted(choices, key=lambda each: (each not in below[:1], abs(each - own), each)):
        if _walk(start, lines[window], [indent, *below]):
            return indent
    return None


def _walk(start: _State, lines: list[list[Lexeme]], indents: list[int]) -> _State | None:
    state: _State | None = start
    for line, indent in zip(lines, indents, strict=True):
        state = state and _step(state, line, indent)
    return state


def _step(state: _State, line: list[Lexeme], indent: int) -> _State | None:
    stack: Stack | None = state.stack
    levels = state.levels
    if indent > levels[-1]:
        stack, levels = feed(state.stack, "_INDENT"), (*levels, indent)
    while stack and len(levels) > 1 and indent < levels[-1]:
        stack, levels = feed(stack, "_DEDENT"), levels[:-1]
    if not stack or indent != levels[-1] or len(line) > _LONGEST_LINE:
        return None
    after = feed_all(stack, [*line, virtual(NEWLINE)])
    return _State(after, levels) if after else None
