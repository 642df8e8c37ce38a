"""Finding, reading and decoding files. All of the compiler's input happens here."""

from .loading import UNNAMED, Library, PackFiles, load, load_texts

__all__ = ["UNNAMED", "Library", "PackFiles", "load", "load_texts"]
