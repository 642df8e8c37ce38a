"""What pre-commit runs: `hon check --each` on the packs that hold the changed files."""

from pathlib import Path
from typing import Any

import click

from . import console
from .commands.check import check


# A changed file's name may start with a dash.
@click.command(params=check.params, context_settings={"ignore_unknown_options": True})
@click.pass_context
def hook(context: click.Context, /, paths: tuple[Path, ...], **options: Any) -> None:
    from hon_dsl.packs.changes import paths_to_check

    console.prepare()
    # pre-commit passes no folder, so one that is here comes from the user's own `args`.
    folders = [each for each in paths if each.is_dir() and not each.is_symlink()]
    if chosen := (*folders, *paths_to_check(paths)):
        context.invoke(check, paths=chosen, **options | {"each": True})


if __name__ == "__main__":
    hook(prog_name="hon check")
