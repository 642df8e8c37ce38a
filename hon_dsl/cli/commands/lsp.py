import sys
from pathlib import Path

import click

from hon_dsl.cli import common


@click.command(epilog="Example: hon lsp --packs ../shared-packs")
@common.packs_option
# Some editors add this to every server's command.
@click.option("--stdio", is_flag=True, hidden=True, expose_value=False)
def lsp(search: tuple[Path, ...]) -> None:
    """Run the language server. An editor starts this for you."""
    from hon_dsl.lsp.server import serve

    if sys.stdin.isatty():
        common.say("This waits for an editor to speak to it. Press Ctrl-C, then Enter, to stop.")
    if not serve(search):
        raise SystemExit(1)
