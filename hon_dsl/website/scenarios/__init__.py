"""What the page of a scenario says."""

from .sheet import scenario

__all__ = ["scenario"]
