"""The progress and the summary of `hon check --each`."""

import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import click

from hon_dsl.diagnostics import plural
from hon_dsl.diagnostics.escaping import printable

from . import common
from .printer import Printer

_LOG_EVERY = 25
_MOST_LISTED = 50


def check_each(paths: Sequence[Path], search: Sequence[Path], printer: Printer) -> str:
    """Returns the summary."""
    from hon_dsl import api

    given = common.or_default(paths)
    count, reports = api.check_each(given, search)
    if not count:
        common.fail(f"{common.no_files_in(given)}.", 2)
    at_terminal = sys.stderr.isatty()
    files, failed, flagged = 0, 0, []
    for done, report in enumerate(reports, 1):
        if at_terminal:
            click.echo(f"\r{' ' * 40}\r", nl=False, err=True)
        printer.add(report.diagnostics)
        files += report.file_count
        failed += any(each.is_error for each in report.diagnostics)
        if report.diagnostics:
            flagged.append(printable(f"  {report.path}: {common.tally(report.diagnostics)}"))
        if done < count and (at_terminal or done % max(_LOG_EVERY, count // 20) == 0):
            click.echo(f"{done} of {count} checked", nl=not at_terminal, err=True)
    lines = flagged[:_MOST_LISTED]
    if len(flagged) > _MOST_LISTED:
        lines.append(f"  and {len(flagged) - _MOST_LISTED} more")
    if lines:
        codes = Counter(each.code.word for each in printer.diagnostics).most_common()
        lines = ["By pack:", *lines, f"By code: {', '.join(f'{n} {word}' for word, n in codes)}."]
    lines.append(
        f"Checked {plural(count, 'pack')} ({plural(files, 'file')}): "
        f"{count - len(flagged)} clean, {len(flagged) - failed} with warnings only, "
        f"{failed} with errors. In all, {common.tally(printer.diagnostics)}."
    )
    return "\n".join(lines)
