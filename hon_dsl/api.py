"""The compiler as other programs see it. It hands out plain records, and none of its workings."""

import os
from collections.abc import Iterable, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from . import diagnostics
from .build import Build
from .compilation import BuildError as BuildError
from .compilation import Declaration as Declaration
from .diagnostics.render import as_text

if TYPE_CHECKING:
    from . import examples
    from .runtime import Rulebook

_Path = str | os.PathLike[str]


@dataclass(frozen=True, kw_only=True)
class Diagnostic:
    """A mistake, with the fields of `hon check --format json`. It prints as `hon check` does."""

    code: str
    severity: Literal["error", "warning"]
    message: str
    file: str
    line: int
    column: int
    help: str
    witness: Mapping[str, int | bool | str] = field(hash=False)
    _text: str = field(repr=False)

    def __str__(self) -> str:
        return self._text


@dataclass(frozen=True, kw_only=True)
class Outcome:
    """How one example went. Its place is that of the line that failed, if one did."""

    name: str
    pack: str
    file: str
    line: int
    passed: bool
    expected: str = ""
    happened: str = ""


def check(*paths: _Path, search: Iterable[_Path] = ()) -> "Project":
    """Reads and checks packs, or with no path the bundled ones.

    `search` has more folders in which to look for required packs.
    """
    folders = [search] if isinstance(search, str | os.PathLike) else search
    return Project(Build.of(*map(Path, paths), search=map(Path, folders)))


class Project:
    """Some packs, checked. Made by `check`."""

    def __init__(self, compilation: Build) -> None:
        self._compilation = compilation

    @cached_property
    def diagnostics(self) -> list[Diagnostic]:
        """The errors and warnings, sorted by file and place."""
        return list(map(_diagnostic, self._compilation.diagnostics))

    @property
    def has_errors(self) -> bool:
        return self._compilation.has_errors

    def declarations(self) -> list[Declaration]:
        """Lists everything that the given packs declare."""
        return self._compilation.declarations()

    def test(self) -> list[Outcome]:
        """Runs the examples in the given files and folders."""
        return list(map(_outcome, self._compilation.test()))

    def rulebook(self) -> AbstractContextManager["Rulebook"]:
        """The generated rules, imported from memory until the block ends."""
        return self._compilation.rulebook()

    def build(
        self, out: _Path = ".", *, settings: _Path | None = None, force: bool = False
    ) -> Path | None:
        """Writes `generated/` and `site/` in that folder. `settings` is a `hon-site.toml`.

        An edited file stops it, unless it is forced. If it replaced any file that may have been
        edited, it returns the folder in which it kept their copies.
        """
        chosen = self._compilation.read_settings(Path(settings) if settings else None)
        return self._compilation.build(Path(out), chosen, force=force)


def _diagnostic(found: diagnostics.Diagnostic) -> Diagnostic:
    return Diagnostic(
        code=found.code.word,
        severity=found.code.severity,
        message=found.message,
        file=found.span.source.path,
        line=found.span.line,
        column=found.span.column,
        help=found.help,
        witness=dict(found.witness),
        _text=as_text(found),
    )


def _outcome(found: "examples.Outcome") -> Outcome:
    failure = found.failure
    span = failure.span if failure else found.example.node.span
    return Outcome(
        name=found.example.name,
        pack=found.example.pack.name,
        file=span.source.path,
        line=span.line,
        passed=failure is None,
        expected=failure.expected if failure else "",
        happened=failure.happened if failure else "",
    )
