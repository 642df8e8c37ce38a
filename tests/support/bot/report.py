"""The figures of many games, as text."""

from collections.abc import Iterator

from .playing import Tally

COUNTED = {
    "moves": ["move", "enter"],
    "shots": ["fire", "fire_indirectly", "fire_at_structure"],
    "assaults": ["assault"],
}


def report(tallies: dict[str, Tally]) -> str:
    played = {name: it for name, it in tallies.items() if it.results or it.failures}
    return "\n".join(line for name, tally in played.items() for line in _lines(name, tally))


def _lines(scenario: str, tally: Tally) -> Iterator[str]:
    results = ", ".join(f"{result} {count}" for result, count in sorted(tally.results.items()))
    counts = (f"{sum(tally.actions[it] for it in names)} {word}" for word, names in COUNTED.items())
    yield f"{scenario}: {tally.results.total() + len(tally.failures)} games ({results})"
    yield f"  {tally.actions.total()} actions: {', '.join(counts)}"
    if idle := tally.coverage.idle:
        yield f"  never applied: {', '.join(idle)}"
    for failure in tally.failures:
        yield f"  failed with {failure}"
