"""The real `hon` in a process of its own, at a pseudo-terminal."""

import os
import select
import subprocess
import sys
from contextlib import contextmanager

import pytest

from . import ROOT

HON = [sys.executable, "-m", "hon_dsl.cli"]
# Only so that a test that has gone wrong ends.
_PATIENCE = 300


def environment(**more):
    kept = {name: it for name, it in os.environ.items() if name not in ("NO_COLOR", "COLUMNS")}
    return {**kept, "PYTHONPATH": str(ROOT), **more}


class Terminal:
    def __init__(self, process, end):
        self.process, self._end = process, end
        self._data, self._read = b"", 0

    def type(self, keys):
        os.write(self._end, keys.encode())

    def expect(self, text):
        """All that has been printed since the last call, up to and with that text."""
        while (at := self._data.find(text.encode(), self._read)) < 0:
            assert self._more(), f"no {text!r} in {self._data[self._read :]!r}"
        start, self._read = self._read, at + len(text.encode())
        return self._data[start : self._read].decode()

    def finish(self):
        """The exit status, and the rest of the output."""
        while self._more():
            pass
        return self.process.wait(_PATIENCE), self._data[self._read :].decode()

    def _more(self):
        assert select.select([self._end], [], [], _PATIENCE)[0], f"stuck after {self._data!r}"
        try:
            more = os.read(self._end, 65536)
        except OSError:
            more = b""
        self._data += more.replace(b"\r\n", b"\n")
        return bool(more)


@contextmanager
def at_a_terminal(*arguments, program=HON, **variables):
    pty = pytest.importorskip("pty")
    ours, theirs = pty.openpty()
    # As a shell does, so that typing Ctrl-C interrupts it.
    take_over = (
        "import os, signal, sys; os.login_tty(os.dup(0));"
        "signal.signal(signal.SIGINT, signal.SIG_DFL); os.execvp(sys.argv[1], sys.argv[1:])"
    )
    command = [sys.executable, "-c", take_over, *program, *map(str, arguments)]
    with subprocess.Popen(command, stdin=theirs, env=environment(**variables)) as process:
        os.close(theirs)
        try:
            yield Terminal(process, ours)
        finally:
            process.kill()
            os.close(ours)
