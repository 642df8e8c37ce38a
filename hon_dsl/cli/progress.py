"""Shows the progress of a long command."""

import shutil
import sys
import threading
import time
from collections.abc import Iterable, Iterator
from typing import Self, TypeVar

import click

from hon_dsl.diagnostics.escaping import printable

T = TypeVar("T")


class Progress:
    """One line, for a terminal and never for a log. Clear it before printing.

    It counts the seconds, to show that long work has not hung.
    """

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


def counting(items: Iterable[T], count: int, verb: str, log_every: int) -> Iterator[T]:
    """Says how many are done: on one line at a terminal, and now and then in a log."""
    with Progress() as progress:
        for done, item in enumerate(items, 1):
            progress.clear()
            yield item
            if done < count:
                progress.show(told := f"{done} of {count} {verb}")
                if done % log_every == 0 and not sys.stderr.isatty():
                    click.echo(told, err=True)
