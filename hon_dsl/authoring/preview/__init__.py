"""The site on this computer, built again at each save and kept in memory."""

from .server import Server
from .state import Snapshot
from .watching import changes

__all__ = ["Server", "Snapshot", "changes"]
