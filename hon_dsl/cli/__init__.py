"""The `hon` command. This is the only part that prints or exits."""

import io
import sys

import click

from .build import build
from .check import check
from .judge import judge
from .list import list_
from .test import test


@click.group(
    commands=[build, check, judge, list_, test],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="hon", prog_name="hon")
def main() -> None:
    """Check, test and build rules for Heroes of Normandie."""
    for stream in (sys.stdout, sys.stderr):
        # A console that lacks a character of some name must not end the run.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
