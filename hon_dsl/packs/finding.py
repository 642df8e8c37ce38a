"""Which files a path stands for. Nothing here opens one."""

import os
import re
import stat
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from hon_dsl.diagnostics import Diagnostic, codes

from .problems import about_file, unreadable

HEADER_FILE = "pack.hon"
DEEPEST_FOLDER = 32

_NEVER_RULES = ("node_modules", "__pycache__", "site-packages", "__MACOSX")


@dataclass(frozen=True)
class FoundFile:
    path: Path
    folder: Path | None
    """The folder of the pack that holds the file, or None for a file that stands alone."""
    root: Path
    """The folder in which the search began."""
    named_by_user: bool = False
    unsaved: str | None = None
    """Its text in an editor, which counts instead of what is on disk."""
    is_on_disk: bool = True

    @property
    def name(self) -> str:
        """The file's name within its pack, spelt the same on every system and valid in UTF-8."""
        name = self.path.relative_to(self.folder or self.root).as_posix()
        return unicodedata.normalize("NFC", os.fsencode(name).decode(errors="backslashreplace"))


def is_hon(name: str) -> bool:
    return name.lower().endswith((".hon", ".hon.txt")) and not name.startswith(".")


def is_header(name: str) -> bool:
    return name.lower().removesuffix(".txt") == HEADER_FILE


def is_skipped(folder: str) -> bool:
    return folder.startswith(".") or folder in _NEVER_RULES


def find(paths: Iterable[Path], problems: list[Diagnostic]) -> Iterator[FoundFile]:
    """Yields each file once. A file or a subfolder of a folder pack brings the rest along."""
    real, pack_around = cache(os.path.realpath), cache(_pack_around)
    spellings: dict[str, Path] = {}
    seen: set[tuple[str, str]] = set()
    walked: set[tuple[str, bool]] = set()

    def walk(folder: Path, *, with_other_packs: bool) -> Iterator[FoundFile]:
        if (real(folder), with_other_packs) not in walked:
            walked.add((real(folder), with_other_packs))
            folder = spellings.setdefault(real(folder), folder)
            found = _walk(folder, problems)
            yield from (it for it in found if with_other_packs or it.folder == folder)

    def files_at(path: Path) -> Iterator[FoundFile]:
        if os.path.isdir(path):  # noqa: PTH112 (`Path.is_dir` can raise)
            for each in walk(path, with_other_packs=True):
                outer = None if each.folder else pack_around(path)
                yield from walk(outer, with_other_packs=False) if outer else [each]
        elif is_hon(path.name) and os.path.lexists(path) and (outer := pack_around(path.parent)):
            yield from walk(outer, with_other_packs=False)
        else:
            yield FoundFile(path, None, path.parent, named_by_user=True)

    for each in (it for path in paths for it in files_at(path)):
        if (key := (real(each.path.parent), each.path.name)) not in seen:
            seen.add(key)
            yield each


def _pack_around(start: Path) -> Path | None:
    """The nearest folder with a header, among those that the path names."""
    for folder in (start, *start.parents[:DEEPEST_FOLDER]):
        try:
            # A stray header in a shared temporary folder, or at home, claims nothing below it.
            if folder != start and (folder.stat().st_mode & stat.S_ISVTX or folder == Path.home()):
                return None
            if any(is_header(each.name) and not each.is_dir() for each in folder.iterdir()):
                return folder
        except (OSError, RuntimeError):
            return None
        if is_skipped(folder.name) or folder.is_symlink():
            return None
    return None


def _walk(root: Path, problems: list[Diagnostic]) -> Iterator[FoundFile]:
    """Yields the .hon files in and below a folder, and follows no link to another folder."""

    def complain(error: OSError) -> None:
        complaint = f"folder cannot be opened: {error.strerror}"
        problems.append(unreadable(Path(error.filename), complaint))

    owners: dict[Path, Path | None] = {}
    for name, folders, files in os.walk(root, onerror=complain):
        here = Path(name)
        folders[:] = sorted(each for each in folders if not is_skipped(each))
        if folders and len(here.parts) - len(root.parts) >= DEEPEST_FOLDER:
            message = f"Folders here are more than {DEEPEST_FOLDER} deep."
            problems.append(about_file(here, codes.LIMIT, message, "Move their files up."))
            folders.clear()
        owners[here] = here if any(map(is_header, files)) else owners.get(here.parent)
        for file in rule_files(files):
            yield FoundFile(here / file, owners[here], root)


def rule_files(files: list[str]) -> list[str]:
    """Picks out, from the names in one folder, the files that are meant to hold rules."""
    return sorted([*filter(is_hon, files), *_saved_as_documents(files)])


def _saved_as_documents(files: list[str]) -> Iterator[str]:
    """Finds names like `a.hon.docx`. Beside `a.hon` itself, such a file is only a printout."""
    present = {each.lower().removesuffix(".txt") for each in files}
    for file in files:
        meant = re.fullmatch(r"([^.~].*\.hon)\.(rtf|docx?|odt|pdf)", file.lower())
        if meant and meant[1] not in present:
            yield file
