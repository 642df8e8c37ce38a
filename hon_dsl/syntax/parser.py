"""Reads a file line by line, so that one mistake costs one line and one report."""

from functools import cache

from hon_dsl.diagnostics import Diagnostic, Edit, Fix, Source, Span, codes
from hon_dsl.runtime.names import loosely

from . import ast, limits
from .building import unquoted
from .driver import advance, finish
from .layout import Line, lay_out, lay_out_again
from .recognizer import Stack, Stuck, feed, feed_all, initial, read
from .recovery.fixes import explained, only_suggested, unless_ambiguous
from .scanner import NEWLINE, OPENING_QUOTES, STRAY, Lexeme, folded, scan, virtual, without_comments

_HEADER_LEXEMES = 1_000
_MOST_TO_READ_TWICE = 50_000
_END_OF_LINE = virtual(NEWLINE)


class _TooManyMistakesError(Exception):
    """Stops the parse of a file that is hardly a pack, since explaining each mistake is slow."""


def parse(source: Source) -> tuple[ast.File, list[Diagnostic]]:
    parser, lexemes = _Parser(source), scan(source.text)
    comments = [Span(source, it.start, it.end) for it in lexemes if it.text[0] == "#"]
    words = without_comments(lexemes)
    is_too_long = len(lexemes) > limits.LEXEMES
    try:
        # The opening of a file that is too long still says which pack it is.
        parser.read_block(
            lay_out(source, words[:_HEADER_LEXEMES])[:1] if is_too_long else lay_out(source, words)
        )
        is_worth_it = parser.mistakes and len(lexemes) <= _MOST_TO_READ_TWICE
        if is_worth_it and (lines := lay_out_again(source, words)):
            parser = _Parser(source)
            parser.read_block(lines)
    except _TooManyMistakesError:
        message = f"This file has more than {limits.MISTAKES} mistakes, so the rest is not read."
        reached = parser.mistakes[limits.MISTAKES].span.start
        del parser.mistakes[limits.MISTAKES :]
        parser.give_up(words, reached, message, "Check that it is a .hon file.")
    if is_too_long:
        comments, parser.mistakes = [], []
        parser.declarations = [*ast.only(ast.Pack, parser.declarations)]
        message = f"This file has more than {limits.LEXEMES:,} words, marks and lines."
        parser.give_up(words, lexemes[-1].start, message, "Split it.")
    if any(it.terminals[0] == STRAY and it.text[0] in OPENING_QUOTES for it in words):
        # Until every quote is closed, what looks like a slip may be the author's own prose.
        parser.mistakes = list(map(only_suggested, parser.mistakes))
    return ast.File(
        Span(source, 0, len(source.text)),
        tuple(parser.declarations),
        frozenset(parser.unread),
        tuple(map(ast.Comment, comments)),
    ), parser.mistakes


def _fits(stack: Stack, line: Line) -> bool:
    return feed_all(stack, [*line.lexemes, _END_OF_LINE]) is not None


@cache
def _block_openings() -> list[Stack]:
    """The parser's stack just inside each sort of block."""
    inner = ("", "setup:", "victory:", "map:", "army a:", 'example "a":', 'odds "a":')
    stacks = []
    for headers in (*(f'rule "a": {each}' for each in inner), 'pack "a":', "kind a:"):
        lexemes = []
        for lexeme in scan(headers):
            opens = [_END_OF_LINE, virtual("_INDENT")] if lexeme.text == ":" else []
            lexemes += [lexeme, *opens]
        outcome = advance(Source("", "", headers), initial(), lexemes)
        assert not isinstance(outcome, Stuck)
        stacks.append(outcome)
    return stacks


class _Parser:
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
                inside = feed_all(self.stack, [*line.lexemes, _END_OF_LINE, virtual("_INDENT")])
                while index < len(lines) and self.belongs_under(inside, lines[index]):
                    self.note_unread(lines[index].lexemes)
                    index += 1
            self.read_line(line)
            if len(self.mistakes) > limits.MISTAKES:
                raise _TooManyMistakesError

    def belongs_under(self, inside: Stack | None, line: Line) -> bool:
        """Whether a line fits in the block that `inside` has opened, and does not fit here."""
        return inside is not None and _fits(inside, line) and not _fits(self.stack, line)

    def read_line(self, line: Line) -> None:
        if line.mistake:
            self.skip(line, line.mistake)
            return
        end = line.lexemes[-1].end
        plain = [*line.lexemes, virtual(NEWLINE, end)]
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
            lexemes = [*lexemes, virtual("_INDENT", lexemes[-1].end)]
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
            self.take(virtual("_DEDENT", self.stack.end or 0))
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
        self.take(Lexeme(("BROKEN",), "", span.start, span.end), virtual(NEWLINE, span.end))
        self.end_line(line)
        self.last_broke = True

    def find_mistakes_under(self, broken: Line) -> None:
        """Reads the block of a broken line as the sort of block that suits most of it."""

        def fitting(stack: Stack) -> int:
            return sum(_fits(stack, each) for each in broken.children[:20])

        parser = _Parser(self.source)
        parser.stack, parser.depth = max(_block_openings(), key=fitting), 1
        parser.mistakes = self.mistakes
        if fitting(parser.stack):
            known = len(self.mistakes)
            try:
                parser.read_block(broken.children)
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

    def report(self, blamed: Lexeme | Span, message: str, advice: str, *fixes: Fix) -> None:
        span = Span(self.source, blamed.start, blamed.end)
        self.mistakes.append(Diagnostic(codes.SYNTAX, span, message, advice, fixes=fixes))

    def missing_colon(self, line: Line) -> None:
        last = line.lexemes[-1]
        repaired = [*line.lexemes, virtual("COLON", last.end, ":"), virtual(NEWLINE, last.end)]
        inside = feed_all(self.stack, [*repaired, virtual("_INDENT")])
        # Where the lines below could stand beside it, the slip may be their indentation.
        needs_block = not _fits(self.stack, line)
        certain = needs_block or any(self.belongs_under(inside, it) for it in line.children[:20])
        certain = certain and inside is not None and not self.runs_on(line, inside)
        colon = Edit(Span(self.source, last.end, last.end), ":")
        self.report(
            last,
            "This line has lines indented under it, but no colon.",
            "Add `:` at the end of the line.",
            Fix("Add the colon", (colon,), certain),
        )
        self.mistakes[-1] = unless_ambiguous(self.mistakes[-1], line.lexemes)
        if self.attempt(line, repaired, opens=True):
            self.skip(line, None)

    def runs_on(self, line: Line, inside: Stack) -> bool:
        """Whether the next line reads better as the rest of this one than as part of its block."""
        below = [*line.children[0].lexemes, _END_OF_LINE]
        alone, joined = read(inside, below), read(self.stack, [*line.lexemes, *below])
        return isinstance(alone, Stuck) and (
            not isinstance(joined, Stuck) or joined.index - len(line.lexemes) > alone.index
        )

    def misplaced_block(self, line: Line, plain: list[Lexeme]) -> None:
        """The line is sound, but has a block that it cannot have or lacks one that it needs."""
        last = line.lexemes[-1]
        if not line.children:
            self.report(
                last,
                "This line ends in a colon, but nothing is indented under it.",
                "Indent the lines that belong to it, or remove the colon.",
            )
            bare = [*line.lexemes[:-1], plain[-1]]
            line.children = [Line([virtual("BROKEN", last.end)])]
            if self.attempt(line, plain, opens=True) and self.attempt(line, bare, opens=False):
                self.skip(line, None)
        elif feed_all(self.stack, [*line.lexemes, virtual("COLON")]):
            self.missing_colon(line)
        else:
            self.report(
                line.children[0].span(self.source),
                "This line is indented, but the line above it does not open a block.",
                "Line it up with the line above.",
            )
            if self.attempt(line, plain, opens=False):
                self.skip(line, None)
            else:
                self.read_block(line.children)
