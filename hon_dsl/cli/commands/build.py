from pathlib import Path

import click

from hon_dsl.cli import common
from hon_dsl.cli.progress import Progress
from hon_dsl.diagnostics.wording import abridged

_MOST_LISTED = 20


@click.command(epilog="Example: hon build my-pack --out build")
@click.argument("path", required=False, type=common.EXISTING)
@click.option(
    "--out",
    default=".",
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="Where generated/ and site/ go. The default is this folder.",
)
@click.option(
    "--check", "only_compare", is_flag=True, help="Write nothing, and fail if the output is stale."
)
@click.option("--force", is_flag=True, help="Replace edited files too, and keep a copy of each.")
@common.settings_option
@common.strict_option
@common.packs_option
def build(
    path: Path | None,
    out: Path,
    only_compare: bool,
    force: bool,
    settings: Path | None,
    strict: bool,
    search: tuple[Path, ...],
) -> None:
    """Turn packs into Python handlers and a website."""
    from hon_dsl.build import Build
    from hon_dsl.compilation import BuildError
    from hon_dsl.website.scenarios import wanted_sentences

    project = common.compiled_as(Build, [path], search, or_bundled=True)
    common.stop_on_errors(project, "Nothing was written.", strict=strict)
    try:
        chosen = project.read_settings(settings or common.settings_here())
        common.show(chosen.warnings if chosen else ())
        for each in wanted_sentences(project.model):
            common.say(str(each))
        if only_compare:
            with Progress("Comparing..."):
                stale = project.stale_files(out, chosen)
            _compare(stale)
        else:
            with Progress("Building the Python package and the site..."):
                backup = project.build(out, chosen, force=force)
            if backup:
                _tell_of(backup, force)
            common.say(f"Built {out / 'generated'} and {out / 'site'}.")
            common.say(f"Open {out / 'site' / 'html' / 'index.html'} to read the site.")
    except BuildError as error:
        common.fail(str(error))


def _tell_of(backup: Path, force: bool) -> None:
    if not force:
        common.say("The last build was by hon 0.1, so hon cannot tell if its files were edited.")
    common.say(
        f"Each replaced file that may have been edited has a copy in {backup}. "
        "Delete that folder when you need nothing from it."
    )


def _compare(stale: list[str]) -> None:
    if stale:
        listed = "".join(f"\n  {each}" for each in abridged(stale, _MOST_LISTED))
        common.fail(f"The output is stale. Run `hon build` to bring these up to date:{listed}")
    common.say("The output is up to date. The pages in site/html are not compared.")
