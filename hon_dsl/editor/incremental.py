"""Which files an edit elsewhere cannot have put wrong, so that their slowest checks can wait.

Those checks are of a file's examples, its guards and its victory tables. Beyond the file itself
they rest only on the *interface* of the packs: all that is declared, less the lines named here.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from hon_dsl.checks.silences import has_silences
from hon_dsl.diagnostics import Diagnostic, Source
from hon_dsl.packs import Library
from hon_dsl.syntax import ast

_PRIVATE = (
    ast.Example, ast.Broken, ast.Timed, ast.Setup, ast.Require, ast.Sides, ast.Turns, ast.Part,
    ast.Initiative, ast.Map, ast.Army, ast.Fact, ast.Assume, ast.Ends, ast.Victory,
)  # fmt: skip


@dataclass(frozen=True)
class Settled:
    """The files in which a check with no errors found nothing, and the interface that it saw."""

    interface: tuple[object, ...] = ()
    sources: frozenset[Source] = frozenset()

    def within(self, library: Library) -> frozenset[Source]:
        """A file that has been edited is another `Source`, and so is not among them."""
        is_same = self.sources and self.interface == tuple(_interface(library))
        return self.sources if is_same else frozenset()


def settled_by(library: Library, diagnostics: list[Diagnostic]) -> Settled:
    files = (file for pack in library.packs if not pack.is_cached for file in pack.files)
    # A silence needs its warning to be found again, and a campaign's examples see into scenarios.
    plain = {it.span.source for it in files if not (has_silences(it) or _has_a_campaign(it))}
    faulty = {each.span.source for each in diagnostics}
    return Settled(tuple(_interface(library)), frozenset(plain - faulty))


def _has_a_campaign(file: ast.File) -> bool:
    return any(it.keyword.text == "campaign" for it in ast.only(ast.Definition, file.declarations))


def _interface(library: Library) -> Iterator[object]:
    for pack in library.packs:
        yield pack.name, pack.given, pack.is_cached, [each.name for each in pack.requires]
        for file in () if pack.is_cached else pack.files:
            yield from _shown_by(file.declarations)


def _shown_by(block: ast.Lines) -> Iterator[object]:
    for line in block:
        match line:
            case ast.Definition() | ast.Extension():
                yield _head(line), list(_shown_by(line.body))
            case ast.Event() | ast.Action():
                yield _head(line)
            case ast.Hook() | ast.Note() if line.keyword.text not in ("modify", "alias", "class"):
                pass
            case ast.Hook():
                # A guard is reasoned about through the values that nothing modifies.
                yield _head(line)
            case _ if not isinstance(line, _PRIVATE):
                yield line.span.text


def _head(line: ast.Definition | ast.Extension | ast.Event | ast.Action | ast.Hook) -> str:
    return line.span._replace(end=line.body[0].span.start).text if line.body else line.span.text
