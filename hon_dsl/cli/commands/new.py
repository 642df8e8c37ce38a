from pathlib import Path

import click

from hon_dsl.cli import common, tab_suggestions


@click.command(epilog="Example: hon new my-pack")
@click.argument("folder", metavar="DIR", type=click.Path(readable=False, path_type=Path))
@click.option(
    "--from",
    "original",
    metavar="SCENARIO",
    shell_complete=tab_suggestions.bundled_scenarios,
    help="Start from a copy of this bundled scenario, or of a sample such as three-farms.",
)
def new(folder: Path, original: str | None) -> None:
    """Start a pack of your own, in a new folder."""
    from hon_dsl.authoring import scaffolding

    try:
        start = (
            scaffolding.starter(folder)
            if original is None
            else scaffolding.copy_of(original, folder)
        )
    except scaffolding.StartError as error:
        common.fail(str(error), 2)
    try:
        scaffolding.create(folder, start.files)
    except scaffolding.StartError as error:
        common.fail(str(error))
    files = "".join(f"\n  {folder / name}" for name in start.files)
    common.say(f'Made the pack "{start.pack}", with the scenario "{start.scenario}":{files}\n')
    common.say(f"Open {folder / 'scenario.hon'} in any text editor. Then:\n")
    if folder != Path():
        common.say(f"  cd {common.as_argument(folder)}")
    common.say(
        "  hon check           finds mistakes, and proves the victory table\n"
        "  hon test            tries the examples\n"
        "  hon serve --open    shows the sheet in your browser, and follows each save"
    )
