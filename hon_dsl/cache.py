"""What is slow to work out from hon's own files, kept in the user's cache folder.

Nothing from a user's pack is ever stored. Whatever is wrong with a stored file, it is worked out
again.
"""

import gc
import io
import os
import pickle
import stat
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar

from . import bundled

T = TypeVar("T")

_CHECKSUM_LENGTH = sha256().digest_size
_KEPT_FOR = 30 * 24 * 3600
_NEW_TUPLE = tuple.__new__
_PLAIN_CLASSES = {("collections", "Counter"), ("fractions", "Fraction")}


def disk_cached(
    name: str,
    compute: Callable[[], T],
    *,
    shared: Sequence[object] = (),
    worth_caching: Callable[[T], bool] = lambda _: True,
) -> T:
    """Loads or computes a value. Each call gets its own copy of all but the objects in `shared`."""
    file = _file_for(name)
    # Any failure here costs time and nothing else.
    with suppress(Exception):
        if file and (data := _read(file, name)):
            return _unpickled(data, shared)  # type: ignore[no-any-return]
    value = compute()
    with suppress(Exception):
        if file and worth_caching(value):
            _write(file, name, _pickled(value, shared))
    return value


def _file_for(name: str) -> Path | None:
    if os.environ.get("HON_NO_CACHE"):
        return None
    from platformdirs import user_cache_dir

    folder = Path(user_cache_dir("hon", appauthor=False))
    # A relative folder would be inside whatever is being checked.
    if not folder.is_absolute():
        return None
    installation = f"{bundled.RULES} {sys.version} {name}"
    return folder / f"{sha256(os.fsencode(installation)).hexdigest()[:24]}.cache"


@cache
def _contents() -> bytes:
    """A digest of the compiler, the grammar and the bundled packs."""
    digest = sha256(bundled.GRAMMAR.read_bytes())
    for path in sorted([*_files(Path(__file__).parent, ".py"), *_files(bundled.RULES, ".hon")]):
        with io.FileIO(path) as file:
            digest.update(b"%s\0%s\0" % (os.fsencode(path), file.readall()))
    return digest.digest()


def _files(root: Path, suffix: str) -> Iterator[str]:
    """Every run lists some hundreds of files, and `Path` objects would triple the time."""
    for folder, folders, names in os.walk(root):
        folders[:] = (each for each in folders if each != "__pycache__")
        yield from (f"{folder}{os.sep}{name}" for name in names if name.endswith(suffix))


def _checksum(name: str, data: bytes) -> bytes:
    return sha256(_contents() + name.encode() + data).digest()


def _is_private(status: os.stat_result) -> bool:
    """Whether only this user can write to it. Windows keeps a user's folders private by itself."""
    if sys.platform == "win32":
        return True
    return status.st_uid == os.getuid() and not status.st_mode & (stat.S_IWGRP | stat.S_IWOTH)


def _read(file: Path, name: str) -> bytes | None:
    status = file.lstat()
    if not (_is_private(file.parent.stat()) and _is_private(status) and file.is_file()):
        return None
    stored = file.read_bytes()
    checksum, data = stored[:_CHECKSUM_LENGTH], stored[_CHECKSUM_LENGTH:]
    return data if checksum == _checksum(name, data) else None


def _write(file: Path, name: str, data: bytes) -> None:
    from tempfile import mkstemp

    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not _is_private(file.parent.stat()):
        return
    handle, draft = mkstemp(".cache", dir=file.parent)
    try:
        with os.fdopen(handle, "wb") as out:
            out.write(_checksum(name, data) + data)
        Path(draft).replace(file)
    finally:
        Path(draft).unlink(missing_ok=True)
    for each in file.parent.glob("*.cache"):
        if each.stat().st_mtime < time.time() - _KEPT_FOR:
            each.unlink()


def _pickled(value: object, shared: Sequence[object]) -> bytes:
    places = {id(each): place for place, each in enumerate((*shared, _NEW_TUPLE))}

    class Pickler(pickle.Pickler):
        def persistent_id(self, obj: object) -> int | None:
            return places.get(id(obj))

        def reducer_override(self, obj: object) -> Any:
            # Every node has a span, and a named tuple's own `__new__` is written in Python.
            if isinstance(obj, tuple) and hasattr(obj, "_fields"):
                return _NEW_TUPLE, (type(obj), tuple(obj))
            return NotImplemented

    Pickler(out := io.BytesIO(), pickle.HIGHEST_PROTOCOL).dump(value)
    return out.getvalue()


def _unpickled(data: bytes, shared: Sequence[object]) -> Any:
    class Unpickler(pickle.Unpickler):
        persistent_load = staticmethod([*shared, _NEW_TUPLE].__getitem__)

        def find_class(self, module: str, name: str) -> Any:
            if module.startswith("hon_dsl.") or (module, name) in _PLAIN_CLASSES:
                found = super().find_class(module, name)
                if isinstance(found, type) and found.__module__ == module:
                    return found
            raise pickle.UnpicklingError(name)

    # None of it is garbage, and looking for some would double the time.
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        return Unpickler(io.BytesIO(data)).load()
    finally:
        if was_collecting:
            gc.enable()
