"""Puts built files on disk, and touches no file that it did not write."""

from .errors import OutputError
from .writing import stale, write

__all__ = ["OutputError", "stale", "write"]
