"""In tests/: `python -m support.fuzzing --minutes 30 --out DIR`. Needs `pip install atheris`.

libFuzzer keeps the mutants that reach new code, and mutates them further. The first file that
shows each fault is saved in DIR, beside its traceback.
"""

import argparse
import os
import random
import signal
import sys
import time
import traceback
from collections import Counter
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["hon_dsl"], exclude=["hon_dsl.syntax.driver"]):
    import hon_dsl.compilation
    import hon_dsl.examples  # noqa: F401
    from hon_dsl.checks import all_codes

    all_codes()

from . import seeds
from .mutation import mutant
from .promises import NEEDS_CORE, keep_promises

_SECONDS_A_FILE = 15


class Hang(BaseException):
    pass


def _hang(*_):
    raise Hang


class Fuzzer:
    def __init__(self, out, minutes):
        self.out = out
        self.deadline = time.process_time() + minutes * 60
        self.reached = Counter()
        self.faults = set()

    def mutate(self, data, most, seed):
        chance = random.Random(seed)
        luck = chance.random()
        if luck < 0.03:
            return atheris.Mutate(data, most)
        text = data.decode(errors="replace").replace(NEEDS_CORE, 'version "1"')
        if luck < 0.75:
            pool = seeds.bundled if luck < 0.04 else seeds.unsound if luck < 0.08 else seeds.sound
            text = chance.choice(pool())
        try:
            return mutant(chance, text)[:most]
        except Exception:
            # The parser failed on the way, and will again where that is recorded.
            return data

    def try_one(self, data):
        signal.setitimer(signal.ITIMER_VIRTUAL, _SECONDS_A_FILE)
        try:
            self.reached[keep_promises(data)] += 1
        except (Exception, Hang) as error:
            self.reached["faults"] += 1
            self.record(data, error)
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        is_over = time.process_time() > self.deadline
        if is_over or self.reached.total() % 500 == 0:
            tally = f"{self.reached.total()} files {dict(self.reached)}"
            print(f"{time.process_time():.0f} s, {tally}, {len(self.faults)} places", flush=True)
        if is_over:
            os._exit(bool(self.faults))

    def record(self, data, error):
        frames = traceback.extract_tb(error.__traceback__)
        last = [it for it in frames if "hon_dsl" in it.filename or it is frames[0]][-1]
        name = f"{type(error).__name__}-{Path(last.filename).stem}-{last.lineno}"
        if name not in self.faults:
            self.faults.add(name)
            (self.out / f"{name}.hon").write_bytes(data)
            report = "".join(traceback.format_exception(error))
            (self.out / f"{name}.txt").write_text(report, "utf-8", "replace")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=30, help="of processor time")
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    corpus = given.out / "corpus"
    corpus.mkdir(parents=True, exist_ok=True)
    fuzzer = Fuzzer(given.out, given.minutes)
    signal.signal(signal.SIGVTALRM, _hang)
    flags = [f"-seed={given.seed}", "-max_len=12000", "-len_control=0", "-mutate_depth=1"]
    flags += ["-verbosity=0", f"-artifact_prefix={given.out}/", str(corpus)]
    atheris.Setup([sys.argv[0], *flags], fuzzer.try_one, custom_mutator=fuzzer.mutate)
    atheris.Fuzz()


main()
