"""Bytes to text, and back."""

import codecs
import re
from typing import NamedTuple

# No library tells one code page from another by a few names, so only the commonest is offered.
_CODE_PAGE = "cp1252"
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", _CODE_PAGE)
# The code page as Windows has it, with the five bytes that Python leaves out.
_LETTERS = "".join(bytes([byte]).decode(_CODE_PAGE, "ignore") or chr(byte) for byte in range(256))
_BYTES = codecs.charmap_build(_LETTERS)
# DOS ends a file with Ctrl-Z, as `copy a+b` still does.
_MARKS = re.compile(r"\A\ufeff+|(?<!\x1a)\x1a++[\r\n]{0,2}\Z")


class NotTextError(Exception):
    """Its message says why the bytes are not text, and on which line."""


class Decoded(NamedTuple):
    text: str
    is_unicode: bool
    """False if it was read as Windows-1252, which may not be what its author saw."""


def decode(data: bytes) -> Decoded:
    import chardet

    encoding = chardet.detect(
        # A short file would pass for a binary one because of its final Ctrl-Z.
        data.replace(b"\x1a", b"\n"),
        max_bytes=len(data) + 1,
        include_encodings=_ENCODINGS,
        compat_names=False,
    )["encoding"]
    is_code_page = encoding == _CODE_PAGE
    try:
        text = from_code_page(data) if is_code_page else data.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        before = error.object[: error.start].decode(error.encoding, "replace")
        raise NotTextError(f"line {_last_line(before)} is not text") from error
    before, zero, _ = text.partition("\0")
    if zero:
        raise NotTextError(f"line {_last_line(before)} has a zero byte (NUL)")
    return Decoded(with_plain_newlines(_MARKS.sub("", text)), not is_code_page or text.isascii())


def from_code_page(data: bytes) -> str:
    return codecs.charmap_decode(data, "strict", _LETTERS)[0]


def in_code_page(text: str) -> bytes:
    return codecs.charmap_encode(text, "strict", _BYTES)[0]


def _last_line(text: str) -> int:
    return with_plain_newlines(text).count("\n") + 1


def with_plain_newlines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")
