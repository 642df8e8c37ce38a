"""What the commands share: finding the packs, and showing diagnostics."""

import os
import re
import shlex
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn, TypeVar

import click

from hon_dsl.diagnostics import Diagnostic, codes, plural, render
from hon_dsl.diagnostics.escaping import printable
from hon_dsl.diagnostics.render import as_text

from . import default_path
from .progress import Progress

if TYPE_CHECKING:
    from hon_dsl.compilation import Compilation

C = TypeVar("C", bound="Compilation")

_SETTINGS = "hon-site.toml"

EXISTING = click.Path(exists=True, path_type=Path)


def _existing(_context: object, _parameter: object, paths: tuple[Path, ...]) -> tuple[Path, ...]:
    """Lets a broken link pass: it is a finding, and must not stop the check of the other paths."""
    for path in paths:
        if not os.path.lexists(path):
            raise click.BadParameter(f"Path '{path}' does not exist.")
    return paths


paths_argument = click.argument(
    "paths",
    nargs=-1,
    metavar="[PATH]...",
    type=click.Path(readable=False, path_type=Path),
    callback=_existing,
)
packs_option = click.option(
    "--packs",
    "search",
    multiple=True,
    metavar="DIR",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Also look here for required packs.",
)
settings_option = click.option(
    "--settings",
    metavar="FILE",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help=f"The site's title, address and colours. The default is {_SETTINGS}, if it is here.",
)
strict_option = click.option("--strict", is_flag=True, help="Fail on warnings too.")

_COLOURS = {
    "error": "red",
    "warning": "yellow",
    "margin": "blue",
    "added": "green",
    "removed": "red",
    "title": None,
}


_Command = TypeVar("_Command", bound=Callable[..., None])


def format_option(*formats: str) -> Callable[[_Command], _Command]:
    return click.option(
        "--format",
        "output_format",
        type=click.Choice(formats),
        default=formats[0],
        help=f"The default is {formats[0]}.",
    )


def paint(text: str, role: str) -> str:
    return text if os.environ.get("NO_COLOR") else click.style(text, fg=_COLOURS[role], bold=True)


def say(message: str) -> None:
    """Prints to standard error, with any control character from a pack made harmless."""
    click.echo("\n".join(map(printable, message.split("\n"))), err=True)


def show(diagnostics: Iterable[Diagnostic]) -> None:
    for each in diagnostics:
        click.echo(as_text(each, paint) + "\n", err=True)


def fail(message: str, status: int = 1) -> NoReturn:
    say(message)
    raise SystemExit(status)


def as_argument(text: str | Path) -> str:
    """Quotes an argument for the shell. Double quotes suit every Windows shell, and most names."""
    text = str(text)
    if re.fullmatch(r"[\w./:\\-]+" if os.name == "nt" else r"[\w./-]+", text):
        return text
    return f'"{text}"' if os.name == "nt" or not re.search(r'[$`"\\!]', text) else shlex.quote(text)


def or_default(paths: Sequence[Path]) -> list[Path]:
    from hon_dsl.packs.defaults import default_paths

    return list(paths) or default_paths()


def say_what_was_read(file_count: int, search: Sequence[Path]) -> None:
    """Says which files were read, for a command that was given no path and has no summary."""
    read = f"Read {plural(file_count, 'file')}{default_path.where([])}."
    say("\n".join(filter(None, (read, default_path.passed_over([], search)))))


def settings_here() -> Path | None:
    # Notepad adds an ending of its own, which Windows then hides.
    return next(filter(Path.exists, map(Path, (_SETTINGS, f"{_SETTINGS}.txt"))), None)


def no_files_in(paths: Sequence[Path]) -> str:
    where = " or ".join("this folder" if each == Path() else str(each) for each in paths)
    return f"There are no .hon files in {where}"


def compiled(
    paths: Sequence[Path | None], search: Sequence[Path], *, or_bundled: bool = False
) -> "Compilation":
    from hon_dsl.compilation import Compilation

    return compiled_as(Compilation, paths, search, or_bundled=or_bundled)


def compiled_as(
    sort: type[C], paths: Sequence[Path | None], search: Sequence[Path], *, or_bundled: bool
) -> C:
    named = [each for each in paths if each]
    given = or_default(named)
    with Progress("Reading the rules..."):
        project = sort.of(*given, search=search)
    if project.file_count and not named:
        say_what_was_read(project.file_count, search)
    warn_about_required(project)
    if project.file_count or not project.compiles:
        return project
    if named or not or_bundled:
        fail(f"{no_files_in(given)}.", 2)
    say(f"{no_files_in(given)}, so these are the bundled packs.")
    with Progress("Reading the rules..."):
        return sort.of()


def usable(path: Path | None, search: Sequence[Path], otherwise: str) -> "Compilation":
    """Compiles for a command that only reads the rules, and so accepts warnings and gaps."""
    project = compiled([path], search, or_bundled=True)
    if not project.compiles:
        stop_on_errors(project, otherwise)
    warn_about_given(project)
    return project


def warn_about_given(project: "Compilation") -> None:
    """Shows just the encoding warnings, for a command that may print a pack's misread letters."""
    if any(pack.source.warnings for pack in project.model.packs if pack.given):
        show(each for each in diagnostics_of(project) if each.code is codes.NOT_UNICODE)


def warn_about_required(project: "Compilation") -> None:
    """Shows the required packs' encoding warnings, which fail no check of the given ones."""
    show(it for pack in project.model.packs if not pack.given for it in pack.source.warnings)


def tally(diagnostics: Sequence[Diagnostic]) -> str:
    return render.tally(each.code for each in diagnostics)


def diagnostics_of(project: "Compilation") -> list[Diagnostic]:
    with Progress("Checking..."):
        return project.diagnostics


def stop_on_errors(project: "Compilation", outcome: str, *, strict: bool = False) -> None:
    """Shows what is wrong, and stops if it is too wrong to go on."""
    show(diagnostics_of(project))
    if project.has_errors or (strict and project.diagnostics):
        fail(f"{tally(project.diagnostics)}. {outcome}")
