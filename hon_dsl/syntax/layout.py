"""Lexemes to logical lines, nested by their indentation."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache

from hon_dsl.diagnostics import Diagnostic, Source, Span, codes

from . import limits
from .recovery.indentation import realigned
from .scanner import BRACKET_DEPTHS, INVISIBLE, NEWLINE, OPENING_QUOTES, Lexeme, folded

_OPENERS = ("(", "[")
_ENDS_AN_ITEM = re.compile(r"[^\S\n]*+(?:[,#\n]|\Z)")
_TOP_LEVEL = ("PACK", "SCENARIO", "CAMPAIGN", "ABILITY", "RULE", "CARD")
_TAB_WIDTHS = (4, 8, 2)
# No lexeme this short can be over a limit.
_SHORT = len(str(limits.NUMBER)) - 1


@dataclass
class Line:
    lexemes: list[Lexeme]
    children: list["Line"] = field(default_factory=list)
    mistake: Diagnostic | None = None

    def span(self, source: Source) -> Span:
        return Span(source, self.lexemes[0].start, self.lexemes[-1].end)

    def with_descendants(self) -> Iterator["Line"]:
        pending = [self]
        while pending:
            line = pending.pop()
            yield line
            pending += line.children


def lay_out(source: Source, lexemes: list[Lexeme]) -> list[Line]:
    """The top-level lines, each with the lines indented under it."""
    return _nest(source, *_measured(source, lexemes))[0]


def lay_out_again(source: Source, lexemes: list[Lexeme]) -> list[Line] | None:
    """Lays out a file that has mistakes with its indentation corrected, or None if it is right."""
    lines, indents = _measured(source, lexemes)
    openers = [index for index, line in enumerate(lines) if line.lexemes[-1].text == ":"]
    if len(openers) > 1 and len(set(indents)) == 1:
        first = lines[openers[0]]
        first.mistake = Diagnostic(
            codes.SYNTAX,
            first.span(source),
            "No line of this file is indented. Copying from a web page can lose the spaces.",
            "Under each line that ends in a colon, indent the lines that belong to it.",
        )
        first.lexemes = [each for line in lines[openers[0] :] for each in line.lexemes]
        return lines[: openers[0] + 1]
    moves = realigned([line.lexemes for line in lines], indents)
    for index, indent in moves.items():
        how = "too far" if indent < indents[index] else "too little"
        indents[index] = indent
        above = next((it for it in reversed(range(index)) if indents[it] <= indent), 0)
        relation = "Line it up with" if indents[above] == indent else "Indent it under"
        advice = f"{relation} line {lines[above].span(source).line}."
        lines[index].mistake = lines[index].mistake or Diagnostic(
            codes.SYNTAX,
            lines[index].span(source),
            f"This line is indented {how}.",
            advice if indent else "Start it at the left margin.",
        )
    return _nest(source, lines, indents)[0] if moves else None


def _measured(source: Source, lexemes: list[Lexeme]) -> tuple[list[Line], list[int]]:
    logical = (_with_limits(source, Line(each)) for each in _logical_lines(source, lexemes))
    lines = _with_split_tests_joined(source, logical)
    margins = [_margin(source, line.lexemes[0]) for line in lines]
    # Where tabs and spaces are mixed, a tab is as wide as makes the lines fit.
    readings = [
        [len(margin.expandtabs(width)) for margin in margins]
        for width in (_TAB_WIDTHS if any("\t" in it for it in margins) else _TAB_WIDTHS[:1])
    ]
    if len(readings) > 1:
        readings.sort(key=lambda indents: _nest(source, lines, indents)[1])
    return lines, readings[0]


def _margin(source: Source, first: Lexeme) -> str:
    margin = source.text[source.text.rfind("\n", 0, first.start) + 1 : first.start]
    margin = margin.rpartition("\f")[2]  # A page break.
    return margin if margin.isascii() else "".join(it for it in margin if it not in INVISIBLE)


def _with_split_tests_joined(source: Source, lines: Iterable[Line]) -> list[Line]:
    """Joins a line that starts with `and` or `or` to the last, so that no half test is checked."""
    joined: list[Line] = []
    for line in lines:
        first = line.lexemes[0]
        if joined and first.terminals[0] in ("AND", "OR") and joined[-1].lexemes[-1].text != ":":
            joined[-1].lexemes += line.lexemes
            joined[-1].mistake = joined[-1].mistake or Diagnostic(
                codes.SYNTAX,
                Span(source, first.start, first.end),
                f"A line cannot start with `{first.text}`.",
                "Join it to the line above, or put the whole test in parentheses.",
            )
        else:
            joined.append(line)
    return joined


def _closing_brackets(lexemes: list[Lexeme]) -> dict[int, int]:
    """Maps each opening bracket to its partner. One left open where a block starts has none."""
    closes: dict[int, int] = {}
    open_at: list[int] = []
    for index, lexeme in enumerate(lexemes):
        if lexeme.text in _OPENERS:
            open_at.append(index)
        elif lexeme.text in (")", "]") and open_at:
            closes[open_at.pop()] = index
        elif lexeme.text[0] == "\n" and index and lexemes[index - 1].text == ":":
            open_at.clear()
    return closes


def _logical_lines(source: Source, lexemes: list[Lexeme]) -> Iterator[list[Lexeme]]:
    closes = _closing_brackets(lexemes)
    line: list[Lexeme] = []
    bracket_ends = -1
    indent = cache(lambda first: len(_margin(source, first).expandtabs(4)))
    unclosed = broke = False
    for index, lexeme in enumerate(lexemes):
        if lexeme.terminals[0] == NEWLINE:
            broke = bool(line) and index > bracket_ends
            continue
        if broke and not _continues(source, line, lexeme, unclosed, indent):
            yield line
            line, unclosed = [], False
        broke = False
        line.append(lexeme)
        if lexeme.text in _OPENERS:
            bracket_ends = max(bracket_ends, closes.get(index, -1))
            unclosed |= index not in closes
    if line:
        yield line


def _continues(
    source: Source,
    line: list[Lexeme],
    following: Lexeme,
    unclosed: bool,
    indent: Callable[[Lexeme], int],
) -> bool:
    if line[-1].text != "," and (not unclosed or line[-1].text == ":"):
        return False
    own, next_one = indent(line[0]), indent(following)
    if line[-1].text == "," and next_one == own:
        # Level with its own line, a word more likely starts a new line after a stray comma.
        alone = _ENDS_AN_ITEM.match(source.text, following.end) is not None
        return alone or following.text[0] in OPENING_QUOTES
    return next_one > own


def _with_limits(source: Source, line: Line) -> Line:
    depth = 0
    for lexeme in line.lexemes:
        if lexeme.text in BRACKET_DEPTHS:
            depth += BRACKET_DEPTHS[lexeme.text]
        elif len(lexeme.text) <= _SHORT:
            continue
        if complaint := _over_limit(lexeme, depth):
            line.mistake = Diagnostic(
                codes.LIMIT, Span(source, lexeme.start, lexeme.end), *complaint
            )
            break
    return line


def _over_limit(lexeme: Lexeme, depth: int) -> tuple[str, str] | None:
    if depth > limits.NESTING:
        return (
            f"This expression is nested more than {limits.NESTING} deep.",
            "Name some of its parts with `let` or `value`.",
        )
    if "NAME" in lexeme.terminals and len(lexeme.text.rpartition(".")[2]) > limits.NAME_LENGTH:
        return f"This name is longer than {limits.NAME_LENGTH} characters.", "Shorten it."
    if lexeme.terminals[0] in ("NUMBER", "DECIMAL", "COPIES", "DIE"):
        digits = folded(lexeme.text).lstrip("xd")
        if len(digits) > 40 or float(digits) > limits.NUMBER:
            return "This number is too large.", f"Numbers go up to {limits.NUMBER:,}."
    return None


def _nest(source: Source, lines: list[Line], indents: list[int]) -> tuple[list[Line], int]:
    """The tree of lines, and how many of them did not fit."""
    top: list[Line] = []
    blocks = [(indents[0] if indents else 0, top)]
    misfits = 0
    forgiven: int | None = None
    for flat, indent, below in zip(lines, indents, [*indents[1:], 0], strict=False):
        line = Line(flat.lexemes, mistake=flat.mistake)
        if indent > blocks[0][0] and _is_declaration(line) and not _is_in_a_deck(line, top):
            line.mistake = line.mistake or _indented_declaration(source, line)
            misfits += 1
            under_no_block = len(blocks) == 1 and top[-1].lexemes[-1].text != ":"
            if under_no_block or (line.lexemes[-1].text == ":" and below == indent):
                indent, forgiven = blocks[0][0], None
        if indent > blocks[-1][0] and indent != forgiven and blocks[-1][1]:
            blocks.append((indent, blocks[-1][1][-1].children))
            misfits += blocks[-2][1][-1].lexemes[-1].text != ":"
        elif indent != forgiven:
            forgiven = None
            while len(blocks) > 1 and indent <= blocks[-2][0]:
                blocks.pop()
            if indent != blocks[-1][0] and len(blocks) > 1:
                misfits += 1
                forgiven = indent
                line.mistake = line.mistake or _misaligned(
                    source, line, blocks[-1][0], blocks[-2][0]
                )
            elif len(blocks) == 1:
                blocks[0] = (indent, top)
        if len(blocks) > limits.BLOCK_DEPTH + 1:
            line.mistake = Diagnostic(
                codes.LIMIT,
                line.span(source),
                f"Blocks are nested more than {limits.BLOCK_DEPTH} deep here.",
                "Move some of the steps into an `event`.",
            )
        blocks[-1][1].append(line)
    return top, misfits


def _is_declaration(line: Line) -> bool:
    """Whether the line starts a quoted declaration, which no block can hold."""
    words = line.lexemes
    return (
        len(words) > 1 and words[0].terminals[0] in _TOP_LEVEL and words[1].terminals == ("STRING",)
    )


def _is_in_a_deck(line: Line, top: list[Line]) -> bool:
    starts = (folded(each.lexemes[0].text) for each in (*top[-1:], line))
    return tuple(starts) == ("deck", "card")


def _indented_declaration(source: Source, line: Line) -> Diagnostic:
    first = line.lexemes[0]
    return Diagnostic(
        codes.SYNTAX,
        Span(source, first.start, first.end),
        f"`{folded(first.text)}` cannot be indented under another line.",
        "Start it at the left margin, with its own lines indented under it.",
    )


def _misaligned(source: Source, line: Line, inner: int, outer: int) -> Diagnostic:
    return Diagnostic(
        codes.SYNTAX,
        line.span(source),
        "This line does not line up with the lines above it.",
        f"Indent it by {inner} spaces to stay in the block, or by {outer} to leave it.",
    )
