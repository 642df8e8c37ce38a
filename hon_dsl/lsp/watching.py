"""Asks the editor to say when files change on disk, and picks out the changes that matter."""

import os
from collections.abc import Sequence
from pathlib import Path

from lsprotocol import types

from hon_dsl.packs.finding import is_hon

from .buffers import path_of
from .capabilities import Capabilities, Feature

_PATTERNS = {
    "**/*.[hH][oO][nN]": None,
    "**/*.[hH][oO][nN].[tT][xX][tT]": None,
    # When a folder is moved or deleted, an editor may report it and none of its files.
    "**/*": types.WatchKind.Create | types.WatchKind.Delete,
}


def registration(capabilities: Capabilities, search: Sequence[Path]) -> types.RegistrationParams:
    """Asks to watch the workspace, and the folders of `--packs`, which may lie outside it."""
    watchers = [types.FileSystemWatcher(pattern, kind) for pattern, kind in _PATTERNS.items()]
    if capabilities.has(Feature.RELATIVE_PATTERNS):
        watchers += [
            types.FileSystemWatcher(types.RelativePattern(folder.as_uri(), pattern), kind)
            for folder in search
            for pattern, kind in _PATTERNS.items()
        ]
    options = types.DidChangeWatchedFilesRegistrationOptions(watchers)
    method = types.WORKSPACE_DID_CHANGE_WATCHED_FILES
    return types.RegistrationParams([types.Registration("hon-files", method, options)])


def may_matter(change: types.FileEvent) -> bool:
    """Whether it is a .hon file or a folder. Whatever has been deleted may have been a folder."""
    path = path_of(change.uri)
    # `Path.is_file` can raise.
    return is_hon(path.name) or not (".git" in path.parts or os.path.isfile(path))  # noqa: PTH113
