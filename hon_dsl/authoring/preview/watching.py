"""Notices saves by looking, which works on every disk and with every editor's way of saving."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path

_PAUSE = 0.03
_PAUSES_A_LOOK = 20
"""A large folder is looked at less often, so that watching takes little of the processor."""

_Stamps = dict[Path, tuple[int, ...]]


def changes(files: Callable[[], Iterable[Path]]) -> Iterator[None]:
    """Yields at once, and then after each change, even one made while the caller was busy."""
    while True:
        built = seen = _stamps(files())
        yield
        # An editor may empty or remove a file before it writes it, so wait until it is still.
        is_still, pause = False, _PAUSE
        while seen == built or not is_still:
            time.sleep(pause if seen == built else _PAUSE)
            started = time.thread_time()
            now = _stamps(files())
            pause = max(_PAUSE, (time.thread_time() - started) * _PAUSES_A_LOOK)
            is_still, seen = now == seen, now


def _stamps(files: Iterable[Path]) -> _Stamps:
    stamps: _Stamps = {}
    for path in files:
        with suppress(OSError):
            status = path.stat()
            stamps[path] = status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino
    return stamps
