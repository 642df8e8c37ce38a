"""A model to a mkdocs project, and that project to HTML."""

from .building import html_files
from .errors import SiteError
from .project import site_files

__all__ = ["SiteError", "html_files", "site_files"]
