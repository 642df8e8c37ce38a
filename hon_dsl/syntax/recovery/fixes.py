"""A fix for a line is certain only if the line then parses, and reads as it parses."""

from dataclasses import replace

from hon_dsl.diagnostics import Diagnostic, Fix, Source
from hon_dsl.diagnostics.fixes import edited
from hon_dsl.syntax.recognizer import Stack, Stuck, read
from hon_dsl.syntax.scanner import NEWLINE, Lexeme, scan, virtual, without_comments

from . import ambiguity
from .explanations import explain
from .operands import Words

_MOST_SLIPS = 8
_LONGEST_LINE = 2_000


def explained(source: Source, stack: Stack, lexemes: list[Lexeme], stuck: Stuck) -> Diagnostic:
    mistake = explain(source, stack, lexemes, stuck)
    certain = next((each for each in mistake.fixes if each.certain), None)
    fixed = certain and _fixed(source, stack, lexemes, certain)
    return unless_ambiguous(mistake, fixed) if fixed else only_suggested(mistake)


def unless_ambiguous(mistake: Diagnostic, fixed: list[Lexeme]) -> Diagnostic:
    if fixed[-1].end - fixed[0].start > _LONGEST_LINE:
        return only_suggested(mistake)
    if doubt := ambiguity.of_line(Words(fixed)):
        return only_suggested(replace(mistake, help=f"{mistake.help} {doubt}"))
    return mistake


def only_suggested(mistake: Diagnostic) -> Diagnostic:
    return replace(mistake, fixes=tuple(replace(it, certain=False) for it in mistake.fixes))


def _fixed(source: Source, stack: Stack, lexemes: list[Lexeme], fix: Fix) -> list[Lexeme] | None:
    """Applies that fix and any further certain ones, and returns the line if it then parses."""
    for _ in range(_MOST_SLIPS):
        start, end = lexemes[0].start, lexemes[-1].end
        if end - start > _LONGEST_LINE:
            return None
        edits = (
            replace(it, span=it.span._replace(start=it.span.start - start, end=it.span.end - start))
            for it in fix.edits
        )
        source = replace(source, text=edited(source.text[start:end], edits))
        lexemes = [it for it in without_comments(scan(source.text)) if it.terminals[0] != NEWLINE]
        if not lexemes:
            return None
        outcome = read(stack, [*lexemes, virtual(NEWLINE)])
        if not isinstance(outcome, Stuck):
            return lexemes
        if outcome.index == len(lexemes) and "COLON" in outcome.expected:
            return lexemes
        certain = [it for it in explain(source, stack, lexemes, outcome).fixes if it.certain]
        if not certain:
            return None
        fix = certain[0]
    return None
