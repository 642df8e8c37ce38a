"""The site on this computer, kept in memory. A save changes the sheets first, and then the rest."""

from .background import SiteBuilder
from .server import Server
from .sheets import Sheet, sheets_of
from .state import Snapshot
from .watching import changes
from .worker import PARSES_KEPT, Built, Job

__all__ = [
    "PARSES_KEPT",
    "Built",
    "Job",
    "Server",
    "Sheet",
    "SiteBuilder",
    "Snapshot",
    "changes",
    "sheets_of",
]
