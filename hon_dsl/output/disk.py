"""Looking at paths without following links."""

import stat
from enum import Enum, auto
from pathlib import Path

_WINDOWS_JUNCTION = 0xA0000003


class Found(Enum):
    NOTHING = auto()
    FILE = auto()
    FOLDER = auto()
    OTHER = auto()
    """A link, a pipe or a device, none of which hon makes."""


def look(path: Path) -> Found:
    try:
        status = path.lstat()
    except (FileNotFoundError, NotADirectoryError):
        return Found.NOTHING
    if getattr(status, "st_reparse_tag", 0) == _WINDOWS_JUNCTION:
        return Found.OTHER
    if stat.S_ISDIR(status.st_mode):
        return Found.FOLDER
    return Found.FILE if stat.S_ISREG(status.st_mode) else Found.OTHER


def reach(out: Path, path: Path) -> tuple[Path, Found]:
    """Walks down from `out`, and stops at `path` or at the first thing that is not a folder."""
    here, found = out, Found.FOLDER
    for part in path.relative_to(out).parts:
        here /= part
        found = look(here)
        if found is not Found.FOLDER:
            break
    return here, found


def is_file(out: Path, path: Path) -> bool:
    return reach(out, path) == (path, Found.FILE)


def bytecode(path: Path) -> list[Path]:
    """What Python has cached of a module."""
    cache = path.parent / "__pycache__"
    if path.suffix != ".py" or look(cache) is not Found.FOLDER:
        return []
    cached = (each for each in cache.iterdir() if each.suffix == ".pyc")
    return [each for each in cached if each.name.startswith(f"{path.stem}.")]
