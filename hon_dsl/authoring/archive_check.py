"""Checks every pack and loose file of an archive alone."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from hon_dsl.checks.prover.summary import summary_of
from hon_dsl.compilation import Compilation
from hon_dsl.diagnostics import Diagnostic
from hon_dsl.packs import Archive, internal_error


class Report(NamedTuple):
    path: Path
    file_count: int
    diagnostics: list[Diagnostic]
    conditions: Sequence[str] = ()
    """The assumptions and ranges that its proofs rest on, and that its rules could break."""


def check_archive(paths: Sequence[Path], search: Sequence[Path]) -> tuple[int, Iterator[Report]]:
    """Returns the number of packs and loose files, and a lazy report on each."""
    archive = Archive(paths, search)

    def reports() -> Iterator[Report]:
        for problem in archive.problems:
            yield Report(Path(problem.span.source.path), 0, [problem])
        for path, files in sorted(archive.files.items()):
            try:
                pack = Compilation(archive.load(path), in_archive=True)
                conditions = [] if pack.has_errors else summary_of(pack.model).conditions
                report = Report(path, len(files), pack.diagnostics, conditions)
            except Exception as error:
                report = Report(path, len(files), [internal_error(path, error)])
            yield report

    return len(archive.problems) + len(archive.files), reports()
