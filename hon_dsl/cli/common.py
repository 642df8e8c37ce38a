"""What the commands share: finding the packs, and showing diagnostics."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

import click

import hon_dsl
from hon_dsl.diagnostics import plural
from hon_dsl.diagnostics.render import as_text, printable

EXISTING = click.Path(exists=True, path_type=Path)

packs_option = click.option(
    "--packs",
    "search",
    multiple=True,
    metavar="DIR",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Also look here for required packs.",
)
format_option = click.option(
    "--format",
    "output_format",
    type=click.Choice(["text", "json"]),
    default="text",
    help="The default is text.",
)
strict_option = click.option("--strict", is_flag=True, help="Fail on warnings too.")

_COLOURS = {"error": "red", "warning": "yellow", "margin": "blue"}


def paint(text: str, role: str) -> str:
    return text if os.environ.get("NO_COLOR") else click.style(text, fg=_COLOURS[role], bold=True)


def say(message: str) -> None:
    """For people, and so off standard output. Some of it may come from a pack."""
    click.echo("\n".join(map(printable, message.split("\n"))), err=True)


def fail(message: str, status: int = 1) -> NoReturn:
    say(message)
    raise SystemExit(status)


def project_at(
    paths: Sequence[Path], search: Sequence[Path], *, or_bundled: bool = False
) -> "hon_dsl.Project":
    given = list(paths) or [Path("rules") if Path("rules").is_dir() else Path()]
    project = hon_dsl.check(*given, search=search)
    if project.file_count or not project.compiles:
        return project
    where = " or ".join("this folder" if each == Path() else str(each) for each in given)
    if paths or not or_bundled:
        fail(f"There are no .hon files in {where}.", 2)
    say(f"There are no .hon files in {where}, so these are the bundled packs.")
    return hon_dsl.check()


def show_diagnostics(project: "hon_dsl.Project", *, on_stderr: bool) -> None:
    for diagnostic in project.diagnostics:
        click.echo(as_text(diagnostic, paint) + "\n", err=on_stderr)


def tally(project: "hon_dsl.Project") -> str:
    errors = sum(each.is_error for each in project.diagnostics)
    return f"{plural(errors, 'error')}, {plural(len(project.diagnostics) - errors, 'warning')}"


def need_sound(project: "hon_dsl.Project", outcome: str, *, strict: bool = False) -> None:
    """Shows what is wrong, and stops if it is too wrong to go on."""
    show_diagnostics(project, on_stderr=True)
    if project.has_errors or (strict and project.diagnostics):
        fail(f"{tally(project)}. {outcome}")
