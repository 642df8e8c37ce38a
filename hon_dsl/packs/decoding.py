"""Bytes to text."""

import codecs
import re

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_DOCUMENTS = {
    b"PK\x03\x04": "a Word document or a zip file",
    b"\xd0\xcf\x11\xe0": "a Word document",
    b"%PDF-": "a PDF",
    b"{\\rtf": "a rich text document",
}


class NotTextError(Exception):
    """Says what the file is instead."""


def decode(data: bytes) -> str:
    """By the byte order mark, then as UTF-8, then as cp1252: guessing misreads short files."""
    for signature, description in _DOCUMENTS.items():
        if data.startswith(signature):
            raise NotTextError(description)
    marked = [encoding for mark, encoding in _MARKS if data.startswith(mark)]
    for encoding in marked[:1] or ["utf-8", "cp1252"]:
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return with_plain_newlines(text)
    raise NotTextError("in an unknown encoding, or damaged")


def with_plain_newlines(text: str) -> str:
    return re.sub("\r\n?", "\n", text)
