"""The type of each expression."""

from . import literals, operators, references  # noqa: F401  (they register their rules)
from .checking import (
    arguments,
    check,
    condition,
    element_of,
    infer,
    settle,
    signature,
    unchecked,
)
from .constant_folding import constant, settle_constant
from .game_queries import bearable, event_call

__all__ = [
    "arguments",
    "bearable",
    "check",
    "condition",
    "constant",
    "element_of",
    "event_call",
    "infer",
    "settle",
    "settle_constant",
    "signature",
    "unchecked",
]
