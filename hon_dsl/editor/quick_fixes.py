"""The ways to mend a mistake that an editor offers."""

from collections.abc import Iterator

from hon_dsl.checks.silences import BAD_SILENCE, NEEDLESS_SILENCE
from hon_dsl.diagnostics import Diagnostic, Edit, Fix, Span
from hon_dsl.syntax.scanner import scan

from .checking import Analysis


def fixes_for(analysis: Analysis, diagnostic: Diagnostic) -> list[Fix]:
    return [*diagnostic.fixes, *_silence(analysis, diagnostic)]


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
