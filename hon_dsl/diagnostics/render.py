"""Diagnostics as people and scripts read them."""

import unicodedata
from collections.abc import Callable

from .record import Diagnostic
from .source import Span

Paint = Callable[[str, str], str]
"""Colours some text for its role: `error`, `warning` or `margin`."""

_WIDEST_EXCERPT = 140
_TEXT_DIRECTION = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def printable(text: str) -> str:
    """One line with nothing in it that a terminal would act on."""
    return "".join("\ufffd" if _is_control(char) else char for char in text.replace("\t", " "))


def _is_control(char: str) -> bool:
    return (
        unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp")
        or unicodedata.bidirectional(char) in _TEXT_DIRECTION
    )


def _width(text: str) -> int:
    return sum(
        0 if unicodedata.combining(char) else 1 + (unicodedata.east_asian_width(char) in "WF")
        for char in text
    )


def unpainted(text: str, _role: str) -> str:
    return text


def excerpt(span: Span, role: str = "error", paint: Paint = unpainted) -> list[str]:
    """The span's first line, underlined."""
    line, start = span.source.lines[span.line - 1], span.column - 1
    cut = max(0, start - _WIDEST_EXCERPT // 2) if len(line) > _WIDEST_EXCERPT else 0
    shown = printable(line[cut : cut + _WIDEST_EXCERPT].rstrip())
    start -= cut
    marks = "^" * max(1, _width(shown[start : start + span.end - span.start]))
    number = f"{span.line:>4}"
    return [
        f"{paint(number + ' |', 'margin')} {shown}",
        f"{paint(' ' * len(number) + ' |', 'margin')} {' ' * _width(shown[:start])}"
        + paint(marks, role),
    ]


def as_text(diagnostic: Diagnostic, paint: Paint = unpainted) -> str:
    code = diagnostic.code
    label = paint(f"{code.severity}[{code.word}]", code.severity)
    lines = [f"{printable(str(diagnostic.span))}: {label}: {printable(diagnostic.message)}"]
    if diagnostic.span.source.text:
        lines += excerpt(diagnostic.span, code.severity, paint)
    for note in diagnostic.notes:
        lines.append(f"  {printable(str(note.span))}: {printable(note.message)}")
        lines += excerpt(note.span, "margin", paint)
    if diagnostic.help:
        lines.append(f"  {paint('help:', 'margin')} {printable(diagnostic.help)}")
    return "\n".join(lines)


def as_json(diagnostic: Diagnostic) -> dict[str, object]:
    return {
        "code": diagnostic.code.word,
        "severity": diagnostic.code.severity,
        "message": diagnostic.message,
        "file": diagnostic.span.source.path,
        "line": diagnostic.span.line,
        "column": diagnostic.span.column,
        "help": diagnostic.help,
        **({"witness": dict(diagnostic.witness)} if diagnostic.witness else {}),
    }
