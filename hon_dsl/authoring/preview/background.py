"""Builds the site in another process, so that the next save never waits for it."""

import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import Self

from .worker import Built, Job, main

# With -P it imports nothing from the current folder, which may be a stranger's pack.
_COMMAND = (sys.executable, "-P", "-c", f"from {main.__module__} import main; main()")


class SiteBuilder:
    """Of the jobs that arrive during a build, it does only the last.

    It calls `finished` on its own thread, with the outcome and a test that no job has come since.
    """

    def __init__(self, finished: Callable[[Built, Callable[[], bool]], None]) -> None:
        self._finished = finished
        self._jobs: SimpleQueue[Job | None] = SimpleQueue()
        self._thread = threading.Thread(target=self._work, daemon=True)
        self._process: subprocess.Popen[bytes] | None = None
        self._lock, self._is_closed = threading.Lock(), False

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._is_closed = True
            if self._process:
                self._process.terminate()
        self._jobs.put(None)
        self._thread.join()
        self._end_process()

    def start(self, job: Job) -> None:
        self._jobs.put(job)

    def _work(self) -> None:
        while job := self._jobs.get():
            if self._jobs.empty():
                built = self._build(job)
                if not self._is_closed:
                    self._finished(built, self._jobs.empty)

    def _build(self, job: Job) -> Built:
        try:
            with self._lock:
                if self._is_closed:
                    return None
                process = self._process = self._process or _new_process()
            assert process.stdin and process.stdout
            pickle.dump(job, process.stdin)
            process.stdin.flush()
            built: Built = pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            self._end_process()
            return "The process that builds the site has stopped. Save a file to try again."
        return built

    def _end_process(self) -> None:
        with self._lock:
            process, self._process = self._process, None
        if process:
            with suppress(OSError), process:
                pass


def _new_process() -> "subprocess.Popen[bytes]":
    # In a session of its own, it is not sent the terminal's Ctrl-C.
    pipe = subprocess.PIPE
    return subprocess.Popen(
        _COMMAND, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, start_new_session=True
    )
