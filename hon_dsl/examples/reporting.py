"""A failed example's trace, and a table of odds, as people read them."""

from .odds import Odds, percent
from .suite import Failure

_LONGEST_TRACE = 60


def odds_rows(table: Odds) -> list[tuple[str, ...]]:
    """The headings and then the rows or, if nothing is varied, a row for each outcome."""
    rows = [(*table.varied, *table.outcomes)]
    for row in table.rows:
        exact = (f" ({it})" if it.denominator > 1 else "" for it in row.chances)
        rows.append((*row.values, *map(str.__add__, map(percent, row.chances), exact)))
    return rows if table.varied else list(zip(*rows, strict=True))


def trace_of(failure: Failure, *, full: bool = False) -> list[str]:
    # A value that is read again and again would bury the story.
    steps = [str(each) for each in (failure.trace if full else _without_repeats(failure))]
    if len(steps) > _LONGEST_TRACE and not full:
        left_out = f"… {len(steps) - _LONGEST_TRACE} more steps, which --full-trace shows …"
        steps = [*steps[: _LONGEST_TRACE // 3], left_out, *steps[-2 * _LONGEST_TRACE // 3 :]]
    return steps


def _without_repeats(failure: Failure) -> list[object]:
    kept: list[object] = []
    seen: set[tuple[str, str]] = set()
    skipping_below: int | None = None
    for step in failure.trace:
        if skipping_below is not None and step.depth > skipping_below:
            continue
        is_value = step.applied is None and bool(step.where)
        skipping_below = step.depth if is_value and (step.text, step.where) in seen else None
        if skipping_below is None:
            kept.append(step)
            seen.add((step.text, step.where))
    return kept
