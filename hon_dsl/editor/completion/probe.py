"""Makes a half-typed line parse, with a placeholder where the cursor is.

The parser's table says what may come next, and the shortest way to end the line. Once the line
parses, the placeholder's place in the tree says what sort of name belongs there.
"""

import re
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

from hon_dsl.diagnostics import Source, Span
from hon_dsl.syntax.grammar import grammar
from hon_dsl.syntax.layout import Line, lay_out
from hon_dsl.syntax.recognizer import Stack, expected, feed, feed_all, initial
from hon_dsl.syntax.scanner import (
    NEWLINE,
    OPENING_QUOTES,
    STRAY,
    Lexeme,
    folded,
    scan,
    virtual,
    without_comments,
)

PLACEHOLDER = "hon_cursor"

_WORD_CHARACTER = r"[\w\u0300-\u036f]"
_FILLERS = {"NAME": "hon_filler", "NUMBER": "1", "STRING": '"?"', "DIE": "d6"}
_MOST_TRIED = 2_000


@dataclass(frozen=True)
class Probe:
    typed: Span
    """What a completion replaces: the word at the cursor, or the quoted name with its quotes."""
    is_quoted: bool
    stack: Stack | None
    """The parser's stack just before the typed word, or None after a qualifier."""
    line: tuple[Lexeme, ...]
    """The lexemes of the same line that come before the typed word."""
    openers: tuple[str, ...]
    """The first word of each line that this one is indented under."""
    text: str | None
    """The whole file with a placeholder in a line that parses, or None if no name fits there."""

    def keywords(self) -> Iterator[str]:
        """The keywords that may come next, each with those that must follow it, as in `only if`."""
        for terminal in _expected(self.stack) if self.stack else ():
            words, stack, following = [], self.stack, [terminal]
            while stack and len(following) == 1 and _spelt(following[0]).isalpha():
                words.append(_spelt(following[0]))
                stack = feed(stack, following[0])
                following = _expected(stack) if stack else []
            if words:
                yield " ".join(words)


def probe(source: Source, offset: int) -> Probe | None:
    """Returns None in a comment, a number or a long text, or if the line has already gone wrong."""
    typed = _typed(source, offset)
    if typed is None:
        return None
    is_quoted = typed.text[:1] in tuple(OPENING_QUOTES)
    before, after = source.text[: typed.start], source.text[typed.end :]
    stand_in = f'"{PLACEHOLDER}"' if is_quoted else PLACEHOLDER
    lines, stack = _lines_down_to(Source("", "", before + stand_in + after), typed.start)
    if stack is None:
        return None
    earlier = [each for each in lines[-1].lexemes if each.end <= typed.start]
    if (stack := feed_all(stack, earlier)) is None:
        return None
    if not is_quoted and not feed(stack, "NAME"):
        stand_in = f'"{PLACEHOLDER}"'
    first, *rest = [each for each in lines[-1].lexemes if each.end > typed.start]
    is_qualified = first.start < typed.start
    # Every quoted name is a STRING to the table, though not every one may be qualified.
    opened = feed(stack, "NAME" if stand_in == PLACEHOLDER else "STRING")
    text = None
    if opened and (tail := _tail(opened, rest, first.end, after)) is not None:
        text = before + stand_in + tail
    openers = tuple(folded(each.lexemes[0].text) for each in lines[:-1])
    return Probe(typed, is_quoted, None if is_qualified else stack, tuple(earlier), openers, text)


def _typed(source: Source, offset: int) -> Span | None:
    text = source.text
    for lexeme in scan(text):
        start, end, sort = lexeme.start, lexeme.end, lexeme.terminals[0]
        if not start < offset <= end:
            continue
        if lexeme.text[0] in OPENING_QUOTES:
            qualifier = re.compile(f"(?:{grammar().patterns['STRING']})\\.")
            while (passed := qualifier.match(text, start, end)) and offset >= passed.end():
                start = passed.end()
            if start > lexeme.start and not passed:
                return Span(source, start, end)
            if sort == STRAY:
                return Span(source, start, offset)
            end = passed.end() - 1 if passed else end
            return Span(source, start, end) if offset < end and sort != "LONG_STRING" else None
        if sort in ("COMMENT", "NUMBER", "DECIMAL"):
            return None
        if re.match(_WORD_CHARACTER, lexeme.text):
            return Span(source, start, end)
    following = re.compile(f"{_WORD_CHARACTER}*").match(text, offset)
    return Span(source, offset, following.end() if following else offset)


def _lines_down_to(source: Source, offset: int) -> tuple[list[Line], Stack | None]:
    """The enclosing lines and then the line at that offset, with the stack at its start."""
    block = lay_out(source, without_comments(scan(source.text)))
    lines: list[Line] = []
    stack = initial()
    while above := [each for each in block if each.lexemes[0].start <= offset]:
        lines.append(line := above[-1])
        # An `else` fits only after its `if`.
        if above[1:] and folded(above[-2].lexemes[0].text) in ("if", "else"):
            stack = _after_an_if(stack) or stack
        if offset < line.lexemes[-1].end:
            return lines, stack
        ends = ("COLON", NEWLINE, "_INDENT"), (NEWLINE, "_INDENT")
        opened = (feed_all(stack, [*line.lexemes, *map(virtual, each)]) for each in ends)
        if (inside := next(filter(None, opened), None)) is None:
            break
        stack, block = inside, line.children
    return lines, None


def _after_an_if(stack: Stack) -> Stack | None:
    block = (NEWLINE, "_INDENT", "BROKEN", NEWLINE, "_DEDENT")
    return feed_all(stack, [*scan("if yes:"), *map(virtual, block)])


def _tail(stack: Stack, rest: list[Lexeme], start: int, after: str) -> str | None:
    """The text after the placeholder. It keeps what it can of the line, which may declare names."""
    line_ends = len(after.partition("\n")[0])
    for kept in (rest, [each for each in rest if each.start - start < line_ends], []):
        if (reached := feed_all(stack, kept)) and (ending := _ending(reached)) is not None:
            cut = kept[-1].end - start if kept else 0
            return f"{after[:cut]} {ending}{after[max(cut, line_ends) :]}"
    return None


def _ending(stack: Stack) -> str | None:
    """The fewest words that end the line, with each bracket closed as soon as it can be."""
    pending: deque[tuple[Stack, str]] = deque([(stack, "")])
    closed = ""  # The words up to the last bracket that was closed.
    seen: set[tuple[int, int]] = set()
    for _ in range(_MOST_TRIED):
        if not pending:
            break
        stack, words = pending.popleft()
        if feed(stack, NEWLINE):
            return closed + words
        was_open = not {"(", "["} & set(words)
        for terminal in _expected(stack):
            after, spelt = feed(stack, terminal), _FILLERS.get(terminal) or _spelt(terminal)
            if after and spelt in (")", "]") and was_open:
                pending, seen, closed = deque([(after, "")]), set(), closed + words + spelt
                break
            if after and spelt and (key := (after.state, after.below.state)) not in seen:
                seen.add(key)
                pending.append((after, f"{words} {spelt}"))
    return None


def _expected(stack: Stack) -> list[str]:
    return sorted(expected(stack), key=lambda it: (it not in _FILLERS, it))


def _spelt(terminal: str) -> str:
    return grammar().spellings.get(terminal, "")
