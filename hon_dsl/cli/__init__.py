"""The `hon` command. This is the only part that prints or exits."""

import atexit
import gc
import io
import sys

import click

from hon_dsl.diagnostics.escaping import printable

from .build import build
from .check import check
from .explain import explain
from .fmt import fmt
from .graph import graph
from .judge import judge
from .list import list_
from .lsp import lsp
from .new import new
from .odds import odds
from .test import test


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except click.UsageError as error:
            # An argument may be the name of a stranger's file, put there by the shell.
            raise click.UsageError(printable(error.format_message()), error.ctx) from error


@click.group(
    cls=_Commands,
    commands=[build, check, explain, fmt, graph, judge, list_, lsp, new, odds, test],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="hon", prog_name="hon")
def main() -> None:
    """Check, test and build rules for Heroes of Normandie."""
    # A large file makes millions of objects and hardly any garbage.
    gc.set_threshold(200_000, 20, 20)
    atexit.register(gc.freeze)
    for stream in (sys.stdout, sys.stderr):
        # A console that lacks a character of some name must not end the run.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
