"""Carries out plans as a whole or not at all.

Every byte, old and new, is first written to a staging folder, so that the change and its undoing
are only renames. While they run, each manifest lists the old files and the new: after a kill, the
next build still knows them all for its own.
"""

import shutil
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from .disk import FileType, bytecode, file_type, walk_to
from .errors import failed
from .plan import Plan


class _Step(NamedTuple):
    """One change to `path`. `old` and `new` are staged files, or None for no file at all."""

    root: Path
    path: Path
    old: Path | None
    new: Path | None


class Transaction:
    def __init__(self, out: Path, plans: list[Plan]) -> None:
        self._out = out
        self._plans = plans
        self._staged = 0
        self._new_folders: list[Path] = []
        self._current = out

    def run(self) -> None:
        try:
            self._clear_staging()
            self._apply([step for plan in self._plans for step in self._prepare(plan)])
        except OSError as error:
            raise failed("write", self._current, error) from error
        finally:
            with suppress(OSError):
                self._clear_staging()
            for folder in reversed(self._new_folders):
                with suppress(OSError):
                    folder.rmdir()

    def _prepare(self, plan: Plan) -> list[_Step]:
        if not plan.writes and not plan.removals and plan.listing == plan.new_listing:
            return []
        self._current = plan.root
        self._new_folders += [each for each in plan.staging.parents[::-1] if not each.exists()]
        plan.staging.mkdir(parents=True, exist_ok=True)
        steps = [self._step(plan, path, None) for path in plan.removals]
        steps += [self._step(plan, path, data) for path, data in plan.writes.items()]
        if plan.listing == plan.new_listing:
            return steps
        both = plan.interim_listing
        first = self._step(plan, plan.manifest, both)
        last = self._step(plan, plan.manifest, plan.new_listing)
        return [first, *steps, last._replace(old=self._stage(plan, both))]

    def _step(self, plan: Plan, path: Path, data: bytes | None) -> _Step:
        self._current = path
        old = None
        if file_type(path) is FileType.FILE:
            old = self._next_file(plan)
            shutil.copy2(path, old)
        return _Step(plan.root, path, old, self._stage(plan, data))

    def _stage(self, plan: Plan, data: bytes | None) -> Path | None:
        if data is None:
            return None
        staged = self._next_file(plan)
        staged.write_bytes(data)
        return staged

    def _next_file(self, plan: Plan) -> Path:
        self._staged += 1
        return plan.staging / f"{self._staged}.staged"

    def _apply(self, steps: list[_Step]) -> None:
        begun = []
        try:
            for step in steps:
                self._current = step.path
                begun.append(step)
                _put(step.root, step.path, step.new)
        except BaseException:
            # The last step may be what failed, in which case it cannot be undone either.
            for step in begun[-1:]:
                with suppress(OSError):
                    _put(step.root, step.path, step.old)
            # Any other failure stops here, while the manifest still lists every file.
            with suppress(OSError):
                for step in reversed(begun[:-1]):
                    _put(step.root, step.path, step.old)
            raise

    def _clear_staging(self) -> None:
        for plan in self._plans:
            if walk_to(self._out, plan.staging) == (plan.staging, FileType.FOLDER):
                for staged in plan.staging.glob("*.staged"):
                    staged.unlink()
                with suppress(OSError):
                    plan.staging.rmdir()


def _put(root: Path, path: Path, staged: Path | None) -> None:
    # Python would trust old bytecode if a module kept its size and was rewritten within a second.
    for cached in bytecode(path):
        with suppress(OSError):
            cached.unlink()
            cached.parent.rmdir()
    if staged:
        path.parent.mkdir(parents=True, exist_ok=True)
        staged.replace(path)
        return
    path.unlink(missing_ok=True)
    with suppress(OSError):
        for folder in path.relative_to(root).parents[:-1]:
            (root / folder).rmdir()
