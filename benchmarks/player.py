"""How well the playtest's player plays: `python benchmarks/player.py [--games N] [KIND…]`."""

import argparse
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "tests"))

_MATCHES: dict[str, tuple[str, dict[str, str]]] = {
    "As US, against random": ("us", {"at_random": "germany"}),
    "As Germany, against random": ("germany", {"at_random": "us"}),
    "As US, against itself": ("us", {}),
    "As US, with 8 units to 6": ("us", {"stronger": "us"}),
}


def _row(games: int, kind: str) -> str:
    from support.mirrored import share, wins

    cells = [kind]
    for side, match in _MATCHES.values():
        taken = share(wins(kind, games, **match), side)
        cells.append(f"{taken} of {taken.out_of}" if taken.out_of else "no winner")
    return f"| {' | '.join(cells)} |"


def main() -> None:
    from support.mirrored import KINDS

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("kinds", nargs="*", metavar="KIND", help=", ".join(KINDS))
    asked = parser.parse_args()
    print(f"| Scenario | {' | '.join(_MATCHES)} |\n{'|---' * (len(_MATCHES) + 1)}|")
    with ProcessPoolExecutor() as pool:
        for row in pool.map(partial(_row, asked.games), asked.kinds or KINDS):
            print(row, flush=True)


if __name__ == "__main__":
    main()
