"""A model to a mkdocs project, and that project to HTML."""

from .building import html_files
from .errors import SiteError
from .project import site_files
from .rebuilding import Rebuilder
from .scenarios import WantedSentence, wanted_sentences
from .settings import read_settings
from .sheets import SHEET_END, SHEET_START, is_unedited_sheet, sheet_body, sheet_html

__all__ = [
    "SHEET_END",
    "SHEET_START",
    "Rebuilder",
    "SiteError",
    "WantedSentence",
    "html_files",
    "is_unedited_sheet",
    "read_settings",
    "sheet_body",
    "sheet_html",
    "site_files",
    "wanted_sentences",
]
