"""The compiler, for the command line and for other programs."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from . import bundled
from .checks import lint
from .diagnostics import Diagnostic, in_order
from .model import Model, analyse
from .model.symbols import Example, Pack
from .packs import Archive, Library, is_header, load, unforeseen
from .syntax import ast

if TYPE_CHECKING:
    from .examples import Mutant, Outcome, Verdict
    from .model.outline import Outline
    from .runtime import Rulebook


class BuildError(Exception):
    """The rules have errors, or the output cannot be written."""


def check(
    *paths: str | os.PathLike[str], search: Iterable[str | os.PathLike[str]] = ()
) -> "Project":
    """Reads and checks packs, or with no path the bundled ones.

    `search` has more folders in which to look for required packs.
    """
    given = [Path(each) for each in paths] or [bundled.RULES]
    return Project(load(given, [Path(each) for each in search]), given)


class Report(NamedTuple):
    """On one pack or loose file of an archive."""

    path: Path
    file_count: int
    diagnostics: list[Diagnostic]


def check_each(paths: Iterable[Path], search: Iterable[Path] = ()) -> tuple[int, Iterator[Report]]:
    """How many packs and loose files there are, and the report on each, checked alone."""
    archive = Archive(list(paths), list(search))

    def reports() -> Iterator[Report]:
        for problem in archive.problems:
            yield Report(Path(problem.span.source.path), 0, [problem])
        for path, files in sorted(archive.files.items()):
            try:
                diagnostics = Project(archive.load(path)).diagnostics
            except Exception as error:
                diagnostics = [unforeseen(path, error)]
            yield Report(path, len(files), diagnostics)

    return len(archive.problems) + len(archive.files), reports()


class Project:
    """Some packs, checked. Made by `check`."""

    def __init__(self, library: Library, paths: Iterable[Path] = ()) -> None:
        self._library = library
        self._model = analyse(library, with_stock_examples=False)
        self._paths = [each.absolute() for each in paths]

    @cached_property
    def diagnostics(self) -> list[Diagnostic]:
        return in_order([*self._model.diagnostics, *lint(self._model)])

    @property
    def has_errors(self) -> bool:
        return any(each.is_error for each in self.diagnostics)

    @property
    def compiles(self) -> bool:
        """Whether there can be a `rulebook`, even if some ending has no result, or two."""
        return not self._model.has_errors

    @property
    def file_count(self) -> int:
        return sum(len(pack.source.files) + pack.source.unreadable_count for pack in self._given)

    @property
    def _given(self) -> list[Pack]:
        return [pack for pack in self._model.packs if pack.given]

    def declarations(self) -> list[dict[str, str]]:
        """The `kind`, `name` and `pack` of all that the given packs declare."""
        found = []
        for pack in self._given:
            own = [part.definition for part in pack.parts if not part.is_extension]
            named = [(each.kind, each.name) for each in own]
            named += [("formation", each.name) for each in pack.formations]
            named += [(type(each.node).__name__.lower(), each.word) for each in pack.vocabulary]
            found += [
                {"kind": kind, "name": name, "pack": pack.name} for kind, name in sorted(named)
            ]
        return found

    def outline(
        self, focus: str | None = None, depth: int = 1, *, vocabulary: bool = False
    ) -> "Outline":
        """What depends on what, as `hon graph` draws it."""
        from .model.outline import outline

        return outline(self._model, focus, depth, vocabulary=vocabulary)

    def test(self) -> Iterator["Outcome"]:
        """Runs the examples in the given files and folders."""
        from .examples import Suite

        self._need_no_errors()
        examples = [*self._examples(self._was_asked_for), *self._odds(self._was_asked_for)]
        return Suite(self._model, examples).outcomes()

    def odds(self, name: str | None = None) -> Iterator["Outcome"]:
        """Works out the `odds` blocks: all, or those of that name or in a rule of that name."""
        from .examples import Suite, odds_called

        if not self.compiles:
            self._need_no_errors()
        tables = self._odds(self._was_asked_for)
        return Suite(self._model, odds_called(name, tables) if name else tables).outcomes()

    def mutate(
        self, sample: int | None = None, seed: int = 0
    ) -> tuple[int, Iterator[tuple["Mutant", "Verdict"]]]:
        """How many changes to the given files will be tried, and how each fares."""
        from random import Random

        from .examples import Mutations

        self._need_no_errors()
        mutations = Mutations(self._library, self._model, self._examples(lambda _: True))
        files = (each for pack in self._given for each in pack.source.files)
        mutants = mutations.mutants(list(filter(self._was_asked_for, files)))
        if sample is not None and sample < len(mutants):
            chance = Random(seed)
            picked = sorted(range(len(mutants)), key=lambda _: chance.random())[:sample]
            mutants = [mutants[index] for index in sorted(picked)]
        return len(mutants), mutations.try_all(mutants)

    def _examples(self, wanted: Callable[[ast.Node], bool]) -> list[Example]:
        return [each for pack in self._given for each in pack.examples if wanted(each.node)]

    def _odds(self, wanted: Callable[[ast.Node], bool]) -> list[Example]:
        return [each for pack in self._given for each in pack.odds if wanted(each.node)]

    def _was_asked_for(self, node: ast.Node) -> bool:
        file = Path(node.span.source.path).absolute()
        wholes = (each.parent if is_header(each.name) else each for each in self._paths)
        return not self._paths or any(map(file.is_relative_to, wholes))

    @contextmanager
    def rulebook(self) -> Iterator["Rulebook"]:
        """The generated rules, imported from memory until the block ends."""
        from .codegen import python_files
        from .examples import imported

        if not self.compiles:
            self._need_no_errors()
        with imported(python_files(self._model)) as package:
            yield package.RULES

    def build(
        self, out: str | os.PathLike[str] = ".", *, settings: str | os.PathLike[str] | None = None
    ) -> None:
        """Writes `generated/` and `site/` in that folder. `settings` is a `hon-site.toml`."""
        from . import output
        from .website import html_files

        with _as_build_errors():
            folders = self._folders(settings)
            html = html_files(folders["site"])
            folders["site"] |= {f"html/{path}": data for path, data in html.items()}
            output.write(Path(out), folders)

    def stale_files(
        self, out: str | os.PathLike[str] = ".", *, settings: str | os.PathLike[str] | None = None
    ) -> list[str]:
        """What `build` would change in that folder, the HTML aside."""
        from . import output

        with _as_build_errors():
            return output.stale(Path(out), self._folders(settings))

    def _folders(self, settings: str | os.PathLike[str] | None) -> dict[str, dict[str, bytes]]:
        from .codegen import python_files
        from .website import read_settings, site_files

        self._need_no_errors()
        whole = analyse(self._library) if self._model.lacks_examples else self._model
        site = site_files(whole, read_settings(Path(settings)) if settings else None)
        python = {path: source.encode() for path, source in python_files(whole).items()}
        return {"generated": python, "site": site}

    def _need_no_errors(self) -> None:
        if first := next((each for each in self.diagnostics if each.is_error), None):
            raise BuildError(
                f"The rules have errors. The first is at {first.span}: {first.message}"
            )


def model_of(project: Project) -> Model:
    """For the parts of hon above this one. The model is no part of the public API."""
    return project._model


@contextmanager
def _as_build_errors() -> Iterator[None]:
    from .output import OutputError
    from .website import SiteError

    try:
        yield
    except (OutputError, SiteError) as error:
        raise BuildError(str(error)) from error
