"""Brings the output folders up to date, or tells whether they are."""

from pathlib import Path

from .backup import backup_plan
from .disk import is_file
from .errors import edited, failed, in_the_way
from .locking import locked
from .plan import Folders, plans
from .transaction import Transaction


def write(out: Path, folders: Folders, *, force: bool = False) -> Path | None:
    """Makes each folder under `out` hold its files, whose names are relative and use `/`.

    An edited file stops it, unless it is forced. Such a file, or one whose digest is not known, is
    copied to a new folder before it goes. Returns that folder, if there is one.
    """
    with locked(out):
        try:
            planned = plans(out, folders)
        except OSError as error:
            raise failed("read", Path(error.filename or out), error) from error
        if obstacles := sorted({path for plan in planned for path in plan.obstacles}):
            raise in_the_way(obstacles)
        if not force and (changed := sorted(path for plan in planned for path in plan.edited)):
            raise edited(changed)
        backup = backup_plan(out, planned)
        # The copies are made first, and so are the last thing to be undone.
        Transaction(out, [backup, *planned] if backup else planned).run()
    return backup.root if backup else None


def stale(out: Path, folders: Folders) -> list[str]:
    """The paths under `out` that are missing, differ or are left over."""
    paths = []
    try:
        for plan in plans(out, folders, committed_only=True):
            expected = dict(plan.writes)
            if plan.new_listing:
                expected[plan.manifest] = plan.new_listing
            paths += [path for path, data in expected.items() if not _holds(out, path, data)]
            paths += [path for path in plan.removals if path.exists()]
    except OSError as error:
        raise failed("read", Path(error.filename or out), error) from error
    return sorted(path.relative_to(out).as_posix() for path in paths)


def _holds(out: Path, path: Path, data: bytes) -> bool:
    if not is_file(out, path):
        return False
    # Git for Windows checks text out with CRLF, which is no reason to fail a check.
    return path.read_bytes() in (data, data.replace(b"\n", b"\r\n"))
