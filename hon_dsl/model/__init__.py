"""Syntax trees to a model: names resolved, types checked, dependencies in a graph."""

from .analysis import analyse
from .model import Model

__all__ = ["Model", "analyse"]
