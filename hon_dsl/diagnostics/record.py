"""The one record that every stage reports with."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from .source import Span

Severity = Literal["error", "warning"]


@dataclass(frozen=True, eq=False)
class Code:
    """A sort of mistake. `hon explain` and the site show its text, and tests run its examples."""

    word: str
    severity: Severity
    summary: str
    explanation: str = field(repr=False)
    """Indented paragraphs, in which `backticks` mark code."""
    bad: str = field(default="", repr=False)
    """An indented file that gets this code and no other."""
    good: str = field(default="", repr=False)
    """The same file, put right."""
    is_silenceable_error: bool = False
    """Whether a pack's author may silence this error. An archive's check ignores that silence."""


@dataclass(frozen=True)
class Note:
    """Another place that bears on a diagnostic."""

    span: Span
    message: str


@dataclass(frozen=True)
class Edit:
    """Puts `text` in place of the span, which is empty for an insertion."""

    span: Span
    text: str


@dataclass(frozen=True)
class Fix:
    """One way to mend a mistake. Its edits do not overlap, and are made together."""

    title: str
    edits: tuple[Edit, ...]
    certain: bool = False
    """Whether nothing else can have been meant, so that it may be applied unasked."""


@dataclass(frozen=True)
class Diagnostic:
    code: Code
    span: Span
    message: str
    """What is wrong."""
    help: str = ""
    """What to write instead."""
    notes: tuple[Note, ...] = ()
    witness: tuple[tuple[str, int | bool | str], ...] = ()
    """The facts of an ending that shows the mistake."""
    fixes: tuple[Fix, ...] = ()

    @property
    def is_error(self) -> bool:
        return self.code.severity == "error"


def in_order(diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    """Sorts diagnostics by file and place, and drops any repeats."""
    return sorted(
        dict.fromkeys(diagnostics), key=lambda d: (d.span.source.path, d.span.start, d.message)
    )
