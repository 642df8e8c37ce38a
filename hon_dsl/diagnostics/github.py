"""Diagnostics as the annotations of GitHub Actions."""

from .escaping import printable
from .record import Diagnostic
from .render import from_here, witness_text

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
    lines = [diagnostic.message, *(f"{it.span}: {it.message}" for it in diagnostic.notes)]
    lines += filter(None, [witness_text(diagnostic), diagnostic.help])
    message = "\n".join(map(printable, lines)).translate(_IN_MESSAGE)
    return f"::{diagnostic.code.severity} {printable(','.join(listed))}::{message}"
