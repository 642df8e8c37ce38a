"""The type of each expression."""

# The typing rules and `checking` call each other, so they have to be imported in this order.
from . import dispatch  # noqa: F401
from .checking import (
    arguments,
    check,
    coerce,
    condition,
    element_of,
    infer,
    signature,
    unchecked,
)
from .constant_folding import constant, evaluate_constant
from .game_queries import event_call, resolve_ability

__all__ = [
    "arguments",
    "check",
    "coerce",
    "condition",
    "constant",
    "element_of",
    "evaluate_constant",
    "event_call",
    "infer",
    "resolve_ability",
    "signature",
    "unchecked",
]
