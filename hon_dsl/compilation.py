"""Some packs on their way through the compiler. A stage is imported when it is first needed."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Self

from . import bundled
from .checks import lint
from .diagnostics import Diagnostic, in_order
from .model import analyse
from .model.symbols import Example, Pack
from .packs import Library, is_header, load
from .runtime.errors import HonError
from .syntax import ast

if TYPE_CHECKING:
    from .examples import Mutant, Outcome, Verdict
    from .runtime import Rulebook


class BuildError(HonError):
    """The rules have errors, or the output cannot be written."""


class Declaration(NamedTuple):
    kind: str
    """The declaring keyword."""
    name: str
    pack: str


class Compilation:
    _bundled_examples = False

    def __init__(
        self, library: Library, paths: Iterable[Path] = (), *, in_archive: bool = False
    ) -> None:
        self.model = analyse(library, bundled_examples=self._bundled_examples)
        self._library = library
        self._in_archive = in_archive
        self._paths = [each.absolute() for each in paths]

    @classmethod
    def of(cls, *paths: Path, search: Iterable[Path] = ()) -> Self:
        """With no path, of the bundled packs."""
        given = list(paths) or [bundled.RULES]
        return cls(load(given, list(search)), given)

    @cached_property
    def diagnostics(self) -> list[Diagnostic]:
        return in_order([*self.model.diagnostics, *lint(self.model, in_archive=self._in_archive)])

    @property
    def has_errors(self) -> bool:
        return any(each.is_error for each in self.diagnostics)

    @property
    def compiles(self) -> bool:
        """Whether there can be a `rulebook`, even if some ending has no result, or two."""
        return not self.model.has_errors

    @property
    def file_count(self) -> int:
        return sum(len(pack.source.files) + pack.source.unreadable_count for pack in self._given)

    @property
    def _given(self) -> list[Pack]:
        return [pack for pack in self.model.packs if pack.given]

    def declarations(self) -> list[Declaration]:
        found = []
        for pack in self._given:
            own = [part.definition for part in pack.parts if not part.is_extension]
            named = [(each.kind, each.name) for each in own]
            named += [("formation", each.name) for each in pack.formations]
            named += [("deck", each.name) for each in pack.decks]
            named += {("counter", each.name) for each in pack.declared_counters}
            named += [("face", each.name) for each in pack.faces]
            named += [("printed", each.name.text) for each in pack.printed]
            named += dict.fromkeys(("box", each.name.text) for each in pack.source.boxes)
            named += [(type(each.node).__name__.lower(), each.word) for each in pack.vocabulary]
            found += [Declaration(kind, name, pack.name) for kind, name in sorted(named)]
        return found

    def test(self) -> Iterator["Outcome"]:
        """Runs the examples in the given files and folders."""
        from .examples import Suite

        self._need_no_errors()
        return Suite(self.model, self._asked_for([*self._examples, *self._odds])).outcomes()

    def odds(self, name: str | None = None) -> Iterator["Outcome"]:
        """Works out the `odds` blocks: all, or those of that name or in a rule of that name."""
        from .examples import Suite, odds_called

        self._need_code()
        tables = self._asked_for(self._odds)
        return Suite(self.model, odds_called(name, tables) if name else tables).outcomes()

    def mutate(
        self, sample: int | None = None, seed: int = 0
    ) -> tuple[int, Iterator[tuple["Mutant", "Verdict"]]]:
        """How many changes to the given files will be tried, and how each fares."""
        from .examples import Mutations, sampled

        self._need_no_errors()
        mutations = Mutations(self._library, self.model, self._examples)
        files = (each for pack in self._given for each in pack.source.files)
        mutants = sampled(mutations.mutants(list(filter(self._is_asked_for, files))), sample, seed)
        return len(mutants), mutations.try_all(mutants)

    @property
    def _examples(self) -> list[Example]:
        return [each for pack in self._given for each in pack.examples]

    @property
    def _odds(self) -> list[Example]:
        return [each for pack in self._given for each in pack.odds]

    def _asked_for(self, examples: Iterable[Example]) -> list[Example]:
        return [each for each in examples if self._is_asked_for(each.node)]

    def _is_asked_for(self, node: ast.Node) -> bool:
        file = Path(node.span.source.path).absolute()
        wholes = (each.parent if is_header(each.name) else each for each in self._paths)
        return not self._paths or any(map(file.is_relative_to, wholes))

    @contextmanager
    def rulebook(self) -> Iterator["Rulebook"]:
        """The generated rules, imported from memory until the block ends."""
        from .codegen import python_files
        from .examples import imported

        self._need_code()
        with imported(python_files(self.model)) as package:
            yield package.RULES

    def _need_code(self) -> None:
        if not self.compiles:
            self._need_no_errors()

    def _need_no_errors(self) -> None:
        if first := next((each for each in self.diagnostics if each.is_error), None):
            raise BuildError(
                f"The rules have errors. The first is at {first.span}: {first.message}"
            )
