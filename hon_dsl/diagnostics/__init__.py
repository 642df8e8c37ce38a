"""Spans, the one diagnostic record, and the catalogue of codes."""

from .codes import Code
from .record import Diagnostic, Note, in_order
from .source import Source, Span
from .wording import did_you_mean, listing, plural

__all__ = [
    "Code",
    "Diagnostic",
    "Note",
    "Source",
    "Span",
    "did_you_mean",
    "in_order",
    "listing",
    "plural",
]
