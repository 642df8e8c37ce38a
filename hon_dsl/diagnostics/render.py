"""Diagnostics as people and scripts read them."""

import textwrap
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path

from .escaping import printable as printable
from .record import Code, Diagnostic
from .source import Span
from .wording import one_line, plural

Paint = Callable[[str, str], str]
"""Colours some text for its role: `error`, `warning` or `margin`."""

_WIDEST_EXCERPT = 140
_WIDEST_PROSE = 80


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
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


def tally(codes: Iterable[Code]) -> str:
    """Says how many errors and warnings there are, given the code of each."""
    counts = Counter(each.severity for each in codes)
    return f"{plural(counts['error'], 'error')}, {plural(counts['warning'], 'warning')}"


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


def witness_text(diagnostic: Diagnostic) -> str:
    """The facts of a diagnostic's witness, in the form that `hon judge` takes."""
    facts = (
        f"{word}={('no', 'yes')[value] if isinstance(value, bool) else value}"
        for word, value in diagnostic.witness
    )
    return f"Witness: {' '.join(facts)}" if diagnostic.witness else ""


def from_here(span: Span) -> Path:
    """A span's file, relative if it is in the current folder, so that CI finds it in a checkout."""
    path = Path(span.source.path)
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path


def code_as_text(code: Code) -> str:
    prose = (
        textwrap.fill(each, _WIDEST_PROSE, break_on_hyphens=False) for each in _paragraphs(code)
    )
    examples = (f"{lead}\n\n{textwrap.indent(text, '    ')}" for lead, text in _examples(code))
    return "\n\n".join([f"{code.severity}[{code.word}]: {code.summary}", *prose, *examples])


def code_as_markdown(code: Code) -> str:
    examples = (f"{lead}\n\n```hon\n{text}\n```" for lead, text in _examples(code))
    return "\n\n".join([*_paragraphs(code), *examples])


def _paragraphs(code: Code) -> list[str]:
    return [one_line(each) for each in code.explanation.strip().split("\n\n")]


def _examples(code: Code) -> list[tuple[str, str]]:
    both = [(f"This gets the {code.severity}:", code.bad), ("This does not:", code.good)]
    return [(lead, textwrap.dedent(text).strip("\n")) for lead, text in both if text]
