"""Sets Python up in a browser, where the workshop's build has left it a full cache."""

import gc
import marshal
import os
from importlib import import_module

from hon_dsl import bundled

from .requests import answer

__all__ = ["answer", "prepare"]

CACHE = bundled.RULES.parent / "cache"
PACKED_CACHE = bundled.RULES.parent / "cache.zst"
"""The cache's files, by their paths within it. Most hold Core, so they pack far better together."""


def prepare() -> None:
    os.environ["XDG_CACHE_HOME"] = str(CACHE)
    if PACKED_CACHE.exists():
        _unpack()
    # The cache is read only from a folder that nobody else can write to.
    for each in (CACHE, *CACHE.rglob("*")) if CACHE.exists() else ():
        each.chmod(0o700)
    # Starting up makes many objects and no garbage.
    gc.set_threshold(100_000)


def _unpack() -> None:
    # The browser's Python has this module, and the oldest that hon runs on does not.
    zstd = import_module("compression.zstd")
    for name, data in marshal.loads(zstd.decompress(PACKED_CACHE.read_bytes())).items():
        (CACHE / name).parent.mkdir(parents=True, exist_ok=True)
        (CACHE / name).write_bytes(data)
    PACKED_CACHE.unlink()
