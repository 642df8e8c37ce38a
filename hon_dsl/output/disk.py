"""Finds out what is at a path, without following links."""

import stat
from enum import Enum, auto
from pathlib import Path

_WINDOWS_JUNCTION = 0xA0000003


class FileType(Enum):
    NOTHING = auto()
    FILE = auto()
    FOLDER = auto()
    OTHER = auto()
    """A link, a pipe or a device, none of which hon makes."""


def file_type(path: Path) -> FileType:
    try:
        status = path.lstat()
    except (FileNotFoundError, NotADirectoryError):
        return FileType.NOTHING
    if getattr(status, "st_reparse_tag", 0) == _WINDOWS_JUNCTION:
        return FileType.OTHER
    if stat.S_ISDIR(status.st_mode):
        return FileType.FOLDER
    return FileType.FILE if stat.S_ISREG(status.st_mode) else FileType.OTHER


def walk_to(out: Path, path: Path) -> tuple[Path, FileType]:
    """Walks down from `out`, and stops at `path` or at the first thing that is not a folder."""
    here, found = out, FileType.FOLDER
    for part in path.relative_to(out).parts:
        here /= part
        found = file_type(here)
        if found is not FileType.FOLDER:
            break
    return here, found


def is_file(out: Path, path: Path) -> bool:
    return walk_to(out, path) == (path, FileType.FILE)


def bytecode(path: Path) -> list[Path]:
    """The .pyc files that Python has cached for a module."""
    cache = path.parent / "__pycache__"
    if path.suffix != ".py" or file_type(cache) is not FileType.FOLDER:
        return []
    cached = (each for each in cache.iterdir() if each.suffix == ".pyc")
    return [each for each in cached if each.name.startswith(f"{path.stem}.")]
