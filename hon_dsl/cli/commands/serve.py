import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from hon_dsl import bundled
from hon_dsl.cli import common
from hon_dsl.cli.progress import Progress
from hon_dsl.diagnostics import Diagnostic
from hon_dsl.diagnostics.escaping import printable
from hon_dsl.diagnostics.render import as_text

if TYPE_CHECKING:
    from hon_dsl.authoring.preview import Built, Job, Server, Sheet, SiteBuilder, Snapshot

_MOST_REPORTS = 50
_MOST_SHEETS = 5


@click.command(epilog="Example: hon serve my-pack --open")
@click.argument("path", required=False, type=common.EXISTING)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help="The default is 8000, or the next that is free.",
)
@click.option("--open", "opens", is_flag=True, help="Open the site in your browser.")
@common.settings_option
@common.packs_option
def serve(
    path: Path | None,
    port: int | None,
    opens: bool,
    settings: Path | None,
    search: tuple[Path, ...],
) -> None:
    """Preview the site on this computer, and follow each save."""
    from hon_dsl.authoring.preview import PARSES_KEPT, Job, Server, SiteBuilder, changes
    from hon_dsl.packs import keep_parses
    from hon_dsl.packs.defaults import has_rules

    if path and not has_rules(path):
        common.fail(f"{common.no_files_in([path])}.", 2)
    keep_parses(PARSES_KEPT)
    given = None
    try:
        server = Server.on_a_free_port() if port is None else Server(port)
    except OSError as error:
        common.fail(f"That port cannot be used: {error.strerror}. Try another --port.")

    def watched() -> Iterator[Path]:
        return _watched([*_given(path), *search], settings or common.settings_here())

    with server, SiteBuilder(partial(_show_site, server)) as builder, suppress(KeyboardInterrupt):
        for count, _ in enumerate(changes(watched)):
            before, given = given, _given(path)
            if not path and given != before:
                _say_what_is_served(given, search)
            _follow(server, builder, Job(given, list(search), settings or common.settings_here()))
            if count == 0:
                server.start()
                _welcome(server.address, server.snapshot.sheets, opens)
    common.say("\nStopped.")


def _given(path: Path | None) -> list[Path]:
    """The paths to serve. With none given they are found afresh, as a new file may change them."""
    from hon_dsl.packs.defaults import default_paths, has_rules

    given = [path] if path else default_paths()
    return given if path or any(map(has_rules, given)) else [bundled.RULES]


def _say_what_is_served(given: Sequence[Path], search: Sequence[Path]) -> None:
    from hon_dsl.packs.finding import find

    if given == [bundled.RULES]:
        common.say(f"{common.no_files_in([Path()])}, so these are the bundled packs.")
    else:
        common.say_what_was_read(sum(1 for _ in find(given, [])), search)


def _watched(paths: Sequence[Path], settings: Path | None) -> Iterator[Path]:
    from hon_dsl.packs.finding import find
    from hon_dsl.website.errors import SiteError
    from hon_dsl.website.settings import read_settings

    yield from (each.path for each in find(paths, []))
    if settings:
        yield settings
        try:
            front_page = read_settings(settings).front_page
            yield from [Path(front_page.path)] if front_page else []
        except SiteError:
            # What is wrong may be a front page that is yet to be written.
            yield from settings.parent.glob("*.md")


def _follow(server: "Server", builder: "SiteBuilder", job: "Job") -> None:
    """Shows a save's sheets or mistakes, and starts on the rest. No mistake may end the preview."""
    from hon_dsl.authoring.preview import sheets_of
    from hon_dsl.compilation import Compilation
    from hon_dsl.packs import internal_error
    from hon_dsl.website.errors import SiteError
    from hon_dsl.website.scenarios import wanted_sentences
    from hon_dsl.website.settings import read_settings

    diagnostics: list[Diagnostic] = []
    trouble, sheets, wanted = "", None, []
    try:
        with Progress("Checking...") as progress:
            project = Compilation.of(*job.given, search=job.search)
            diagnostics = project.diagnostics
            progress.clear()
            common.warn_about_required(project)
            if not (project.file_count or diagnostics):
                trouble = f"{common.no_files_in(job.given)}."
            elif not project.has_errors:
                warnings = read_settings(job.settings).warnings if job.settings else ()
                diagnostics = [*diagnostics, *warnings]
                sheets = sheets_of(project.model, server.snapshot.site)
                wanted = wanted_sentences(project.model)
    except SiteError as error:
        trouble = "\n".join(map(printable, str(error).split("\n")))
    except Exception as error:
        diagnostics = [internal_error(job.given[0], error)]

    def after_the_save(snapshot: "Snapshot") -> "Snapshot":
        if sheets is not None:
            snapshot = replace(snapshot.with_sheets(sheets), is_building=True)
            builder.start(job)
        return _with_reports(snapshot, diagnostics, trouble, has_failed=sheets is None)

    summary = server.update(after_the_save).summary
    common.show(diagnostics)
    for each in wanted:
        common.say(str(each))
    if trouble:
        common.say(f"{trouble}\n")
    if sheets is not None:
        summary = f"{'The sheets are up to date' if sheets else 'Checked'}. {summary}".rstrip()
    _log(summary)


def _with_reports(
    snapshot: "Snapshot", diagnostics: list[Diagnostic], trouble: str, *, has_failed: bool
) -> "Snapshot":
    summary = f"{common.tally(diagnostics)}." if diagnostics and not trouble else ""
    if has_failed:
        has_pages = snapshot.site or snapshot.sheets
        kept = "The site is as it last built." if has_pages else "There is no site yet."
        summary = f"{summary or 'The build failed.'} {kept}"
    worst = sorted(diagnostics, key=lambda it: not it.is_error)[:_MOST_REPORTS]
    reports = tuple(filter(None, (trouble, *map(as_text, worst))))
    return replace(snapshot, has_failed=has_failed, summary=summary, reports=reports)


def _show_site(server: "Server", built: "Built", is_latest: Callable[[], bool]) -> None:
    def after_the_build(snapshot: "Snapshot") -> "Snapshot":
        if isinstance(built, dict):
            snapshot = snapshot.with_site(built, is_latest=is_latest())
        elif built and is_latest():
            snapshot = replace(snapshot, site_trouble=built)
        return replace(snapshot, is_building=not is_latest())

    if not server.update(after_the_build).is_building and built:
        _log(
            "Built the site." if isinstance(built, dict) else f"The site failed to build.\n{built}"
        )


def _log(message: str) -> None:
    common.say(f"[{time.strftime('%H:%M:%S')}] {message}")


def _welcome(address: str, sheets: Mapping[str, "Sheet"], opens: bool) -> None:
    common.say(f"The site is at {address}")
    if len(sheets) <= _MOST_SHEETS:
        for page, sheet in sheets.items():
            common.say(f"  {sheet.name}: {address}{page}")
    common.say("Save a file to see it change. Press Ctrl-C to stop.")
    if opens:
        import webbrowser

        webbrowser.open(address + "".join(sheets) * (len(sheets) == 1))
