"""Applies the fixes that are certain."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from hon_dsl.diagnostics import Diagnostic, Fix, Source
from hon_dsl.diagnostics.fixes import edited
from hon_dsl.packs.finding import find

from .rewriting import RewriteError, rewrite

# Mending a line uncovers its next slip, or the warnings that an error kept back.
_MOST_ROUNDS = 50


class CertainFix(NamedTuple):
    diagnostic: Diagnostic
    fix: Fix


def fixable(diagnostics: Iterable[Diagnostic], paths: Sequence[Path]) -> list[CertainFix]:
    """The certain fixes in the given packs. A required pack is someone else's."""
    certain = [CertainFix(it, fix) for it in diagnostics for fix in it.fixes if fix.certain]
    own = {str(each.path) for each in find(paths, [])} if certain else set()
    return [each for each in certain if each.diagnostic.span.source.path in own]


def fix_all(
    paths: Sequence[Path], check: Callable[[], Iterable[Diagnostic]]
) -> Iterator[CertainFix | RewriteError]:
    """Checks and mends until nothing certain is left, and tells of each change once it is saved."""
    refused: set[str] = set()
    for _ in range(_MOST_ROUNDS):
        by_file: dict[str, list[CertainFix]] = {}
        for each in fixable(check(), paths):
            if (path := each.diagnostic.span.source.path) not in refused:
                by_file.setdefault(path, []).append(each)
        if not by_file:
            return
        for path, wanted in by_file.items():
            source = wanted[0].diagnostic.span.source
            chosen = list(_not_overlapping(source, wanted))
            try:
                rewrite(source, edited(source.text, (e for it in chosen for e in it.fix.edits)))
            except RewriteError as error:
                refused.add(path)
                yield error
            else:
                yield from chosen


def _not_overlapping(source: Source, wanted: list[CertainFix]) -> Iterator[CertainFix]:
    """Picks fixes that do not overlap. The others wait for the next round."""
    reached, last = 0, None
    for each in sorted(wanted, key=_extent):
        start, end = extent = _extent(each)
        if start >= reached and extent != last and each.diagnostic.span.source.text == source.text:
            reached, last = end, extent
            yield each


def _extent(certain: CertainFix) -> tuple[int, int]:
    spans = [edit.span for edit in certain.fix.edits]
    return min(it.start for it in spans), max(it.end for it in spans)
