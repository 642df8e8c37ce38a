import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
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
    from hon_dsl.authoring.preview import Server
    from hon_dsl.website import Rebuilder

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
    from hon_dsl.authoring.preview import Server, changes
    from hon_dsl.packs.defaults import has_rules
    from hon_dsl.website import Rebuilder

    if path and not has_rules(path):
        common.fail(f"{common.no_files_in([path])}.", 2)
    rebuilder, given = Rebuilder(), None
    try:
        server = Server.on_a_free_port() if port is None else Server(port)
    except OSError as error:
        common.fail(f"That port cannot be used: {error.strerror}. Try another --port.")

    def watched() -> Iterator[Path]:
        return _watched([*_given(path), *search], settings or common.settings_here())

    with server, suppress(KeyboardInterrupt):
        for count, _ in enumerate(changes(watched)):
            before, given = given, _given(path)
            if not path and given != before:
                _say_what_is_served(given, search)
            sheets = _rebuild(server, rebuilder, given, search, settings or common.settings_here())
            if count == 0:
                server.start()
                _welcome(server.address, sheets, opens)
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
    from hon_dsl.website import SiteError, read_settings

    yield from (each.path for each in find(paths, []))
    if settings:
        yield settings
        try:
            front_page = read_settings(settings).front_page
            yield from [Path(front_page.path)] if front_page else []
        except SiteError:
            # What is wrong may be a front page that is yet to be written.
            yield from settings.parent.glob("*.md")


def _rebuild(
    server: "Server",
    rebuilder: "Rebuilder",
    given: Sequence[Path],
    search: Sequence[Path],
    settings: Path | None,
) -> dict[str, str]:
    """Builds the site, and returns the given scenarios' pages. No mistake may end the preview."""
    from hon_dsl.compilation import Compilation
    from hon_dsl.packs import internal_error
    from hon_dsl.website import SiteError, addresses, read_settings, site_files

    server.snapshot = replace(server.snapshot, is_building=True)
    diagnostics: list[Diagnostic] = []
    trouble, files, sheets = "", None, {}
    try:
        with Progress("Checking...") as progress:
            project = Compilation.of(*given, search=search)
            diagnostics = project.diagnostics
            progress.clear()
            common.warn_about_required(project)
            if not (project.file_count or diagnostics):
                trouble = f"{common.no_files_in(given)}."
            elif not project.has_errors:
                progress.show("Building the site...")
                # This is no `Build`: the bundled packs' odds would take most of each rebuild.
                model = project.model
                chosen = read_settings(settings) if settings else None
                diagnostics = [*diagnostics, *(chosen.warnings if chosen else ())]
                pages = site_files(model, chosen)
                files = rebuilder.html_files(pages)
                own = (it for it in model.definitions if it.kind == "scenario" and it.pack.given)
                sheets = {it.name: addresses.built(addresses.address(it)) for it in own}
    except SiteError as error:
        trouble = "\n".join(map(printable, str(error).split("\n")))
    except Exception as error:
        diagnostics = [internal_error(given[0], error)]
    _report(server, files, diagnostics, trouble)
    return sheets


def _report(
    server: "Server", files: dict[str, bytes] | None, diagnostics: list[Diagnostic], trouble: str
) -> None:
    snapshot = server.snapshot
    summary = f"{common.tally(diagnostics)}." if diagnostics and not trouble else ""
    if files is None:
        kept = "The site is as it last built." if snapshot.files else "There is no site yet."
        summary = f"{summary or 'The build failed.'} {kept}"
    else:
        snapshot = snapshot.with_site(files)
    worst = sorted(diagnostics, key=lambda it: not it.is_error)[:_MOST_REPORTS]
    reports = tuple(filter(None, (trouble, *map(as_text, worst))))
    server.snapshot = replace(
        snapshot, is_building=False, has_failed=files is None, summary=summary, reports=reports
    )
    common.show(diagnostics)
    if trouble:
        common.say(f"{trouble}\n")
    outcome = summary if files is None else f"Built the site. {summary}".rstrip()
    common.say(f"[{time.strftime('%H:%M:%S')}] {outcome}")


def _welcome(address: str, sheets: dict[str, str], opens: bool) -> None:
    common.say(f"The site is at {address}")
    if len(sheets) <= _MOST_SHEETS:
        for name, page in sheets.items():
            common.say(f"  {name}: {address}{page}")
    common.say("Save a file to see it change. Press Ctrl-C to stop.")
    if opens:
        import webbrowser

        webbrowser.open(address + "".join(sheets.values()) * (len(sheets) == 1))
