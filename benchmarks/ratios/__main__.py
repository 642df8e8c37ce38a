"""`python -m benchmarks.ratios [NAME…]`. Needs Linux or macOS, and the `benchmark` extra."""

import argparse
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from . import compiler, editor, playing, preview, values, victory, workshop
from .measuring import ROOT, Row

_BENCHMARKS = {
    "check": compiler.check,
    "parse": compiler.parse,
    "editor": editor.diagnostics,
    "serve": preview.save,
    "workshop": workshop.visit,
    "victory": victory.victory,
    "value": values.value,
    "play": playing.random_players,
    "crowds": playing.crowds,
    "build": compiler.build,
    "growth": compiler.growth,
}


def _time(seconds: float) -> str:
    size, unit = next(it for it in ((1, "s"), (1e-3, "ms"), (0, "µs")) if seconds >= it[0])
    return f"{seconds / (size or 1e-6):.3g} {unit}"


def _line(row: Row) -> str:
    ratio = row.ours / row.theirs
    goal = (
        "" if row.goal is None else f"{row.goal:.3g}x, {'met' if ratio <= row.goal else 'missed'}"
    )
    ours = ", ".join(filter(None, (_time(row.ours), row.remark)))
    cells = (row.work, ours, row.against, _time(row.theirs), f"{float(f'{ratio:.2g}'):g}x", goal)
    return f"| {' | '.join(cells)} |"


def main() -> None:
    known = list(_BENCHMARKS)
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(known))
    names = parser.parse_args().names or known
    if unknown := set(names) - set(known):
        parser.error(f"there is no benchmark called {min(unknown)}")
    sys.path.append(str(ROOT / "tests"))
    print("| Work | Time | Against | Time | Ratio | Goal |\n|---|---|---|---|---|---|")
    for name in names:
        with TemporaryDirectory() as folder:
            for row in _BENCHMARKS[name](Path(folder)):
                print(_line(row), flush=True)


main()
