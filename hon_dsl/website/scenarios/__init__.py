"""What the page of a scenario says."""

from .folds import WantedSentence, wanted_sentences
from .sheet import Sheet

__all__ = ["Sheet", "WantedSentence", "wanted_sentences"]
