"""What the page of a scenario says."""

from .sheet import sheet_of

__all__ = ["sheet_of"]
