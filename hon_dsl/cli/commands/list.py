from pathlib import Path

import click

from hon_dsl.cli import common
from hon_dsl.diagnostics.escaping import json_text, printable


@click.command("list", epilog="Example: hon list my-pack --format json")
@click.argument("path", required=False, type=common.EXISTING)
@common.format_option("text", "json")
@common.packs_option
def list_(path: Path | None, output_format: str, search: tuple[Path, ...]) -> None:
    """List what some packs declare."""
    project = common.usable(path, search, "Nothing was listed.")
    declarations = project.declarations()
    if output_format == "json":
        click.echo(json_text([each._asdict() for each in declarations]))
        return
    pack = None
    for each in declarations:
        if each.pack != pack:
            click.echo(printable(pack := each.pack))
        click.echo(f"  {each.kind:<9} {printable(each.name)}")
