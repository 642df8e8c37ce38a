"""What a command reads when it is given no path."""

import os
from pathlib import Path

from hon_dsl.diagnostics import Diagnostic

from .finding import find, is_skipped, rule_files

RULES = Path("rules")


def default_paths() -> list[Path]:
    """The current folder, unless that has no .hon file of its own and `rules/` has one."""
    if not (os.path.isdir(RULES) and has_rules(RULES)):  # noqa: PTH112 (`Path.is_dir` can raise)
        return [Path()]
    if not has_own_files():
        return [RULES]
    # A search of the current folder follows no link.
    return [Path(), RULES] if RULES.is_symlink() else [Path()]


def has_own_files() -> bool:
    return bool(rule_files(_listing()[1]))


def folders_with_rules() -> list[Path]:
    """The subfolders of the current folder in or below which there are .hon files."""
    folders = (Path(each) for each in sorted(_listing()[0]) if not is_skipped(each))
    return [it for it in folders if (it == RULES or not it.is_symlink()) and has_rules(it)]


def _listing() -> tuple[list[str], list[str]]:
    _, folders, files = next(os.walk(os.curdir), ("", [], []))
    return folders, files


def has_rules(path: Path) -> bool:
    """Whether there may be .hon files. A folder that cannot be searched may have some."""
    problems: list[Diagnostic] = []
    return any(find([path], problems)) or bool(problems)
