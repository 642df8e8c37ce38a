"""Notices saves by looking, which works on every disk and with every editor's way of saving."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path

_PAUSE = 0.25

_Stamps = dict[Path, tuple[int, ...]]


def changes(files: Callable[[], Iterable[Path]]) -> Iterator[None]:
    """Yields at once, and then after each change, even one made while the caller was busy."""
    while True:
        built = seen = _stamps(files())
        yield
        # An editor may empty or remove a file before it writes it, so wait until it is still.
        is_still = False
        while seen == built or not is_still:
            time.sleep(_PAUSE)
            now = _stamps(files())
            is_still, seen = now == seen, now


def _stamps(files: Iterable[Path]) -> _Stamps:
    stamps: _Stamps = {}
    for path in files:
        with suppress(OSError):
            status = path.stat()
            stamps[path] = status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino
    return stamps
