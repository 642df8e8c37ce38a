"""The formats of `hon check`."""

from collections.abc import Iterable
from pathlib import Path

import click

from hon_dsl import bundled
from hon_dsl.diagnostics import Diagnostic
from hon_dsl.diagnostics.escaping import json_text
from hon_dsl.diagnostics.github import as_annotation, overflow_notice
from hon_dsl.diagnostics.render import as_json, as_text

from . import common
from .baseline import Baseline

FORMATS = ("text", "json", "sarif", "github")


class Printer:
    """Prints lines as they come, and a document at the end."""

    def __init__(self, output_format: str, baseline: Baseline | None = None) -> None:
        self.diagnostics: list[Diagnostic] = []
        self._format, self._baseline = output_format, baseline
        self._seen: set[object] = set()
        self._listed: list[Diagnostic] = []

    def add(self, diagnostics: Iterable[Diagnostic]) -> None:
        """Prints those not seen before. The errors of a pack that several require come again."""
        unseen = [each for each in diagnostics if _identity(each) not in self._seen]
        self._seen.update(map(_identity, unseen))
        self.diagnostics += unseen
        self._list(self._baseline.lacks(unseen) if self._baseline else unseen)

    def finish(self) -> None:
        if self._baseline:
            new = set(self._listed)
            tally = common.tally(self._listed)
            self._list([each for each in self.diagnostics if each not in new])
            common.say(f"New since the baseline, and listed first: {tally}.")
        if self._format == "json":
            click.echo(json_text([as_json(each) for each in self._listed]))
        elif self._format == "sarif":
            self._print_sarif()
        elif self._format == "github" and (notice := overflow_notice(self._listed)):
            click.echo(notice)

    def _list(self, diagnostics: list[Diagnostic]) -> None:
        self._listed += diagnostics
        for each in diagnostics:
            if self._format == "text":
                click.echo(as_text(each, common.paint) + "\n")
            elif self._format == "github":
                # A runner reads UTF-8, whatever the console's code page is.
                click.echo(as_annotation(each).encode())

    def _print_sarif(self) -> None:
        from hon_dsl.checks import all_codes
        from hon_dsl.diagnostics.sarif import as_sarif

        log = as_sarif(self._listed, list(all_codes().values()), bundled.RELEASE)
        click.echo(log.text)
        if log.omission:
            common.say(log.omission)

    def pointer(self) -> str:
        if self._format != "text" or not self.diagnostics:
            return ""
        first = min(self.diagnostics, key=lambda each: not each.is_error)
        return f"For more about a code, run `hon explain {first.code.word}`."


def _identity(diagnostic: Diagnostic) -> object:
    span = diagnostic.span
    return Path(span.source.path).absolute(), span.start, diagnostic.code, diagnostic.message
