"""Looks among the bundled packs for a scenario that the author's own lack."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from hon_dsl.runtime.names import guess

from . import common

if TYPE_CHECKING:
    from hon_dsl.compilation import Compilation


def home_of(
    name: str,
    project: "Compilation",
    has: Callable[["Compilation", str], object],
    kinds: tuple[str, ...] = ("scenario",),
) -> "Compilation":
    """The packs that have it. If none has, those with a name like it, for the error to suggest."""
    from hon_dsl.compilation import Compilation

    if has(project, name):
        return project
    if has(bundled := Compilation.of(), name):
        common.say("This is from a bundled pack that yours does not require.")
        return bundled
    for each in (project, bundled):
        if guess(name, (it.name for it in each.model.definitions if it.kind in kinds)):
            return each
    return project
