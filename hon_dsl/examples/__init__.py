"""Runs examples through the generated code, in memory."""

from .importing import imported
from .mutants import Mutant
from .mutation import Mutations, Verdict
from .running import Failure, Outcome, Suite

__all__ = ["Failure", "Mutant", "Mutations", "Outcome", "Suite", "Verdict", "imported"]
