"""Reads a file line by line, so that one mistake costs one line and one report."""

from functools import cache

from hon_dsl.diagnostics import Diagnostic, Edit, Fix, Source, Span, codes
from hon_dsl.runtime.names import loosely

from . import ast, limits
from .building import unquoted
from .driver import advance, finish
from .layout import Line, lay_out, lay_out_again
from .recognizer import Stack, Stuck, feed, initial, read
from .recovery.fixes import explained, only_suggested, unless_misread
from .scanner import NEWLINE, OPENING_QUOTES, STRAY, Lexeme, folded, scan

_OPENING = 1_000
_MOST_TO_READ_TWICE = 50_000


class _TooManyMistakesError(Exception):
    """The file is not a pack with slips in it, and working out each message is slow."""


def parse(source: Source) -> tuple[ast.File, list[Diagnostic]]:
    reader, lexemes = _Reader(source), scan(source.text)
    comments = [Span(source, it.start, it.end) for it in lexemes if it.text[0] == "#"]
    words = [it for it in lexemes if it.text[0] != "#"]
    is_too_long = len(lexemes) > limits.LEXEMES
    try:
        # The opening of a file that is too long still says which pack it is.
        reader.read_block(
            lay_out(source, words[:_OPENING])[:1] if is_too_long else lay_out(source, words)
        )
        is_worth_it = reader.mistakes and len(lexemes) <= _MOST_TO_READ_TWICE
        if is_worth_it and (lines := lay_out_again(source, words)):
            reader = _Reader(source)
            reader.read_block(lines)
    except _TooManyMistakesError:
        message = f"This file has more than {limits.MISTAKES} mistakes, so the rest is not read."
        reached = reader.mistakes[limits.MISTAKES].span.start
        del reader.mistakes[limits.MISTAKES :]
        reader.give_up(words, reached, message, "Check that it is a .hon file.")
    if is_too_long:
        comments, reader.mistakes = [], []
        reader.declarations = [*ast.only(ast.Pack, reader.declarations)]
        message = f"This file has more than {limits.LEXEMES:,} words, marks and lines."
        reader.give_up(words, lexemes[-1].start, message, "Split it.")
    if any(it.terminals[0] == STRAY and it.text[0] in OPENING_QUOTES for it in words):
        # Until every quote is closed, what looks like a slip may be the author's own prose.
        reader.mistakes = list(map(only_suggested, reader.mistakes))
    return ast.File(
        Span(source, 0, len(source.text)),
        tuple(reader.declarations),
        frozenset(reader.unread),
        tuple(map(ast.Comment, comments)),
    ), reader.mistakes


def _mark(terminal: str, at: int, text: str = "") -> Lexeme:
    return Lexeme((terminal,), text, at, at)


@cache
def _block_openings() -> list[Stack]:
    """The parser's stack just inside each sort of block."""
    inner = ("", "setup:", "victory:", "map:", "army a:", 'example "a":', 'odds "a":')
    stacks = []
    for headers in (*(f'rule "a": {each}' for each in inner), 'pack "a":', "kind a:"):
        lexemes = []
        for lexeme in scan(headers):
            opens = [_mark(NEWLINE, 0), _mark("_INDENT", 0)] if lexeme.text == ":" else []
            lexemes += [lexeme, *opens]
        outcome = advance(Source("", "", headers), initial(), lexemes)
        assert not isinstance(outcome, Stuck)
        stacks.append(outcome)
    return stacks


class _Reader:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.stack: Stack = initial()
        self.depth = 0
        self.declarations: list[ast.Declaration] = []
        self.mistakes: list[Diagnostic] = []
        self.unread: set[str] = set()
        self.last_broke = False

    def read_block(self, lines: list[Line]) -> None:
        self.last_broke = False
        index = 0
        while index < len(lines):
            line = lines[index]
            index += 1
            if line.lexemes[-1].text == ":" and not line.children:
                # Lines that were left unindented are that one mistake, not one each.
                opening = [*line.lexemes, _mark(NEWLINE, 0), _mark("_INDENT", 0)]
                inside = read(self.stack, opening)
                while index < len(lines) and self.belongs_under(inside, lines[index]):
                    self.note_unread(lines[index].lexemes)
                    index += 1
            self.read_line(line)
            if len(self.mistakes) > limits.MISTAKES:
                raise _TooManyMistakesError

    def belongs_under(self, inside: tuple[Stack, list[str]] | Stuck, line: Line) -> bool:
        plain = [*line.lexemes, _mark(NEWLINE, 0)]
        return (
            not isinstance(inside, Stuck)
            and not isinstance(read(inside[0], plain), Stuck)
            and isinstance(read(self.stack, plain), Stuck)
        )

    def read_line(self, line: Line) -> None:
        if line.mistake:
            self.skip(line, line.mistake)
            return
        end = line.lexemes[-1].end
        plain = [*line.lexemes, _mark(NEWLINE, end)]
        outcome = self.attempt(line, plain, opens=bool(line.children))
        if outcome is None:
            return
        if outcome.index == len(plain):
            self.misplaced_block(line, plain)
        elif outcome.index == len(line.lexemes) and line.children and "COLON" in outcome.expected:
            self.missing_colon(line)
        elif self.last_broke and folded(line.lexemes[0].text) == "else":
            self.skip(line, None)
        else:
            self.skip(line, explained(self.source, self.stack, line.lexemes, outcome))

    def attempt(self, line: Line, lexemes: list[Lexeme], *, opens: bool) -> Stuck | None:
        """Takes the line, and its block if it opens one, unless they do not fit here."""
        if opens:
            lexemes = [*lexemes, _mark("_INDENT", lexemes[-1].end)]
        outcome = advance(self.source, self.stack, lexemes)
        if isinstance(outcome, Stuck):
            return outcome
        if not opens and lexemes[-2].text == ":" and not feed(outcome, "BROKEN"):
            return Stuck(len(lexemes))
        self.stack = outcome
        if opens:
            self.depth += 1
            self.read_block(line.children)
            self.depth -= 1
            self.take(_mark("_DEDENT", self.stack[4]))
        self.end_line(line)
        self.last_broke = False
        return None

    def take(self, *lexemes: Lexeme) -> None:
        outcome = advance(self.source, self.stack, list(lexemes))
        assert not isinstance(outcome, Stuck)
        self.stack = outcome

    def end_line(self, line: Line) -> None:
        if self.depth:
            return
        declaration, self.stack = finish(self.source, self.stack), initial()
        if isinstance(declaration, Diagnostic):
            self.mistakes.append(declaration)
            for each in line.with_descendants():
                self.note_unread(each.lexemes)
            declaration = ast.Broken(line.span(self.source))
        self.declarations.append(declaration)

    def skip(self, line: Line, mistake: Diagnostic | None) -> None:
        if mistake:
            self.mistakes.append(mistake)
        if mistake and mistake.code is codes.SYNTAX and line.children:
            self.find_mistakes_under(line)
        for each in line.with_descendants():
            self.note_unread(each.lexemes)
        span = line.span(self.source)
        self.take(Lexeme(("BROKEN",), "", span.start, span.end), _mark(NEWLINE, span.end))
        self.end_line(line)
        self.last_broke = True

    def find_mistakes_under(self, broken: Line) -> None:
        """Reads the block of a broken line as the sort of block that suits most of it."""
        sample = [[*each.lexemes, _mark(NEWLINE, 0)] for each in broken.children[:20]]

        def fitting(stack: Stack) -> int:
            return sum(not isinstance(read(stack, each), Stuck) for each in sample)

        reader = _Reader(self.source)
        reader.stack, reader.depth = max(_block_openings(), key=fitting), 1
        reader.mistakes = self.mistakes
        if fitting(reader.stack):
            known = len(self.mistakes)
            try:
                reader.read_block(broken.children)
            finally:
                # The sort of block is a guess, so its fixes wait until the line above is mended.
                self.mistakes[known:] = map(only_suggested, self.mistakes[known:])

    def note_unread(self, lexemes: list[Lexeme]) -> None:
        texts = {unquoted(it.text) if it.terminals[0] == "STRING" else it.text for it in lexemes}
        self.unread.update(map(loosely, texts))
        # A name may have lost its quotes, so every run of a few words may be one.
        words = " ".join(each.text for each in lexemes[:12]).split()[:12]
        if any(each.terminals[0] == STRAY for each in lexemes) or len(words) > 2:
            self.unread.update(loosely("".join(words[1:end])) for end in range(2, len(words) + 1))

    def give_up(self, lexemes: list[Lexeme], at: int, message: str, advice: str) -> None:
        span = Span(self.source, at, at)
        self.note_unread(lexemes)
        self.declarations.append(ast.Broken(span))
        self.mistakes.append(Diagnostic(codes.LIMIT, span, message, advice))

    def report(self, start: int, end: int, message: str, advice: str, *fixes: Fix) -> None:
        span = Span(self.source, start, end)
        self.mistakes.append(Diagnostic(codes.SYNTAX, span, message, advice, fixes=fixes))

    def missing_colon(self, line: Line) -> None:
        last = line.lexemes[-1]
        repaired = [*line.lexemes, _mark("COLON", last.end, ":"), _mark(NEWLINE, last.end)]
        inside = read(self.stack, [*repaired, _mark("_INDENT", 0)])
        # Where the lines below could stand beside it, the slip may be their indentation.
        needs_block = isinstance(read(self.stack, [*line.lexemes, _mark(NEWLINE, 0)]), Stuck)
        certain = needs_block or any(self.belongs_under(inside, it) for it in line.children[:20])
        certain = certain and not isinstance(inside, Stuck) and not self.runs_on(line, inside[0])
        colon = Edit(Span(self.source, last.end, last.end), ":")
        self.report(
            last.start,
            last.end,
            "This line has lines indented under it, but no colon.",
            "Add `:` at the end of the line.",
            Fix("Add the colon", (colon,), certain),
        )
        self.mistakes[-1] = unless_misread(self.mistakes[-1], line.lexemes)
        if self.attempt(line, repaired, opens=True):
            self.skip(line, None)

    def runs_on(self, line: Line, inside: Stack) -> bool:
        """Whether the next line reads better as the rest of this one than as part of its block."""
        below = [*line.children[0].lexemes, _mark(NEWLINE, 0)]
        alone, joined = read(inside, below), read(self.stack, [*line.lexemes, *below])
        return isinstance(alone, Stuck) and (
            not isinstance(joined, Stuck) or joined.index - len(line.lexemes) > alone.index
        )

    def misplaced_block(self, line: Line, plain: list[Lexeme]) -> None:
        """The line is sound, but has a block that it cannot have or lacks one that it needs."""
        last = line.lexemes[-1]
        if not line.children:
            self.report(
                last.start,
                last.end,
                "This line ends in a colon, but nothing is indented under it.",
                "Indent the lines that belong to it, or remove the colon.",
            )
            bare = [*line.lexemes[:-1], plain[-1]]
            span = line.span(self.source)
            line.children = [Line([Lexeme(("BROKEN",), "", span.end, span.end)])]
            if self.attempt(line, plain, opens=True) and self.attempt(line, bare, opens=False):
                self.skip(line, None)
        elif not isinstance(read(self.stack, [*line.lexemes, _mark("COLON", 0)]), Stuck):
            self.missing_colon(line)
        else:
            first = line.children[0].span(self.source)
            self.report(
                first.start,
                first.end,
                "This line is indented, but the line above it does not open a block.",
                "Line it up with the line above.",
            )
            if self.attempt(line, plain, opens=False):
                self.skip(line, None)
            else:
                self.read_block(line.children)
