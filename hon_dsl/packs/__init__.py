"""Finding, reading and decoding files. All of the compiler's input happens here."""

from .archive import Archive
from .finding import is_header
from .grouping import UNNAMED, PackFiles
from .loading import Library, load, load_texts
from .parse_cache import keep_parses
from .problems import internal_error
from .search_path import bundled_boxes

__all__ = [
    "UNNAMED",
    "Archive",
    "Library",
    "PackFiles",
    "bundled_boxes",
    "internal_error",
    "is_header",
    "keep_parses",
    "load",
    "load_texts",
]
