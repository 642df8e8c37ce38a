"""Which files a path stands for, and their text."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from hon_dsl.diagnostics import Code, Diagnostic, Source, Span, codes

from .decoding import NotTextError, decode

HEADER_FILE = "pack.hon"
LARGEST_FILE = 1_000_000
MOST_FILES = 5_000

_NEVER_RULES = ("node_modules", "__pycache__", "site-packages")


@dataclass(frozen=True)
class Found:
    path: Path
    folder: Path | None
    """That of the folder pack that it lies in."""
    root: Path
    """A link may not lead outside this."""

    @property
    def name(self) -> str:
        return self.path.relative_to(self.folder or self.root).as_posix()


def is_hon(name: str) -> bool:
    return name.lower().endswith((".hon", ".hon.txt")) and not name.startswith(".")


def is_header(name: str) -> bool:
    return name.lower().removesuffix(".txt") == HEADER_FILE


def _is_pack(folder: Path) -> bool:
    try:
        return any(is_header(each.name) for each in folder.iterdir())
    except OSError:
        return False


def find(path: Path, problems: list[Diagnostic]) -> Iterator[Found]:
    """A file of a folder pack brings the rest of that pack along."""
    if not path.is_dir():
        if not (is_hon(path.name) and _is_pack(path.parent)):
            yield Found(path, None, path.parent)
            return
        path = path.parent

    def complain(error: OSError) -> None:
        problems.append(unreadable(Path(error.filename), f"cannot be opened: {error.strerror}"))

    owners: dict[Path, Path | None] = {}
    for name, folders, files in os.walk(path, onerror=complain):
        here = Path(name)
        folders[:] = sorted(each for each in folders if each[0] != "." and each not in _NEVER_RULES)
        owners[here] = here if any(map(is_header, files)) else owners.get(here.parent)
        for file in sorted(filter(is_hon, files)):
            yield Found(here / file, owners[here], path)


def about_file(path: Path, code: Code, message: str, advice: str = "") -> Diagnostic:
    return Diagnostic(code, Span(Source(str(path), path.name, ""), 0, 0), message, advice)


def unreadable(path: Path, complaint: str, advice: str = "") -> Diagnostic:
    return about_file(path, codes.UNREADABLE, f"This {complaint}.", advice)


def read(found: Found, *, named_by_user: bool) -> Source | Diagnostic:
    path = found.path
    try:
        if not named_by_user and not path.resolve().is_relative_to(found.root.resolve()):
            return unreadable(path, "file is a link to somewhere outside its folder", "Copy it in.")
        if not path.is_file():
            return unreadable(path, "is not an ordinary file")
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
        if len(data) > LARGEST_FILE:
            return about_file(path, codes.LIMIT, "This file is larger than 1 MB.", "Split it.")
        return Source(str(path), found.name, decode(data))
    except (OSError, RuntimeError) as error:
        return unreadable(path, f"file cannot be opened: {getattr(error, 'strerror', error)}")
    except NotTextError as error:
        return unreadable(
            path, f"file is {error}, not plain text", "Save it as plain text in UTF-8."
        )
