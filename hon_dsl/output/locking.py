"""Lets one build at a time into an output folder."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from .disk import FileType, file_type
from .errors import OutputError, failed, in_the_way

NAME = ".hon-lock"
TIMEOUT = 60
"""Seconds to wait for another build, which holds the lock only while it compares and writes."""


@contextmanager
def locked(out: Path) -> Iterator[None]:
    """Holds the lock, and then removes its file and any empty folder that was made for it."""
    file = out / NAME
    with ExitStack() as leaving:
        try:
            for folder in file.parents[::-1]:
                if not folder.exists():
                    leaving.callback(_remove_if_empty, folder)
            if file_type(file) not in (FileType.NOTHING, FileType.FILE):
                raise in_the_way([file])
            leaving.enter_context(FileLock(file, timeout=TIMEOUT))
        except Timeout:
            lead = f"Nothing was written: another `hon build` is still writing in {out.absolute()}."
            raise OutputError(f"{lead} Let it finish or stop it, then build again.") from None
        except OSError as error:
            raise failed("write in", out, error) from error
        # On Windows filelock removes the file. Elsewhere that is safe only while the lock is held.
        if sys.platform != "win32":
            leaving.callback(file.unlink, missing_ok=True)
        yield


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()
