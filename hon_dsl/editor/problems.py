"""Diagnostics as the editor shows them, and the ways to mend each."""

from collections.abc import Iterator
from pathlib import Path

from lsprotocol import types

from hon_dsl.checks.silences import BAD_SILENCE, NEEDLESS_SILENCE
from hon_dsl.diagnostics import Diagnostic, Edit, Fix, Span
from hon_dsl.syntax.scanner import scan

from .buffers import Buffers
from .capabilities import Feature
from .checking import Analysis

APPLY_FIX = "hon.applyFix"
"""The command that stands for a fix, where the editor cannot be handed the edit itself."""


def as_problem(buffers: Buffers, diagnostic: Diagnostic) -> types.Diagnostic:
    severity = types.DiagnosticSeverity
    lines, related = [diagnostic.message], None
    if buffers.capabilities.has(Feature.RELATED_INFORMATION):
        related = [
            types.DiagnosticRelatedInformation(buffers.location(each.span), each.message)
            for each in diagnostic.notes
        ]
    else:
        lines += (f"{each.span}: {each.message}" for each in diagnostic.notes)
    return types.Diagnostic(
        # A whole block, underlined, would hide the other mistakes in it.
        buffers.range(diagnostic.span.first_line),
        "\n".join(filter(None, (*lines, diagnostic.help))),
        severity=severity.Error if diagnostic.is_error else severity.Warning,
        code=diagnostic.code.word,
        source="hon",
        related_information=related,
    )


def quick_fixes(
    buffers: Buffers, analysis: Analysis, path: Path, lines: range
) -> Iterator[types.CodeAction | types.Command]:
    """The fixes for the diagnostics on those lines, which count from 0."""
    for diagnostic in analysis.diagnostics:
        if Path(diagnostic.span.source.path) == path and diagnostic.span.line - 1 in lines:
            for fix in (*diagnostic.fixes, *_silence(analysis, diagnostic)):
                yield _as_action(buffers, diagnostic, fix)


def _as_action(
    buffers: Buffers, diagnostic: Diagnostic, fix: Fix
) -> types.CodeAction | types.Command:
    edit = buffers.workspace_edit(fix.edits)
    if not buffers.capabilities.has(Feature.CODE_ACTION_LITERALS):
        uri = buffers.uri(diagnostic.span.source)
        return types.Command(fix.title, APPLY_FIX, arguments=[uri, buffers.version(uri), edit])
    return types.CodeAction(
        fix.title,
        kind=types.CodeActionKind.QuickFix,
        diagnostics=[as_problem(buffers, diagnostic)],
        is_preferred=fix.certain if buffers.capabilities.has(Feature.PREFERRED_ACTIONS) else None,
        edit=edit,
    )


def _silence(analysis: Analysis, diagnostic: Diagnostic) -> Iterator[Fix]:
    """Offers a `silence` comment. It is warned about until the author has added a reason."""
    code, source = diagnostic.code, diagnostic.span.source
    is_a_lint = diagnostic not in analysis.model.diagnostics
    is_silenceable = code.is_silenceable_error or not diagnostic.is_error
    if not is_silenceable or not is_a_lint or code in (BAD_SILENCE, NEEDLESS_SILENCE):
        return
    start = source.text.rfind("\n", 0, diagnostic.span.start) + 1
    texts = (each for each in scan(source.text) if each.terminals[0] == "LONG_STRING")
    if any(each.start < start < each.end for each in texts):
        return
    line = source.lines[diagnostic.span.line - 1]
    comment = f"{line.removesuffix(line.lstrip())}# hon: silence {code.word} because \n"
    title = f"Silence {code.word} here, and say why"
    yield Fix(title, (Edit(Span(source, start, start), comment),))
