"""Formats the files that some paths stand for."""

import os
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from hon_dsl.diagnostics import Diagnostic, Source
from hon_dsl.packs import internal_error
from hon_dsl.packs.finding import FoundFile, find
from hon_dsl.packs.reading import Contents, read
from hon_dsl.syntax.formatting import formatted


class Formatted(NamedTuple):
    source: Source
    text: str
    warning: Diagnostic | None


def format_files(paths: Sequence[Path]) -> tuple[int, Iterator[Formatted | list[Diagnostic]]]:
    """Returns the number of files, and lazily each one's formatted text or its mistakes."""
    problems: list[Diagnostic] = []
    files: dict[Path, FoundFile] = {}
    for path in paths:
        # A named file does not bring the rest of its pack along, as it does for a check.
        named = [FoundFile(path, None, path.parent, named_by_user=True)]
        for each in find([path], problems) if os.path.isdir(path) else named:  # noqa: PTH112
            files.setdefault(Path(os.path.realpath(each.path.parent), each.path.name), each)

    outcomes = chain(([each] for each in problems), map(_outcome, files.values()))
    return len(problems) + len(files), outcomes


def _outcome(found: FoundFile) -> Formatted | list[Diagnostic]:
    try:
        contents = read(found)
        if not isinstance(contents, Contents):
            return [contents]
        source, warning = contents
        text = formatted(source)
    except Exception as error:
        return [internal_error(found.path, error)]
    if isinstance(text, str):
        return Formatted(source, text, warning)
    return [warning, *text] if warning else text
