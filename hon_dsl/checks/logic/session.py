"""A running z3: in this process or, where it might not heed its timeout, in another."""

import json
import re
import subprocess
import sys
import threading
import weakref
from contextlib import suppress
from pathlib import Path
from typing import Any

from .worker import OUT_OF_TIME, import_z3

_BUDGET_A_QUERY = 3_000_000
"""The limit is in z3's own units, which are the same on every machine. Time is a backstop."""
# Without `ctrl_c false`, z3 would take Ctrl-C for itself, and the run would go on.
_OPTIONS = f"(set-option :rlimit {_BUDGET_A_QUERY})(set-option :ctrl_c false)"
_OVER_BUDGET = re.compile(r"canceled|resource limit|out of memory|max\. memory")
_LONGEST_REASON = 200


class UndecidedError(Exception):
    """The budget has run out."""


class SolverError(UndecidedError):
    """z3 has failed, for the reason that this gives."""


def _failure(message: object) -> UndecidedError:
    text = message.decode(errors="replace") if isinstance(message, bytes) else str(message)
    text = " ".join(text.split())[:_LONGEST_REASON]
    return UndecidedError() if _OVER_BUDGET.search(text) else SolverError(text)


class _InProcessZ3(threading.local):
    """The sessions of a thread share a context, since making one takes longer than most proofs."""

    context: Any = None
    user: "weakref.ref[Session] | None" = None

    def run(self, session: "Session", script: str) -> str:
        try:
            z3 = import_z3()
            if self.context is None:
                self.context, self.user = z3.Context(), None
            if self.user is None or self.user() is not session:
                self.user, script = weakref.ref(session), f"(reset){_OPTIONS}{script}"
            return str(z3.Z3_eval_smtlib2_string(self.context.ref(), script))
        except Exception as error:
            # The context's stack can no longer be trusted.
            self.context = None
            raise _failure(getattr(error, "value", error)) from error


_in_process = _InProcessZ3()


class Session:
    """What z3 has been told lasts until another session runs a script."""

    def __init__(self) -> None:
        self.is_isolated = False
        """Once this is set, scripts go to a process of their own, which starts with nothing."""
        self.worker_seconds = 0.0
        """The processor time that the other process has taken."""
        self._worker: subprocess.Popen[str] | None = None

    def run(self, script: str, seconds: float) -> str:
        if self.is_isolated:
            return self._run_in_worker(script, seconds)
        return _in_process.run(self, script)

    def _run_in_worker(self, script: str, seconds: float) -> str:
        try:
            if self._worker is None:
                self._worker, script = _start(), _OPTIONS + script
                self._stop = weakref.finalize(self, _stop, self._worker)
            assert self._worker.stdin and self._worker.stdout
            print(json.dumps([script, seconds]), file=self._worker.stdin, flush=True)
            answer, complaint, taken = json.loads(self._worker.stdout.readline())
        except (OSError, ValueError) as error:
            status = self._end_worker()
            self.worker_seconds += seconds
            if status == OUT_OF_TIME:
                raise UndecidedError from error
            reason = error if status is None else f"its process ended with status {status}"
            raise SolverError(str(reason)) from error
        self.worker_seconds += taken
        if complaint:
            self._end_worker()
            raise _failure(complaint)
        return str(answer)

    def _end_worker(self) -> int | None:
        worker, self._worker = self._worker, None
        if worker is None:
            return None
        self._stop()
        return worker.returncode


def _start() -> "subprocess.Popen[str]":
    # Run by its path, and with -P, it imports nothing from the current folder: that may be a pack.
    command = [sys.executable, "-P", str(Path(__file__).with_name("worker.py"))]
    pipe = subprocess.PIPE
    return subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, text=True)


def _stop(worker: "subprocess.Popen[str]") -> None:
    worker.kill()
    with suppress(OSError), worker:
        pass
