"""Lays out the files that someone has dropped on the page as a folder, with any zip unpacked."""

import io
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePosixPath

from hon_dsl.editor.rename import RefusedError
from hon_dsl.packs.finding import DEEPEST_FOLDER, rule_files
from hon_dsl.packs.reading import LARGEST_FILE

MOST_FILES = 20_000
MOST_MEGABYTES = 50

# The other methods cannot be stopped part of the way through a file.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)

_File = tuple[PurePosixPath, bytes]


def lay_out(dropped: list[tuple[str, bytes]], folder: Path) -> None:
    size = 0
    for number, (path, data) in enumerate(_files(dropped), 1):
        size += len(data)
        if number > MOST_FILES or size > MOST_MEGABYTES * 10**6:
            raise RefusedError(
                f"That would unpack to more than {MOST_FILES:,} files or {MOST_MEGABYTES} MB of "
                "rules, so nothing was checked. Give fewer packs at a time."
            )
        try:
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            with (folder / path).open("xb") as file:
                file.write(data)
        except (FileExistsError, NotADirectoryError) as error:
            raise RefusedError(f"Two things are called {path}. Rename one.") from error
        except (OSError, ValueError) as error:
            raise RefusedError(f"{path} is not a name that a file can have.") from error


def _files(dropped: list[tuple[str, bytes]]) -> Iterator[_File]:
    for name, data in dropped:
        path = _safe(name)
        if path.suffix.lower() != ".zip":
            yield path, data
        else:
            home = path.with_suffix("") if dropped[1:] else PurePosixPath()
            yield from ((home / inner, contents) for inner, contents in _unzipped(name, data))


def _safe(name: str) -> PurePosixPath:
    path = PurePosixPath(name.replace("\\", "/"))
    if path.is_absolute() or ".." in path.parts or any(":" in it for it in path.parts[:-1]):
        raise RefusedError(f"{name} would unpack outside its folder, so nothing was checked.")
    if len(path.parts) > 2 * DEEPEST_FOLDER:
        raise RefusedError(f"{name[:200]} is in folders more than {DEEPEST_FOLDER} deep.")
    return path


def _unzipped(name: str, data: bytes) -> Iterator[_File]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            for entry in _wanted(archive.infolist()):
                if entry.flag_bits & 1:
                    raise RefusedError(f"{name} has a password. Unpack it, and drop the folder.")
                if entry.compress_type not in _METHODS:
                    raise RefusedError(
                        f"{name} is packed in an unusual way. Unpack it, and drop the folder."
                    )
                # One byte more than the limit is enough for the check to say that it is too large.
                with archive.open(entry) as file:
                    yield _safe(entry.filename), file.read(LARGEST_FILE + 1)
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError) as error:
        raise RefusedError(
            f"{name} is cut off or damaged, or is not a zip file. Get a new copy of it."
        ) from error


def _wanted(entries: Iterable[zipfile.ZipInfo]) -> Iterator[zipfile.ZipInfo]:
    for entry in entries:
        if not entry.is_dir() and rule_files([entry.filename.replace("\\", "/").split("/")[-1]]):
            yield entry
