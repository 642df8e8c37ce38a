"""Diagnostics as the annotations of GitHub Actions."""

from collections.abc import Sequence

from .escaping import printable
from .record import Diagnostic
from .render import from_here, witness_text
from .wording import plural

_MOST_MARKED = 10
"""GitHub marks this many errors, and as many warnings, in one step of a workflow."""
_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def as_annotation(diagnostic: Diagnostic) -> str:
    span = diagnostic.span
    last_line, end_column = span.source.place(span.end)
    properties = {"file": from_here(span).as_posix(), "line": span.line, "col": span.column}
    # GitHub takes an end column only within one line.
    if last_line == span.line and span.end > span.start:
        properties |= {"endLine": last_line, "endColumn": end_column}
    properties["title"] = diagnostic.code.word
    listed = (f"{key}={str(value).translate(_IN_PROPERTY)}" for key, value in properties.items())
    # The step's log shows only the message, and for most of a long run that is all there is.
    lines = [f"{span}: {diagnostic.code.word}: {diagnostic.message}"]
    lines += (f"{it.span}: {it.message}" for it in diagnostic.notes)
    lines += filter(None, [witness_text(diagnostic), diagnostic.help])
    message = "\n".join(map(printable, lines)).translate(_IN_MESSAGE)
    return f"::{diagnostic.code.severity} {printable(','.join(listed))}::{message}"


def overflow_notice(diagnostics: Sequence[Diagnostic]) -> str:
    """A notice if GitHub will not mark them all. It does not count as an error or a warning."""
    errors = sum(each.is_error for each in diagnostics)
    warnings = len(diagnostics) - errors
    if max(errors, warnings) <= _MOST_MARKED:
        return ""
    return (
        f"::notice title=More findings::GitHub marks only the first {_MOST_MARKED} errors and "
        f"{_MOST_MARKED} warnings. This step's log has all of them: "
        f"{plural(errors, 'error')} and {plural(warnings, 'warning')}."
    )
