"""One line that says what is going on. It is for a terminal, and never reaches a log."""

import shutil
import sys
import threading
import time
from typing import Self

import click

from hon_dsl.diagnostics.escaping import printable


class Progress:
    """It counts the seconds, to show that long work has not hung. Clear it before printing."""

    def __init__(self, text: str = "") -> None:
        # Kept, since mkdocs runs with the standard streams turned aside.
        self._terminal = sys.stderr if sys.stderr and sys.stderr.isatty() else None
        self._text, self._width, self._started = text, 0, time.monotonic()
        self._lock, self._ended = threading.Lock(), threading.Event()

    def __enter__(self) -> Self:
        self.show(self._text)
        if self._terminal:
            threading.Thread(target=self._tick, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._ended.set()
        self.clear()

    def show(self, text: str) -> None:
        with self._lock:
            self._text = text
            self._draw()

    def clear(self) -> None:
        self.show("")

    def _tick(self) -> None:
        while not self._ended.wait(1):
            with self._lock:
                self._draw()

    def _draw(self) -> None:
        if self._terminal is None:
            return
        seconds = int(time.monotonic() - self._started)
        line = f"{self._text} ({seconds} s)" if self._text and seconds > 1 else self._text
        line = printable(line)[: shutil.get_terminal_size().columns - 1]
        # With spaces, since an old Windows console knows no escape codes.
        rubbed_out = f"\r{' ' * self._width}\r" if self._width else ""
        click.echo(rubbed_out + line, self._terminal, nl=False)
        self._width = len(line)
