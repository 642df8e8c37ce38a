"""The file to which a command writes one web page."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import click

from . import common

PATH = click.Path(dir_okay=False, readable=False, path_type=Path)


class PageFile(NamedTuple):
    path: Path
    sort: str
    """What the page is, as its seal says."""

    def check(self, otherwise: str) -> None:
        """Stops unless the file is new, empty, or such a page that nobody has edited."""
        from hon_dsl.website.seals import is_unedited

        path, sort = self
        if path.suffix.lower() not in (".html", ".htm"):
            common.fail(
                f"A {sort} is a web page, so the name {path} has to end in .html. {otherwise}", 2
            )
        with self._stopping("read", otherwise):
            if not os.path.lexists(path):
                return
            is_free = path.is_file() and not (path.stat().st_size or path.is_symlink())
            if is_free or (path.is_file() and is_unedited(path.read_bytes(), sort)):
                return
        common.fail(
            f"{path} is not a {sort} that hon wrote, or it has been edited, so it is left alone. "
            "Choose another name."
        )

    def try_out(self, otherwise: str) -> None:
        """Stops if the file could not be written, before long work that would then be lost."""
        with self._stopping("write", otherwise):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            is_new = not os.path.lexists(self.path)
            self.path.open("ab").close()
            if is_new:
                self.path.unlink()

    def write(self, html: str) -> None:
        with self._stopping("write"):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self.path.write_bytes(html.encode())

    @contextmanager
    def _stopping(self, verb: str, otherwise: str = "") -> Iterator[None]:
        try:
            yield
        except OSError as error:
            reason = (error.strerror or str(error)).lower()
            if isinstance(error, FileExistsError):
                reason = f"{error.filename} is not a folder"
            common.fail(f"Cannot {verb} {self.path}: {reason}. {otherwise}".strip())
