"""Builds into one folder, each in a process of its own."""

import subprocess
import sys
from contextlib import ExitStack, contextmanager

import pytest
from support.output import NEW, OLD, tree, without_html

from hon_dsl.output import OutputError, locking, stale, write

PAUSED = """
import itertools, pathlib, sys
from hon_dsl.output import write

real, count = pathlib.Path.replace, itertools.count()
def replace(*paths):
    if next(count) == 2:
        input("half done\\n")
    return real(*paths)
pathlib.Path.replace = replace
write(pathlib.Path(sys.argv[1]), {folders!r})
"""
WAITING = """
import logging, pathlib, sys
from hon_dsl.output import write

logging.basicConfig(level=logging.DEBUG, stream=sys.stdout)
write(pathlib.Path(sys.argv[1]), {folders!r})
"""
REPEATED = """
import pathlib, sys
from hon_dsl.output import write

input("ready\\n")
for _ in range(20):
    for folders in {folders!r}:
        write(pathlib.Path(sys.argv[1]), folders)
"""


@contextmanager
def running(program, out, folders):
    command = [sys.executable, "-c", program.format(folders=folders), str(out)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        try:
            yield process
        finally:
            process.kill()


def test_the_second_waits_for_the_first(out, clean):
    with running(PAUSED, out, NEW) as first:
        assert first.stdout.readline().strip() == b"half done"
        half_done = [tree(out / each) for each in OLD]
        with running(WAITING, out, OLD) as second:
            # filelock logs each attempt that fails.
            assert any(b"waiting" in line for line in second.stdout)
            assert [tree(out / each) for each in OLD] == half_done
            first.communicate(b"\n")
            second.communicate()
    assert (first.returncode, second.returncode) == (0, 0)
    assert tree(out) == clean(OLD)


def test_the_second_gives_up_on_one_that_is_stuck_and_a_check_does_not_wait(out, monkeypatch):
    monkeypatch.setattr(locking, "TIMEOUT", 0)
    with running(PAUSED, out, NEW) as first:
        first.stdout.readline()
        for _ in range(2):
            with pytest.raises(OutputError, match="another `hon build` is still writing"):
                write(out / "site" / "..", OLD)
        assert stale(out, without_html(NEW))
        first.communicate(b"\n")
    assert stale(out, NEW) == []


def test_a_killed_build_holds_no_lock_and_its_file_is_cleared(out, clean):
    with running(PAUSED, out, NEW) as first:
        first.stdout.readline()
    write(out, NEW)
    assert tree(out) == clean(NEW)


def test_three_that_build_again_and_again_leave_one_whole_build(tmp_path, clean):
    with ExitStack() as stack:
        builds = [stack.enter_context(running(REPEATED, tmp_path, [OLD, NEW])) for _ in range(3)]
        for each in builds:
            each.stdout.readline()
        for each in builds:
            each.stdin.write(b"\n")
            each.stdin.flush()
        assert [each.wait() for each in builds] == [0, 0, 0]
    assert tree(tmp_path) == clean(NEW)


def test_a_check_makes_no_folder_and_no_lock(tmp_path):
    assert stale(tmp_path / "out", OLD)
    assert tree(tmp_path) == {}
