"""Spans, the one diagnostic record, and the catalogue of codes."""

from . import codes
from .fixes import guess, replacing
from .record import Code, Diagnostic, Edit, Fix, Note, in_order
from .source import Source, Span
from .wording import did_you_mean, listing, plural

__all__ = [
    "Code",
    "Diagnostic",
    "Edit",
    "Fix",
    "Note",
    "Source",
    "Span",
    "codes",
    "did_you_mean",
    "guess",
    "in_order",
    "listing",
    "plural",
    "replacing",
]
