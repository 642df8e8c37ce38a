"""Which result the lines of a victory table give."""

from collections.abc import Sequence
from itertools import compress

from ..errors import VictoryError
from .facts import Result

TIERS = ("minor", None, "major", "total")
_MOST_KEPT = 256


class VictoryTable(dict[int, Result]):
    """The result, by a number with a bit for each line that holds."""

    def __init__(self, *lines: Result, otherwise: Result | None = None) -> None:
        self.lines = lines
        self.otherwise = otherwise

    def __missing__(self, holding: int) -> Result:
        bits = map(int, reversed(f"{holding:b}"))
        held = list(compress(self.lines, bits)) or list(filter(None, [self.otherwise]))
        if not held:
            raise VictoryError("victory-gap", "no victory line holds.", "")
        if clash := clash_among(held):
            one, other = clash
            message = f"line {one.line} says {one} but line {other.line} says {other}."
            raise VictoryError("victory-conflict", message, "")
        result = max(held, key=_rank)
        if len(self) < _MOST_KEPT:
            self[holding] = result
        return result


def _rank(result: Result) -> int:
    return TIERS.index(result.tier)


def clash_among(held: Sequence[Result]) -> list[Result]:
    """Two lines for different results, or none. It blames low tiers, which hold most often."""
    first = min(held, key=_rank)
    rivals = [each for each in held if each.winner != first.winner]
    return sorted((first, min(rivals, key=_rank)), key=lambda it: it.line) if rivals else []
