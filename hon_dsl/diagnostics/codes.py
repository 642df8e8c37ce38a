"""The catalogue of diagnostic codes."""

from enum import Enum
from typing import Literal

Severity = Literal["error", "warning"]


class Code(Enum):
    SYNTAX = "syntax", "error", "A line is not written as the language expects."
    UNREADABLE = "unreadable", "error", "A file cannot be opened, or is not text."
    LIMIT = "limit", "error", "A file, name, number or expression is too large."
    UNKNOWN_NAME = "unknown-name", "error", "Nothing that this pack can see has that name."
    AMBIGUOUS_NAME = "ambiguous-name", "error", "A name could mean several things."
    DUPLICATE_NAME = "duplicate-name", "error", "A name or a one-off line is there twice."
    TYPE_MISMATCH = "type-mismatch", "error", "Something is of the wrong sort for its place."
    DEPENDENCY_CYCLE = "dependency-cycle", "error", "Packs, rules or values depend on themselves."
    MISPLACED = "misplaced", "error", "A line or a word cannot be used where it stands."
    MISSING = "missing", "error", "A required line or detail is not there."
    OUT_OF_RANGE = "out-of-range", "error", "A number is not one that its place allows."
    DUPLICATE_ENTRY = "duplicate-entry", "warning", "One card is listed twice."
    POINTS_MISMATCH = "points-mismatch", "warning", "An army does not cost its stated total."
    IDLE_PATTERN = (
        "idle-pattern",
        "warning",
        "A word in a pattern matches everything, and is unused.",
    )
    WRONG_BEARER = "wrong-bearer", "warning", "An option cannot work on the tile that bears it."
    EVENT_AFTER_END = "event-after-end", "warning", "An event is timed after the last turn."

    def __init__(self, word: str, severity: Severity, summary: str) -> None:
        self.word = word
        self.severity = severity
        self.summary = summary
