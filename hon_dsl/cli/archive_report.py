"""The progress and the summary of `hon check --each`."""

from collections.abc import Sequence
from pathlib import Path

from . import common, default_path
from .check_formats import Printer
from .progress import counting

_LOG_EVERY = 25


def check_each(paths: Sequence[Path], search: Sequence[Path], printer: Printer) -> str:
    """Checks each pack alone, gives its diagnostics to the printer, and returns the summary."""
    from hon_dsl.authoring.archive_check import check_archive, summary

    given = common.or_default(paths)
    count, reports = check_archive(given, search)
    if not count:
        common.fail(f"{common.no_files_in(given)}.", 2)
    scores = []
    for report in counting(reports, count, "checked", max(_LOG_EVERY, count // 20)):
        printer.add(report.diagnostics)
        scores.append(report.score())
    return summary(scores, [each.code for each in printer.diagnostics], default_path.where(paths))
