"""What can go wrong with the output folders."""

from pathlib import Path

_MOST_SHOWN = 10


class OutputError(Exception):
    """Its message is for the user."""


def in_the_way(paths: list[Path]) -> OutputError:
    lines = [f"  {path}" for path in paths[:_MOST_SHOWN]]
    if len(paths) > _MOST_SHOWN:
        lines.append(f"  and {len(paths) - _MOST_SHOWN} more")
    these, them = ("this", "it") if len(paths) == 1 else ("these", "them")
    lead = f"Nothing was written: hon did not make {these}, and would have to replace {them}."
    advice = f"Move or delete {them}, or build into another folder with --out."
    return OutputError("\n".join([lead, *lines, advice]))


def failed(verb: str, path: Path, error: OSError) -> OutputError:
    return OutputError(f"Could not {verb} {path}: {error.strerror or error}.")
