"""The progress and the summary of `hon check --each`."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from hon_dsl.diagnostics import plural
from hon_dsl.diagnostics.escaping import printable

from . import common, default_path
from .check_formats import Printer
from .progress import counting

_LOG_EVERY = 25
_MOST_LISTED = 50


def check_each(paths: Sequence[Path], search: Sequence[Path], printer: Printer) -> str:
    """Checks each pack alone, gives its diagnostics to the printer, and returns the summary."""
    from hon_dsl.authoring.archive_check import check_archive
    from hon_dsl.checks.prover.summary import explained

    given = common.or_default(paths)
    count, reports = check_archive(given, search)
    if not count:
        common.fail(f"{common.no_files_in(given)}.", 2)
    files, failed, flagged = 0, 0, []
    conditions: list[str] = []
    for report in counting(reports, count, "checked", max(_LOG_EVERY, count // 20)):
        printer.add(report.diagnostics)
        files += report.file_count
        conditions += report.conditions
        failed += any(each.is_error for each in report.diagnostics)
        if report.diagnostics:
            flagged.append(printable(f"{report.path}: {common.tally(report.diagnostics)}"))
    lines = [f"  {each}" for each in common.abridged(flagged, _MOST_LISTED)]
    if lines:
        codes = Counter(each.code.word for each in printer.diagnostics).most_common()
        lines = ["By pack:", *lines, f"By code: {', '.join(f'{n} {word}' for word, n in codes)}."]
    if conditions:
        lines = ["Proofs that rest on what the rules could break:", *explained(conditions), *lines]
    lines.append(
        f"Checked {plural(count, 'pack')} ({plural(files, 'file')}){default_path.where(paths)}: "
        f"{count - len(flagged)} clean, {len(flagged) - failed} with warnings only, "
        f"{failed} with errors. In all, {common.tally(printer.diagnostics)}."
    )
    return "\n".join(lines)
