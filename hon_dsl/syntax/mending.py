"""A fix for a line is certain only if the line then parses."""

from dataclasses import replace

from hon_dsl.diagnostics import Diagnostic, Fix, Source
from hon_dsl.diagnostics.fixes import edited

from .mistakes import explain
from .recognizer import Stack, Stuck, read
from .scanner import NEWLINE, Lexeme, scan

_MOST_SLIPS = 8
_LONGEST_LINE = 2_000


def explained(source: Source, stack: Stack, lexemes: list[Lexeme], stuck: Stuck) -> Diagnostic:
    mistake = explain(source, stack, lexemes, stuck)
    fixes = tuple(
        replace(fix, certain=fix.certain and _leads_to_sense(source, stack, lexemes, fix))
        for fix in mistake.fixes
    )
    return replace(mistake, fixes=fixes)


def _leads_to_sense(source: Source, stack: Stack, lexemes: list[Lexeme], fix: Fix) -> bool:
    """By itself, or with the certain fixes of other slips on the line."""
    for _ in range(_MOST_SLIPS):
        start, end = lexemes[0].start, lexemes[-1].end
        if end - start > _LONGEST_LINE:
            return False
        edits = (
            replace(it, span=it.span._replace(start=it.span.start - start, end=it.span.end - start))
            for it in fix.edits
        )
        source = replace(source, text=edited(source.text[start:end], edits))
        words = (it for it in scan(source.text) if it.terminals[0] != NEWLINE)
        if not (lexemes := [it for it in words if it.text[0] != "#"]):
            return False
        outcome = read(stack, [*lexemes, Lexeme((NEWLINE,), "", 0, 0)])
        if not isinstance(outcome, Stuck):
            return True
        if outcome.index == len(lexemes) and "COLON" in outcome.expected:
            return True
        certain = [it for it in explain(source, stack, lexemes, outcome).fixes if it.certain]
        if not certain:
            return False
        fix = certain[0]
    return False
