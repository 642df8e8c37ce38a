"""The list, kept in each output folder, of the files there that hon wrote."""

import re
from collections.abc import Iterable

NAME = ".hon-files"
STAGING = ".hon-staging"

_HEADER = "# The files here that `hon build` wrote, and so may replace or remove."
_RESERVED = {NAME, STAGING, ".git"}
# Windows reads `\` and `:` as paths, and drops a final dot or space. This also rules out `..`.
_PART = re.compile(r'[^\x00-\x1f\\:<>"|?*]*[^\x00-\x1f\\:<>"|?*. ]')


def is_safe(name: str) -> bool:
    """Whether a relative path stays inside its folder on every system."""
    return all(_PART.fullmatch(part) and part.lower() not in _RESERVED for part in name.split("/"))


def encode(names: Iterable[str]) -> bytes:
    # With no hashes, it changes only when a file comes or goes, and so merges easily.
    return "".join(f"{line}\n" for line in (_HEADER, *sorted(names))).encode()


def decode(data: bytes) -> set[str] | None:
    """None if this is not a manifest. Lines that are not safe paths are dropped."""
    lines = re.split(r"\r?\n", data.decode("utf-8-sig", errors="replace"))
    if _HEADER not in lines:
        return None
    return {line for line in lines if line != _HEADER and is_safe(line)}
