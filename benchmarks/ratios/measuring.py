"""Processor time, so that other work on the machine counts for little."""

import gc
import os
import subprocess
import sys
import time
import timeit
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[2]
HON = (sys.executable, "-m", "hon_dsl.cli")


class Row(NamedTuple):
    work: str
    against: str
    ours: float
    theirs: float
    goal: float | None
    """The highest ratio that is wanted."""
    remark: str = ""


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def of_command(*command: str | Path) -> Cost:
    # An installed package has its bytecode, as its dependencies do.
    environment = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}
    process = subprocess.Popen(
        command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, env=environment
    )
    assert process.stderr
    said = process.stderr.read()
    _, status, used = os.wait4(process.pid, 0)
    process.returncode = status
    if status:
        raise SystemExit(f"{command} failed:\n{said.decode()}")
    kilobyte = 1e6 if sys.platform == "darwin" else 1e3
    return Cost(used.ru_utime + used.ru_stime, used.ru_maxrss / kilobyte)


def of_call(work: Callable[[], object]) -> float:
    """With no garbage collection, for both sides alike."""
    gc.collect()
    return timeit.timeit(work, timer=time.process_time, number=1)


def least(rounds: int, contenders: Mapping[str, Callable[[], float]]) -> dict[str, float]:
    """They take turns, so that a slow spell falls on all of them."""
    times = [{name: each() for name, each in contenders.items()} for _ in range(rounds)]
    return {name: min(each[name] for each in times) for name in contenders}


def per_item(
    statement: str, loop: str, names: dict[str, object], count: int
) -> Callable[[], float]:
    """The time of one statement in a loop of `count` turns, less that of the loop."""
    full, empty = (
        timeit.Timer(f"{loop}: {it}", timer=time.process_time, globals=names)
        for it in (statement, "pass")
    )
    number = 1
    while full.timeit(number) < 0.03:
        number *= 2
    return lambda: (full.timeit(number) - empty.timeit(number)) / number / count
