"""Tells a change's own findings from those that an earlier check had."""

import json
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import click

from hon_dsl.diagnostics import Diagnostic

_Key = tuple[str, str, str]
"""A finding's file, code and message. Its line is left out, since an edit above it moves it."""


class Baseline:
    def __init__(self, data: bytes) -> None:
        """Reads the output of `--format json`, which is empty if that check could not start."""
        self._places: dict[_Key, list[tuple[int, int]]] = defaultdict(list)
        for each in json.loads(data or b"[]"):
            key = each["file"], each["code"], each["message"]
            self._places[key].append((each["line"], each["column"]))

    def lacks(self, diagnostics: Sequence[Diagnostic]) -> list[Diagnostic]:
        """The new diagnostics. Where one is commoner than before, each at a new place counts."""
        alike: dict[_Key, list[Diagnostic]] = defaultdict(list)
        for each in diagnostics:
            alike[each.span.source.path, each.code.word, each.message].append(each)
        new = {
            each
            for key, found in alike.items()
            if len(found) > len(self._places[key])
            for each in found
            if (each.span.line, each.span.column) not in self._places[key]
        }
        return [each for each in diagnostics if each in new]


def _read(_context: object, _parameter: object, path: Path | None) -> Baseline | None:
    try:
        return Baseline(path.read_bytes()) if path else None
    except (ValueError, LookupError, TypeError, RecursionError):
        raise click.BadParameter(
            f"{path} is not the output of `hon check --format json`."
        ) from None


baseline_option = click.option(
    "--baseline",
    metavar="FILE",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    callback=_read,
    help="List first the mistakes that this earlier output of --format json lacks.",
)
