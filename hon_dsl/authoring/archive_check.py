"""Checks every pack and loose file of an archive alone."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from hon_dsl.checks.prover.summary import summary_of
from hon_dsl.compilation import Compilation
from hon_dsl.diagnostics import Diagnostic
from hon_dsl.packs import Archive, unforeseen


class Report(NamedTuple):
    path: Path
    file_count: int
    diagnostics: list[Diagnostic]
    conditions: Sequence[str] = ()
    """What its proofs rest on."""


def vet(paths: Iterable[Path], search: Iterable[Path] = ()) -> tuple[int, Iterator[Report]]:
    """How many packs and loose files there are, and the report on each."""
    archive = Archive(list(paths), list(search))

    def reports() -> Iterator[Report]:
        for problem in archive.problems:
            yield Report(Path(problem.span.source.path), 0, [problem])
        for path, files in sorted(archive.files.items()):
            try:
                pack = Compilation(archive.load(path), is_vetting=True)
                conditions = [] if pack.has_errors else summary_of(pack.model).conditions
                report = Report(path, len(files), pack.diagnostics, conditions)
            except Exception as error:
                report = Report(path, len(files), [unforeseen(path, error)])
            yield report

    return len(archive.problems) + len(archive.files), reports()
