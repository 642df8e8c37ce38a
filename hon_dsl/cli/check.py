import json
from pathlib import Path

import click

from hon_dsl.diagnostics import plural
from hon_dsl.diagnostics.render import as_json

from . import common


@click.command(epilog="Example: hon check my-scenario.hon")
@click.argument("paths", nargs=-1, metavar="[PATH]...", type=common.EXISTING)
@common.format_option
@common.strict_option
@common.packs_option
def check(
    paths: tuple[Path, ...], output_format: str, strict: bool, search: tuple[Path, ...]
) -> None:
    """Report every mistake in some packs."""
    project = common.project_at(paths, search)
    if output_format == "json":
        click.echo(json.dumps([as_json(each) for each in project.diagnostics], indent=2))
    else:
        common.show_diagnostics(project, on_stderr=False)
    common.say(f"Checked {plural(project.file_count, 'file')}: {common.tally(project)}.")
    if project.has_errors or (strict and project.diagnostics):
        raise SystemExit(1)
