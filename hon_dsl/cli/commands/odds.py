from pathlib import Path
from typing import TYPE_CHECKING

import click

from hon_dsl.cli import common, tab_suggestions
from hon_dsl.diagnostics.escaping import json_text, printable
from hon_dsl.runtime import UnknownNameError

from .test import failure_as_text

if TYPE_CHECKING:
    from hon_dsl.examples import Odds


@click.command(epilog="Example: hon odds --path my-pack --format json")
@click.argument("name", required=False, shell_complete=tab_suggestions.names)
@click.option("--path", type=common.EXISTING, help="The pack, or folder of packs, to look in.")
@common.format_option("text", "json")
@common.packs_option
def odds(name: str | None, path: Path | None, output_format: str, search: tuple[Path, ...]) -> None:
    """Work out exact chances, for one rule or for all."""
    project = common.usable(path, search, "No odds were worked out.")
    try:
        outcomes = project.odds(name)
    except UnknownNameError as error:
        common.fail(str(error), 2)
    tables, failed = [], False
    for outcome in outcomes:
        if outcome.failure:
            failed = True
            click.echo(failure_as_text(outcome.example.name, outcome.failure) + "\n", err=True)
        elif outcome.odds:
            tables.append(outcome.odds)
            if output_format == "text":
                click.echo("\n".join(map(printable, _as_lines(outcome.odds))) + "\n")
    if output_format == "json":
        click.echo(json_text([_as_json(each) for each in tables]))
    if failed:
        raise SystemExit(1)
    if not tables:
        common.say('These packs ask for no odds. Add a block such as `odds "Crossing the ford":`.')


def _as_lines(table: "Odds") -> list[str]:
    from hon_dsl.examples.reporting import odds_rows

    part = table.example.part
    title = f"{part.definition.name}: {table.example.name}" if part else table.example.name
    rows = odds_rows(table)
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [title, *(f"  {'   '.join(map(str.ljust, row, widths))}".rstrip() for row in rows)]


def _as_json(table: "Odds") -> dict[str, object]:
    part = table.example.part
    return {
        "pack": table.example.pack.name,
        "rule": part and part.definition.name,
        "name": table.example.name,
        "varied": table.varied,
        "outcomes": table.outcomes,
        "rows": [
            {"values": row.values, "chances": [it.as_integer_ratio() for it in row.chances]}
            for row in table.rows
        ],
    }
