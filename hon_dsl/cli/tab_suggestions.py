"""What the Tab key offers. It runs on a keystroke, so it only parses."""

import re
import unicodedata
from collections.abc import Iterable
from pathlib import Path

import click

from hon_dsl import bundled

from . import common


def codes(_context: click.Context, _parameter: click.Parameter, typed: str) -> list[str]:
    from hon_dsl.checks import all_codes

    return _starting_with(typed, all_codes())


def bundled_scenarios(
    _context: click.Context, _parameter: click.Parameter, typed: str
) -> list[str]:
    samples = (each.stem for each in bundled.SAMPLES.glob("*.hon"))
    return _starting_with(typed, [*_declared([bundled.RULES], "scenario"), *samples])


def scenarios(context: click.Context, _parameter: click.Parameter, typed: str) -> list[str]:
    return _starting_with(typed, _declared(_paths(context), "scenario"))


def names(context: click.Context, _parameter: click.Parameter, typed: str) -> list[str]:
    return _starting_with(typed, _declared(_paths(context)))


def _paths(context: click.Context) -> list[Path]:
    path = context.params.get("path")
    return common.or_default([path] if isinstance(path, Path) else [])


def _declared(paths: list[Path], kind: str | None = None) -> set[str]:
    from hon_dsl.packs import load
    from hon_dsl.syntax import ast

    packs = load(paths).packs or load([bundled.RULES]).packs
    nodes = [it for pack in packs for file in pack.files for it in file.declarations]
    if kind:
        return {it.name.text for it in ast.only(ast.Definition, nodes) if it.keyword.text == kind}
    found = (getattr(it, "name", None) for it in nodes if not isinstance(it, ast.Pack))
    counters = (name for it in ast.only(ast.Counter, nodes) for name in it.names)
    return {each.text for each in (*found, *counters) if each}


def _starting_with(typed: str, known: Iterable[str]) -> list[str]:
    wanted = _typable(typed)
    return sorted({it for it in map(_typable, known) if it and it.startswith(wanted)})


def _typable(name: str) -> str:
    """Spells a name like `the-old-mill`, which matches it and needs no quotes in any shell."""
    letters = unicodedata.normalize("NFKD", name.lower())
    bare = "".join(it for it in letters if not unicodedata.combining(it) and it not in "'’")
    return "-".join(re.findall(r"\w+", bare))
