"""Makes any text fit a console or a pipe that has few characters, such as cp437."""

import codecs
import io
import sys
import unicodedata

_PLAINER = {
    **dict.fromkeys("“”„«»", '"'), **dict.fromkeys("‘’‚", "'"), **dict.fromkeys("‐‑‒–—−", "-"),
    "…": "...", "×": "x", "≥": ">=", "≤": "<=", "≠": "!=", "œ": "oe", "Œ": "OE", "ß": "ss",
}  # fmt: skip


def prepare() -> None:
    codecs.register_error("hon-plainer", _plainer)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="hon-plainer")


def _plainer(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    return "".join(map(_in_ascii, error.object[error.start : error.end])), error.end


def _in_ascii(char: str) -> str:
    bare = unicodedata.normalize("NFKD", char).encode("ascii", "ignore").decode()
    return _PLAINER.get(char) or (bare if bare.isalpha() else "?")
