"""Diagnostics as the editor shows them, and the ways to mend each."""

from collections.abc import Iterator
from pathlib import Path

from lsprotocol import types

from hon_dsl.checks.silences import BAD_SILENCE, NEEDLESS_SILENCE
from hon_dsl.diagnostics import Diagnostic, Edit, Fix, Span
from hon_dsl.syntax.scanner import scan

from .buffers import Buffers
from .checking import Checked


def as_problem(buffers: Buffers, diagnostic: Diagnostic) -> types.Diagnostic:
    severity = types.DiagnosticSeverity
    return types.Diagnostic(
        # A whole block, underlined, would hide the other mistakes in it.
        buffers.range(diagnostic.span.first_line),
        "\n".join(filter(None, (diagnostic.message, diagnostic.help))),
        severity=severity.Error if diagnostic.is_error else severity.Warning,
        code=diagnostic.code.word,
        source="hon",
        related_information=[
            types.DiagnosticRelatedInformation(buffers.location(each.span), each.message)
            for each in diagnostic.notes
        ],
    )


def quick_fixes(
    buffers: Buffers, checked: Checked, path: Path, lines: range
) -> Iterator[types.CodeAction]:
    """For the mistakes on those lines, counted from 0."""
    for diagnostic in checked.diagnostics:
        if Path(diagnostic.span.source.path) == path and diagnostic.span.line - 1 in lines:
            for fix in (*diagnostic.fixes, *_silence(checked, diagnostic)):
                yield types.CodeAction(
                    fix.title,
                    kind=types.CodeActionKind.QuickFix,
                    diagnostics=[as_problem(buffers, diagnostic)],
                    is_preferred=fix.certain,
                    edit=buffers.workspace_edit(fix.edits),
                )


def _silence(checked: Checked, diagnostic: Diagnostic) -> Iterator[Fix]:
    """The reason is left to the author, and until it is there the comment is warned about."""
    code, source = diagnostic.code, diagnostic.span.source
    is_a_lint = diagnostic not in checked.model.diagnostics
    if diagnostic.is_error or not is_a_lint or code in (BAD_SILENCE, NEEDLESS_SILENCE):
        return
    start = source.text.rfind("\n", 0, diagnostic.span.start) + 1
    texts = (each for each in scan(source.text) if each.terminals[0] == "LONG_STRING")
    if any(each.start < start < each.end for each in texts):
        return
    line = source.lines[diagnostic.span.line - 1]
    comment = f"{line.removesuffix(line.lstrip())}# hon: silence {code.word} because \n"
    title = f"Silence {code.word} here, and say why"
    yield Fix(title, (Edit(Span(source, start, start), comment),))
