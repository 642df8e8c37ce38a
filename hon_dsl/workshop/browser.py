"""Sets Python up in a browser, where the workshop's build has left it a full cache."""

import gc
import os

from hon_dsl import bundled

from .requests import answer

__all__ = ["answer", "prepare"]

CACHE = bundled.RULES.parent / "cache"


def prepare() -> None:
    os.environ["XDG_CACHE_HOME"] = str(CACHE)
    # The cache is read only from a folder that nobody else can write to.
    for each in (CACHE, *CACHE.rglob("*")) if CACHE.exists() else ():
        each.chmod(0o700)
    # Starting up makes many objects and no garbage.
    gc.set_threshold(100_000)
