"""The site on this computer, built again at each save and kept in memory."""

from .server import Server
from .state import Showing
from .watching import changes

__all__ = ["Server", "Showing", "changes"]
