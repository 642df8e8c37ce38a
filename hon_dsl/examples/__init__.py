"""Runs examples through the generated code, in memory."""

from .importing import imported
from .mutants import Mutant, sampled
from .mutation import Mutations, Verdict
from .odds import Odds, odds_called, percent
from .suite import Failure, Outcome, Suite

__all__ = [
    "Failure",
    "Mutant",
    "Mutations",
    "Odds",
    "Outcome",
    "Suite",
    "Verdict",
    "imported",
    "odds_called",
    "percent",
    "sampled",
]
