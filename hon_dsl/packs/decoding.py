"""Bytes to text."""

import codecs
import re

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# No rules begin like these. They are matched without the zero bytes of UTF-16.
_DOCUMENTS = {
    rb"PK\x03\x04.*opendocument": "an OpenDocument (LibreOffice) file",
    rb"PK\x03\x04": "a Word document or a zip file",
    rb"\xd0\xcf\x11\xe0": "a Word document",
    rb"%PDF-": "a PDF",
    rb"\{\\rtf": "a rich text (RTF) document",
    rb"(?i:<.*<html|<!doctype html|<(html|head|meta|body|div|pre|p)\b)": "a web page (HTML)",
    rb"MIME-Version:": "a web page (HTML) or an e-mail",
    rb"<\?xml": "an XML document",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a": "a picture",
    rb"\x05\x16\x07": "what macOS keeps beside a file of that name",
}
_OPENING = 1024
_MARK_OR_SPACE = rb"(?:\xef\xbb\xbf|\xff\xfe|\xfe\xff)?\s*"
# Python refuses the five bytes that cp1252 leaves out. Windows reads them as Latin-1 does.
_CP1252 = {byte: bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(128, 160)}
# cp1252 can be valid UTF-8 by chance, as in `CAFÉ”` or `ß“`, so only these count as signs of it.
_SURELY_UTF8 = re.compile(
    rb"""
      (?<![A-Z]) [\xc2-\xc5] [\x80-\xbf]        # a Latin letter or sign
    | [\xc2-\xc5] [\x80-\xbf] [A-Za-z]          # the same, inside a word in capitals
    | \xc3 [\x80-\x84\x86-\x90\x98-\x9f\xa1-\xba]  # or at its end, if no closing mark in cp1252
    | \xc2 [\x80-\xbf]
    | (?<=[A-Za-z]) \xcc [\x80-\x90\xa7\xa8]    # a decomposed accent
    | \xe2 [\x80-\x9e] [\x80-\xbf]              # quotes, dashes and signs
    | \xf0 \x9f [\x80-\xbf]{2}                  # an emoji
    | (?: [\xc2-\xdf] [\x80-\xbf] | [\xe0-\xef] [\x80-\xbf]{2} ){2}  # a word in another script
    """,
    re.VERBOSE,
)


class NotTextError(Exception):
    """Says what is wrong, and on which line."""


class MixedEncodingsError(NotTextError):
    """The file is UTF-8 but for some bytes, the first of which is at `offset` in `text`."""

    def __init__(self, data: bytes, at: int) -> None:
        self.text = with_plain_newlines(data.decode("utf-8-sig", "replace"))
        self.offset = len(with_plain_newlines(data[:at].decode("utf-8-sig")))
        super().__init__(f"line {_last_line(self.text[: self.offset])} is not UTF-8 like the rest")


def document_kind(data: bytes) -> str | None:
    """What a file is, if it is of a sort that people take for text."""
    opening = data[:_OPENING].replace(b"\0", b"")
    for signature, description in _DOCUMENTS.items():
        if re.match(b"%s(?:%s)" % (_MARK_OR_SPACE, signature), opening, re.S):
            return description
    return None


def decode(data: bytes) -> str:
    """By the byte order mark, then as UTF-8, then as cp1252: guessing misreads short files."""
    known = next((name for mark, name in _MARKS if data.startswith(mark)), _unmarked_utf16(data))
    try:
        text = data.decode(known or "utf-8")
    except UnicodeDecodeError as error:
        if b"\0" not in data and (known == "utf-8" or (not known and _SURELY_UTF8.search(data))):
            raise MixedEncodingsError(data, error.start) from error
        if known:
            line = _last_line(data[: error.start].decode(known, "replace"))
            raise NotTextError(f"line {line} is not {known.upper()} like the rest") from error
        text = data.decode("latin-1").translate(_CP1252)
    if "\0" in text:
        line = _last_line(text.partition("\0")[0])
        raise NotTextError(f"line {line} has a zero byte (NUL)")
    # DOS ends a file with Ctrl-Z, as `copy a+b` still does.
    text = re.sub(r"\x1a[\r\n]{0,2}\Z", "", text.lstrip("\ufeff")).rstrip("\x1a")
    return with_plain_newlines(text)


def _last_line(text: str) -> int:
    return with_plain_newlines(text).count("\n") + 1


def _unmarked_utf16(data: bytes) -> str | None:
    """Keywords, spaces and line ends all have a zero byte on the same side."""
    even, odd = data[::2].count(0), data[1::2].count(0)
    if abs(even - odd) * 20 <= len(data):
        return None
    return "utf-16-le" if odd > even else "utf-16-be"


def with_plain_newlines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")
