"""A report as a web page, with charts and maps."""

from .pages import SORT, Pages

__all__ = ["SORT", "Pages"]
