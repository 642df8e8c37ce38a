"""Tells what was read when no path was given, and what was not."""

from collections.abc import Sequence
from pathlib import Path

from hon_dsl.diagnostics import listing

_MOST_NAMED = 5


def where(paths: Sequence[Path | None]) -> str:
    """The words after a count of files, as in ` in rules/`, or none if paths were named."""
    from hon_dsl.packs import defaults

    if any(paths):
        return ""
    if defaults.default_paths() == [defaults.RULES]:
        return f" in {_named([defaults.RULES])}"
    own = [Path()] if defaults.has_own_files() else []
    return f" in {_named([*own, *defaults.folders_with_rules()] or [Path()])}"


def passed_over(paths: Sequence[Path | None], search: Sequence[Path] = ()) -> str:
    """A line about the folders that were not read because `rules/` was, if there are any."""
    from hon_dsl.packs import defaults

    if any(paths) or defaults.default_paths() != [defaults.RULES]:
        return ""
    known = {each.resolve() for each in (defaults.RULES, *search)}
    others = [each for each in defaults.folders_with_rules() if each.resolve() not in known]
    return f"Not read: the .hon files in {_named(others)}. Name a folder to read it." * bool(others)


def _named(folders: list[Path]) -> str:
    names = ["this folder" if each == Path() else f"{each}/" for each in folders]
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED - 1 :] = [f"{len(names) - _MOST_NAMED + 1} more folders"]
    return listing(names)
