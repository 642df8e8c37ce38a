"""Checks every pack and loose file of an archive alone."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from hon_dsl.checks.prover.summary import explained, summary_of
from hon_dsl.compilation import Compilation
from hon_dsl.diagnostics import Code, Diagnostic, plural
from hon_dsl.diagnostics.escaping import printable
from hon_dsl.diagnostics.render import tally
from hon_dsl.diagnostics.wording import abridged
from hon_dsl.packs import Archive, internal_error

_MOST_LISTED = 50


class Report(NamedTuple):
    path: Path
    file_count: int
    diagnostics: list[Diagnostic]
    conditions: Sequence[str] = ()
    """The assumptions and ranges that its proofs rest on, and that its rules could break."""

    def score(self) -> "Score":
        codes = [each.code for each in self.diagnostics]
        return Score(str(self.path), self.file_count, codes, self.conditions)


class Score(NamedTuple):
    """All that the summary needs of a report."""

    path: str
    file_count: int
    codes: Sequence[Code]
    conditions: Sequence[str]


def check_archive(paths: Sequence[Path], search: Sequence[Path]) -> tuple[int, Iterator[Report]]:
    """Returns the number of packs and loose files, and a lazy report on each."""
    checks = pending_checks(Archive(paths, search))
    return len(checks), (check() for _, check in checks)


def pending_checks(archive: Archive) -> list[tuple[Path, Callable[[], Report]]]:
    """Each path that gets a report, with the function that makes it."""
    unread = [(Path(each.span.source.path), each) for each in archive.problems]
    return [
        *((path, partial(Report, path, 0, [problem])) for path, problem in unread),
        *((path, partial(_checked, archive, path)) for path in sorted(archive.files)),
    ]


def _checked(archive: Archive, path: Path) -> Report:
    file_count = len(archive.files[path])
    try:
        pack = Compilation(archive.load(path), in_archive=True)
        conditions = [] if pack.has_errors else summary_of(pack.model).conditions
        return Report(path, file_count, pack.diagnostics, conditions)
    except Exception as error:
        return Report(path, file_count, [internal_error(path, error)])


def summary(scores: Sequence[Score], distinct: Sequence[Code], where: str = "") -> str:
    """`distinct` has the code of each diagnostic once, even if several packs share it."""
    flagged = [printable(f"{it.path}: {tally(it.codes)}") for it in scores if it.codes]
    failed = sum(any(code.severity == "error" for code in it.codes) for it in scores)
    lines = [f"  {each}" for each in abridged(flagged, _MOST_LISTED)]
    if lines:
        counts = Counter(each.word for each in distinct).most_common()
        lines = ["By pack:", *lines, f"By code: {', '.join(f'{n} {word}' for word, n in counts)}."]
    if conditions := [each for it in scores for each in it.conditions]:
        lines = ["Proofs that rest on what the rules could break:", *explained(conditions), *lines]
    files = plural(sum(it.file_count for it in scores), "file")
    lines.append(
        f"Checked {plural(len(scores), 'pack')} ({files}){where}: "
        f"{len(scores) - len(flagged)} clean, {len(flagged) - failed} with warnings only, "
        f"{failed} with errors. In all, {tally(distinct)}."
    )
    return "\n".join(lines)
