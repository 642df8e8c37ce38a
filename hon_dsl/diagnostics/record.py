"""The one record that every stage reports with."""

from collections.abc import Iterable
from dataclasses import dataclass

from .codes import Code
from .source import Span


@dataclass(frozen=True)
class Note:
    """Another place that bears on a diagnostic."""

    span: Span
    message: str


@dataclass(frozen=True)
class Diagnostic:
    code: Code
    span: Span
    message: str
    """What is wrong."""
    help: str = ""
    """What to write instead."""
    notes: tuple[Note, ...] = ()

    @property
    def is_error(self) -> bool:
        return self.code.severity == "error"


def in_order(diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    """By file and place, each once."""
    return sorted(
        dict.fromkeys(diagnostics), key=lambda d: (d.span.source.path, d.span.start, d.message)
    )
