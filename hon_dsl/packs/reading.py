"""The text of a file, if it is safe to read."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from hon_dsl.diagnostics import Diagnostic, Source, Span, codes

from .code_pages import not_unicode
from .decoding import NotTextError, decode, with_plain_newlines
from .documents import document_kind
from .finding import FoundFile, is_hon, is_skipped
from .problems import about_file, unreadable

LARGEST_FILE = 1_000_000


class Contents(NamedTuple):
    source: Source
    warning: Diagnostic | None = None
    """The warning that the file is not Unicode, if it is not."""


def read(found: FoundFile) -> Contents | Diagnostic:
    if found.unsaved is None:
        return _saved(found)
    if len(found.unsaved.encode(errors="replace")) > LARGEST_FILE:
        return _too_large(found.path)
    source = Source(str(found.path), found.name, with_plain_newlines(found.unsaved))
    # The editor may have read the file otherwise than the commands will.
    if found.is_on_disk and isinstance(saved := _saved(found), Contents) and saved.warning:
        return Contents(source, replace(saved.warning, span=_moved(saved.warning.span, source)))
    return Contents(source)


def _moved(span: Span, source: Source) -> Span:
    """Moves a span to the same line and column of another text, or as near as that text has."""
    *above, line = source.lines[: span.line]
    start = sum(map(len, above)) + len(above)
    columns = (span.column - 1, span.column - 1 + len(span.text))
    return Span(source, *(start + min(each, len(line)) for each in columns))


def _saved(found: FoundFile) -> Contents | Diagnostic:
    path = found.path
    try:
        if complaint := _bad_link(found):
            return unreadable(path, f"file is a link to {complaint}", "Copy it in.")
        if not path.is_file():
            path.stat()
            return unreadable(path, "is not an ordinary file")
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        return unreadable(path, f"file cannot be opened: {error.strerror}")
    except RuntimeError:
        return unreadable(path, "file is a link that leads back to itself")
    if kind := document_kind(data):
        advice = "Save the rules as plain text: renaming a file does not convert it."
        return unreadable(path, f"file is {kind}, not plain text", advice)
    if len(data) > LARGEST_FILE:
        return _too_large(path)
    try:
        text, is_unicode = decode(data)
    except NotTextError as error:
        complaint = f"file is in an unknown encoding, or damaged: {error}"
        return unreadable(path, complaint, "Save it as plain text in UTF-8.")
    source = Source(str(path), found.name, text)
    return Contents(source, None if is_unicode else not_unicode(source))


def _too_large(path: Path) -> Diagnostic:
    return about_file(path, codes.LIMIT, "This file is larger than 1 MB.", "Split it.")


def _bad_link(found: FoundFile) -> str | None:
    """Says where an unsafe link leads. Errors quote lines, and so could leak `.git/config`."""
    target = found.path.resolve()
    if not found.named_by_user:
        home = _home(found)
        if not target.is_relative_to(home):
            return "somewhere outside its folder"
        if any(map(is_skipped, target.relative_to(home).parts[:-1])):
            return "a hidden folder"
    if found.path.is_symlink() and not is_hon(target.name):
        return "something that is not a .hon file"
    return None


def _home(found: FoundFile) -> Path:
    """The file's folder, resolved only down to the root: a Windows junction passes for a folder."""
    return found.root.resolve() / (found.folder or found.path.parent).relative_to(found.root)
