"""Finds the packs in the editor's folders and open files that build on a given one."""

from collections.abc import Iterator
from pathlib import Path

from hon_dsl.packs.search_path import SearchPath
from hon_dsl.runtime.names import loosely
from hon_dsl.syntax import ast

from .checking import Analysis, Checker, Texts, is_bundled


def dependants(checker: Checker, base: Analysis, texts: Texts) -> dict[Path, Analysis]:
    """Analyses each such pack alone, since two may share a name. The key is one of its files."""
    names = {loosely(each.name) for each in base.library.packs if each.given and each.header}
    if not names:
        return {}
    found, seen = {}, set(base.own)
    for path in (*_requiring(names, list(_headers(checker, texts))), *texts):
        if path not in seen and not is_bundled(path):
            analysis = checker.analyse(path, texts)
            seen.update(analysis.own)
            if analysis.files.keys() & base.own:
                found[path] = analysis
    return found


def _headers(checker: Checker, texts: Texts) -> Iterator[ast.Pack]:
    for folder in checker.workspace:
        for packs in SearchPath([folder], texts).searched.values():
            yield from (each.header for each in packs if each.header)


def _requiring(names: set[str], headers: list[ast.Pack]) -> Iterator[Path]:
    """The header files that require those names, directly or not. Only they need a check."""
    while near := [each for each in headers if names & _required(each)]:
        yield from (Path(each.span.source.path) for each in near)
        names = {loosely(each.name.text) for each in near}
        headers = [each for each in headers if each not in near]


def _required(header: ast.Pack) -> set[str]:
    return {loosely(it.text) for line in ast.only(ast.Requires, header.body) for it in line.packs}
