"""Diagnostics as the editor shows them, and the ways to mend each."""

from collections.abc import Iterator
from pathlib import Path

from lsprotocol import types

from hon_dsl.diagnostics import Diagnostic, Fix
from hon_dsl.editor.checking import Analysis
from hon_dsl.editor.quick_fixes import fixes_for

from .buffers import Buffers
from .capabilities import Feature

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
            for fix in fixes_for(analysis, diagnostic):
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
