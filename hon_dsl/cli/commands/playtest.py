import os
from pathlib import Path
from typing import TYPE_CHECKING

import click

from hon_dsl.cli import bundled_scenarios, common, page_file, tab_suggestions
from hon_dsl.cli.progress import Progress, counting
from hon_dsl.diagnostics import codes, listing
from hon_dsl.diagnostics.escaping import json_text, printable

if TYPE_CHECKING:
    from hon_dsl.compilation import Compilation
    from hon_dsl.model.symbols import Definition
    from hon_dsl.playtest.report import Report

_PLAYABLE = ("scenario", "campaign")
_MOST_NAMED = 20
_NOTHING = "Nothing was played."


@click.command(epilog='Example: hon playtest "The Old Mill" --games 200 --html report.html')
@click.argument("scenario", required=False, shell_complete=tab_suggestions.scenarios)
@click.option(
    "--path", type=common.EXISTING, help="The pack, or folder of packs, that has the scenario."
)
@click.option(
    "--games", type=click.IntRange(1), default=100, metavar="N", help="The default is 100."
)
@click.option(
    "--seed", type=int, default=1, metavar="N", help="One seed gives one report. The default is 1."
)
@click.option(
    "--save",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    default="hon-faults",
    metavar="DIR",
    help="Where the games that show a fault are saved. The default is hon-faults.",
)
@click.option(
    "--html",
    type=page_file.PATH,
    metavar="FILE",
    help="Also write the report as one web page, with charts and maps.",
)
@common.format_option("text", "json")
@common.packs_option
def playtest(
    scenario: str | None,
    path: Path | None,
    games: int,
    seed: int,
    folder: Path,
    html: Path | None,
    output_format: str,
    search: tuple[Path, ...],
) -> None:
    """Play a scenario many times with a computer player, and report how the games went.

    It lists faults, which make the status 1, and whatever never happened. SCENARIO may be a
    campaign, and may be left out if there is only one.
    """
    from hon_dsl.playtest import page, writing
    from hon_dsl.playtest.playtest import prepared

    target = page_file.PageFile(html, page.SORT) if html else None
    if target:
        target.check(_NOTHING)
    project, subject = _find(common.usable(path, search, _NOTHING), scenario)
    if subject.pack.given:
        # A warning often names the cause of something that never happens.
        found = common.diagnostics_of(project)
        common.show(each for each in found if each.code is not codes.NOT_UNICODE)
    if target:
        target.try_out(_NOTHING)
    with (
        Progress("Studying the scenario...") as progress,
        prepared(project.model, subject, seed) as test,
    ):
        progress.clear()
        played = test.rounds(games, _cores())
        report = test.report(list(counting(played, games, "played", max(25, games // 10))))
    _save_games(report, folder)
    if output_format == "json":
        click.echo(json_text(writing.as_data(report)))
    else:
        click.echo("\n".join(map(printable, writing.as_text(report).split("\n"))))
    if target:
        # The games may have taken long enough for someone to put another file there.
        target.check("The page was not written.")
        target.write(page.Pages(project.model).whole(report))
        common.say(f"Wrote the report to {html}.")
    if report.findings:
        raise SystemExit(1)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _find(project: "Compilation", name: str | None) -> tuple["Compilation", "Definition"]:
    from hon_dsl.runtime.names import unknown

    if name:
        project = bundled_scenarios.home_of(name, project, _called, _PLAYABLE)
    found = _called(project, name)
    if name and not found:
        if os.path.lexists(name):
            common.fail(f"To play what is there, write `--path {common.as_argument(name)}`.", 2)
        known = (it.name for it in project.model.definitions if it.kind in _PLAYABLE)
        common.fail(str(unknown("scenario", name, known)), 2)
    if not found:
        common.fail("There is no scenario here to play. `hon new` makes one.", 2)
    if found[1:]:
        names = (f"{it.pack.name}.{it.name}" if name else it.name for it in found[:_MOST_NAMED])
        common.fail(f"Say which to play: {listing(map(common.as_argument, names), 'or')}.", 2)
    return project, found[0]


def _called(project: "Compilation", name: str | None) -> list["Definition"]:
    """A scenario comes before a campaign of the same name, and an author's own before another's."""
    from hon_dsl.authoring.lookup import called
    from hon_dsl.model.symbols import Definition

    model = project.model
    named = called(model, name) if name else [it for it in model.definitions if it.pack.given]
    found = [it for it in named if isinstance(it, Definition) and it.kind in _PLAYABLE]
    found = [each for each in found if each.pack.given] or found
    return [each for each in found if each.kind == "scenario"] or found


def _save_games(report: "Report", folder: Path) -> None:
    from hon_dsl.playtest.writing import saved_game_name

    for finding in (each for each in report.findings if each.record):
        file = folder / saved_game_name(report, finding)
        data = json_text(finding.record, indent=None).encode()
        try:
            folder.mkdir(parents=True, exist_ok=True)
            if not (file.is_file() and file.read_bytes() == data):
                with file.open("xb") as new:
                    new.write(data)
        except OSError as error:
            common.say(f"{file} could not be written: {error.strerror}. Try `--save DIR`.")
        else:
            finding.saved_as = str(file)
