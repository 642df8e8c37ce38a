"""The formats of `hon check`."""

from collections.abc import Iterable
from pathlib import Path

import click

from hon_dsl import bundled
from hon_dsl.diagnostics import Diagnostic
from hon_dsl.diagnostics.escaping import json_text
from hon_dsl.diagnostics.github import as_annotation
from hon_dsl.diagnostics.render import as_json, as_text

from . import common

FORMATS = ("text", "json", "sarif", "github")


class Printer:
    """Prints lines as they come, and a document at the end."""

    def __init__(self, output_format: str) -> None:
        self.diagnostics: list[Diagnostic] = []
        self._format = output_format
        self._seen: set[object] = set()

    def add(self, diagnostics: Iterable[Diagnostic]) -> None:
        """Leaves out what an earlier call had, as the errors of a pack that several require."""
        new = [each for each in diagnostics if _identity(each) not in self._seen]
        self._seen.update(map(_identity, new))
        self.diagnostics += new
        for each in new:
            if self._format == "text":
                click.echo(as_text(each, common.paint) + "\n")
            elif self._format == "github":
                # A runner reads UTF-8, whatever the console's code page is.
                click.echo(as_annotation(each).encode())

    def finish(self) -> None:
        if self._format == "json":
            click.echo(json_text([as_json(each) for each in self.diagnostics]))
        elif self._format == "sarif":
            from hon_dsl.checks import all_codes
            from hon_dsl.diagnostics.sarif import as_sarif

            codes = list(all_codes().values())
            click.echo(json_text(as_sarif(self.diagnostics, codes, bundled.RELEASE)))

    def pointer(self) -> str:
        if self._format != "text" or not self.diagnostics:
            return ""
        first = min(self.diagnostics, key=lambda each: not each.is_error)
        return f"For more about a code, run `hon explain {first.code.word}`."


def _identity(diagnostic: Diagnostic) -> object:
    span = diagnostic.span
    return Path(span.source.path).absolute(), span.start, diagnostic.code, diagnostic.message
