"""Checks every pack and loose file of an archive alone."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from hon_dsl.compilation import Compilation
from hon_dsl.diagnostics import Diagnostic
from hon_dsl.packs import Archive, unforeseen


class Report(NamedTuple):
    path: Path
    file_count: int
    diagnostics: list[Diagnostic]


def vet(paths: Iterable[Path], search: Iterable[Path] = ()) -> tuple[int, Iterator[Report]]:
    """How many packs and loose files there are, and the report on each."""
    archive = Archive(list(paths), list(search))

    def reports() -> Iterator[Report]:
        for problem in archive.problems:
            yield Report(Path(problem.span.source.path), 0, [problem])
        for path, files in sorted(archive.files.items()):
            try:
                diagnostics = Compilation(archive.load(path)).diagnostics
            except Exception as error:
                diagnostics = [unforeseen(path, error)]
            yield Report(path, len(files), diagnostics)

    return len(archive.problems) + len(archive.files), reports()
