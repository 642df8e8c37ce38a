"""Runs examples through the generated code, in memory."""

from .importing import imported
from .running import Failure, Outcome, run_examples

__all__ = ["Failure", "Outcome", "imported", "run_examples"]
