"""A model with no errors to a Python package."""

from .package import python_files

__all__ = ["python_files"]
