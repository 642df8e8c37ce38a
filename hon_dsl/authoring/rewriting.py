"""Changes an author's file: all of it or nothing, and in the form that it was saved in."""

import os
import re
import shutil
import stat
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from hon_dsl.diagnostics import Source
from hon_dsl.packs.code_pages import keeps_letters
from hon_dsl.packs.decoding import (
    NotTextError,
    decode,
    from_code_page,
    in_code_page,
    with_plain_newlines,
)

_UNICODE = ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")
_TRIES = 5
_CHANGED = "it was changed meanwhile"


class RewriteError(Exception):
    """Its message is for the user. The file is as it was."""

    def __init__(self, source: Source, reason: str) -> None:
        super().__init__(f"{source.path} is left alone: {reason}.")


def rewrite(source: Source, text: str) -> None:
    """Puts `text` in the file that `source` was read from. A link stays a link."""
    try:
        path = Path(source.path).resolve()
        old = path.read_bytes()
        if not (path.stat().st_mode & stat.S_IWUSR and os.access(path, os.W_OK)):
            raise RewriteError(source, "it is read-only")
        _swap(source, path, old, _saved_like(source, old, text))
    except OSError as error:
        raise RewriteError(source, (error.strerror or str(error)).lower()) from error


def _readings(data: bytes) -> Iterator[tuple[str, Callable[[str], bytes]]]:
    """Yields each decoding of the bytes, byte order mark included, with its encoder."""
    for name in _UNICODE:
        with suppress(UnicodeDecodeError):
            yield data.decode(name), partial(str.encode, encoding=name)
    yield from_code_page(data), in_code_page


def _saved_like(source: Source, old: bytes, text: str) -> bytes:
    for raw, encode in _readings(old):
        marks = raw[: len(raw) - len(raw.lstrip("\ufeff"))]
        body = with_plain_newlines(raw[len(marks) :])
        ending = body[len(source.text) :]
        if not body.startswith(source.text) or not re.fullmatch(r"(\x1a+\n{0,2})?", ending):
            continue
        [(newline, _)] = Counter(re.findall("\r\n?|\n", raw) or ["\n"]).most_common(1)
        with suppress(UnicodeEncodeError, NotTextError):
            new = encode((marks + text + ending).replace("\n", newline))
            is_safe = encode is not in_code_page or keeps_letters(source.text, text)
            if is_safe and decode(new).text == text:
                return new
        raise RewriteError(source, "in its encoding, letters could be lost. Save it as UTF-8")
    raise RewriteError(source, _CHANGED)


def _swap(source: Source, path: Path, old: bytes, new: bytes) -> None:
    # Hidden and with another ending, so that what a killed run leaves is never read as rules.
    handle, name = tempfile.mkstemp(".tmp", ".hon-", path.parent)
    temporary = Path(name)
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(new)
            file.flush()
            os.fsync(file.fileno())
        _copy_permissions(path, temporary)
        for tries_left in reversed(range(_TRIES)):
            if path.read_bytes() != old:
                raise RewriteError(source, _CHANGED)
            try:
                temporary.replace(path)
                return
            except PermissionError as error:
                if not tries_left:
                    reason = "it cannot be replaced. Close any program that has it open"
                    raise RewriteError(source, reason) from error
                # Windows refuses while a virus scanner or an indexer has either file open.
                time.sleep(0.05)
    finally:
        with suppress(OSError):
            temporary.unlink()


def _copy_permissions(path: Path, temporary: Path) -> None:
    if hasattr(os, "chown"):
        status = path.stat()
        for owner, group in ((-1, status.st_gid), (status.st_uid, -1)):
            with suppress(OSError):
                os.chown(temporary, owner, group)
    # Some disks, such as a memory stick, have no permissions to keep.
    with suppress(OSError):
        shutil.copystat(path, temporary)
    os.utime(temporary)
