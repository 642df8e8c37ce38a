"""The `hon` command. This is the only part that prints or exits."""

import atexit
import gc

import click

from hon_dsl import bundled

from . import console
from .commands.build import build
from .commands.check import check
from .commands.completion import completion
from .commands.explain import explain
from .commands.fmt import fmt
from .commands.graph import graph
from .commands.judge import judge
from .commands.list import list_
from .commands.lsp import lsp
from .commands.new import new
from .commands.odds import odds
from .commands.playtest import playtest
from .commands.serve import serve
from .commands.sheet import sheet
from .commands.show import show
from .commands.test import test
from .group import Commands

_WELCOME = """\
hon checks, proves and prints scenarios and rules for Heroes of Normandie.

To write your own:
  hon new my-pack             makes a small pack for you to change
  hon check my-pack           finds its mistakes
  hon serve my-pack --open    shows its sheet in your browser

To use the bundled books:
  hon list                    names every rule and scenario
  hon show NAME               prints one in plain English
  hon judge SCENARIO          asks how the game ended, and says who won

`hon --help` lists every command, and `hon check --help` explains one."""


@click.group(
    cls=Commands,
    commands=[
        build,
        check,
        completion,
        explain,
        fmt,
        graph,
        judge,
        list_,
        lsp,
        new,
        odds,
        playtest,
        serve,
        sheet,
        show,
        test,
    ],
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog="Example: hon new my-pack",
)
@click.version_option(bundled.RELEASE, prog_name="hon")
@click.pass_context
def main(context: click.Context) -> None:
    """Check, test and build rules for Heroes of Normandie."""
    # A large file makes millions of objects and hardly any garbage.
    gc.set_threshold(1_000_000, 20, 20)
    atexit.register(gc.freeze)
    console.prepare()
    if context.invoked_subcommand is None:
        click.echo(_WELCOME)
