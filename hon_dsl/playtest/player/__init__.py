"""The computer player. It reads only what its own side may know."""

from .player import Player

__all__ = ["Player"]
