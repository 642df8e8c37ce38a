"""A model to a mkdocs project, and that project to HTML."""

from .building import html_files
from .errors import SiteError
from .project import site_files
from .rebuilding import Rebuilder
from .settings import read_settings

__all__ = ["Rebuilder", "SiteError", "html_files", "read_settings", "site_files"]
