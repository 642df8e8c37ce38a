"""One line that says what is going on. It is for a terminal, and never reaches a log."""

import shutil
import sys
from typing import Self

import click

from hon_dsl.diagnostics.escaping import printable


class Progress:
    def __init__(self, text: str = "") -> None:
        self._first = text
        self._width = 0

    def __enter__(self) -> Self:
        self.show(self._first)
        return self

    def __exit__(self, *_: object) -> None:
        self.clear()

    def show(self, text: str) -> None:
        self.clear()
        if text and sys.stderr and sys.stderr.isatty():
            line = printable(text)[: shutil.get_terminal_size().columns - 1]
            click.echo(line, nl=False, err=True)
            self._width = len(line)

    def clear(self) -> None:
        """With spaces, since an old Windows console knows no escape codes."""
        if self._width:
            click.echo(f"\r{' ' * self._width}\r", nl=False, err=True)
            self._width = 0
