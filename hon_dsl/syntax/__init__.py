"""Text to syntax tree, and back to text in the one style."""

from .parser import parse

__all__ = ["parse"]
