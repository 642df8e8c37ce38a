"""Which packs a commit touches, as a search of the whole folder would find them."""

from collections.abc import Iterable
from pathlib import Path

from hon_dsl.diagnostics import Diagnostic

from .finding import find, is_header


def paths_to_check(changed: Iterable[Path]) -> list[Path]:
    """The packs that hold those files. Naming the files would also check those that are skipped."""
    wanted = {each.absolute() for each in changed}
    problems: list[Diagnostic] = []
    files = list(find([Path()], problems))
    headers = {each.folder: each.path for each in files if is_header(each.path.name)}
    touched = (each for each in files if each.path.absolute() in wanted)
    packs = [headers[each.folder] if each.folder else each.path for each in touched]
    unsearched = [Path(each.span.source.path).absolute() for each in problems]
    if any(path.is_relative_to(folder) for folder in unsearched for path in wanted):
        packs.append(Path())
    return list(dict.fromkeys(packs))
