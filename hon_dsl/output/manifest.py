"""The list, kept in each output folder, of the files there that hon wrote, with their digests."""

import re
from collections.abc import Mapping
from hashlib import sha256

NAME = ".hon-files"
STAGING = ".hon-staging"

Digests = Mapping[str, frozenset[str]]
"""Each file's digests. A merge or a killed build leaves several, and release 0.1 wrote none."""

_HEADER = "# The files here that `hon build` wrote, and so may replace or remove."
_RESERVED = {NAME, STAGING, ".git"}
# Windows reads `\` and `:` as paths, and drops a final dot or space. This also rules out `..`.
_PART = re.compile(r'[^\x00-\x1f\\:<>"|?*]*[^\x00-\x1f\\:<>"|?*. ]')
_LINE = re.compile(r"(?:([0-9a-f]{16})  )?(.*)")


def is_safe(name: str) -> bool:
    """Whether a relative path stays inside its folder on every system."""
    return all(_PART.fullmatch(part) and part.lower() not in _RESERVED for part in name.split("/"))


def digest(data: bytes) -> str:
    """A short hash that ignores line endings, since Git for Windows checks text out with CRLF."""
    return sha256(data.replace(b"\r\n", b"\n")).hexdigest()[:16]


def encode(digests: Digests) -> bytes:
    lines = (f"{each}  {name}" for name in sorted(digests) for each in sorted(digests[name]))
    return "".join(f"{line}\n" for line in (_HEADER, *lines)).encode()


def decode(data: bytes) -> Digests | None:
    """Parses a manifest, or returns None if it is not one. Unsafe paths are dropped."""
    lines = re.split(r"\r?\n", data.decode("utf-8-sig", errors="replace"))
    if _HEADER not in lines:
        return None
    digests: dict[str, frozenset[str]] = {}
    for match in filter(None, map(_LINE.fullmatch, lines)):
        known, name = match.groups()
        if name != _HEADER and is_safe(name):
            digests[name] = digests.get(name, frozenset()).union([known] if known else [])
    return digests
