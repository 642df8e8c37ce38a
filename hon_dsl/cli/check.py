import os
from collections.abc import Sequence
from pathlib import Path

import click

from hon_dsl.diagnostics import plural

from . import common
from .each import check_each
from .printer import FORMATS, Printer


def _existing(_context: object, _parameter: object, paths: tuple[Path, ...]) -> tuple[Path, ...]:
    """A broken link is a finding, which must not keep the other paths from being checked."""
    for path in paths:
        if not os.path.lexists(path):
            raise click.BadParameter(f"Path '{path}' does not exist.")
    return paths


@click.command(epilog="Example: hon check my-scenario.hon")
@click.argument(
    "paths",
    nargs=-1,
    metavar="[PATH]...",
    type=click.Path(readable=False, path_type=Path),
    callback=_existing,
)
@common.format_option(*FORMATS)
@click.option("--each", is_flag=True, help="Check every pack and loose file alone.")
@common.strict_option
@common.packs_option
def check(
    paths: tuple[Path, ...], output_format: str, each: bool, strict: bool, search: tuple[Path, ...]
) -> None:
    """Report every mistake in some packs."""
    printer = Printer(output_format)
    summary = (check_each if each else _check_together)(paths, search, printer)
    printer.finish()
    # An archive's summary is what its keeper looks for, so it comes last.
    closing = [printer.pointer(), summary] if each else [summary, printer.pointer()]
    common.say("\n".join(filter(None, closing)))
    if any(strict or found.is_error for found in printer.diagnostics):
        raise SystemExit(1)


def _check_together(paths: Sequence[Path], search: Sequence[Path], printer: Printer) -> str:
    from hon_dsl.packs import unforeseen

    try:
        project = common.project_at(paths, search)
        diagnostics = project.diagnostics
    except Exception as error:
        printer.add([unforeseen(common.or_default(paths)[0], error)])
        return "The check did not finish. With --each, one pack cannot stop the others."
    printer.add(diagnostics)
    return f"Checked {plural(project.file_count, 'file')}: {common.tally(diagnostics)}."
