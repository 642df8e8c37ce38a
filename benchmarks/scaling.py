"""How the cost of one file grows: `python benchmarks/scaling.py [--test] [SHAPE…]`.

Each shape is checked at a tenth of the size and at the full size, in a process of its own. Times
are the processor's, and leave out starting Python and reading the grammar. Needs Linux or macOS.
"""

import argparse
import gc
import io
import multiprocessing
import resource
import sys
import tempfile
import time
from collections import Counter
from contextlib import redirect_stderr, redirect_stdout
from multiprocessing.connection import Connection
from pathlib import Path
from re import findall
from typing import NamedTuple

from shapes import SHAPES, of_size

from hon_dsl.cli import main as hon

_MOST_SECONDS = 15
_MOST_MEGABYTES = 2_000
_GIVE_UP_SECONDS = 30
# Below this, a ratio is mostly noise.
_LEAST_SECONDS = 0.05


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    said: str


def _run(command: str, data: bytes) -> Cost:
    with tempfile.TemporaryDirectory() as folder:
        path, out = Path(folder, "strain.hon"), io.StringIO()
        path.write_bytes(data)
        started = time.process_time()
        try:
            with redirect_stdout(out), redirect_stderr(out):
                hon([command, str(path)], standalone_mode=False)
        except SystemExit:
            pass
        except Exception as error:
            return Cost(float("inf"), 0, f"crashed: {type(error).__name__}")
        seconds = time.process_time() - started
    # This ends the prover's own process, if it had one.
    gc.collect()
    prover = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds += prover.ru_utime + prover.ru_stime
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss + prover.ru_maxrss
    codes = Counter(findall(r": (?:error|warning)\[([\w-]+)\]", out.getvalue()))
    said = ", ".join(f"{count} {code}" for code, count in codes.most_common(3))
    return Cost(seconds, peak / (1e6 if sys.platform == "darwin" else 1e3), said)


def _child(command: str, data: bytes, seconds: int, pipe: Connection) -> None:
    resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))
    if sys.platform == "linux":
        resource.setrlimit(resource.RLIMIT_AS, (_MOST_MEGABYTES * 1_500_000,) * 2)
    pipe.send(_run(command, data))


def measure(command: str, data: bytes, seconds: int) -> Cost:
    ours, theirs = multiprocessing.Pipe()
    child = multiprocessing.get_context("fork").Process(
        target=_child, args=(command, data, seconds, theirs)
    )
    child.start()
    child.join()
    return ours.recv() if ours.poll() else Cost(float("inf"), 0, f"stopped after {seconds} s")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shapes", nargs="*", metavar="SHAPE")
    parser.add_argument("--size", type=int, default=1_000_000, help="in bytes")
    parser.add_argument("--test", action="store_true", help="run `hon test`, not `hon check`")
    parser.add_argument("--give-up", type=int, default=_GIVE_UP_SECONDS, metavar="SECONDS")
    given = parser.parse_args()
    command, over = "test" if given.test else "check", 0
    _run(command, of_size("scenarios", 200))
    print(f"{'shape':32}{'tenth':>8}{'full':>8}{'ratio':>7}{'MB':>6}")
    for shape in given.shapes or SHAPES:
        small, large = (
            measure(command, of_size(shape, size), given.give_up)
            for size in (given.size // 10, given.size)
        )
        ratio = large.seconds / max(small.seconds, _LEAST_SECONDS)
        over += large.seconds > _MOST_SECONDS or large.megabytes > _MOST_MEGABYTES
        figures = f"{small.seconds:8.2f}{large.seconds:8.2f}{ratio:7.1f}{large.megabytes:6.0f}"
        print(f"{shape:32}{figures}  {large.said}", flush=True)
    return 0 if given.test else min(over, 1)


if __name__ == "__main__":
    sys.exit(main())
