"""A scenario while a form changes it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple, TypeVar

from hon_dsl.diagnostics import Diagnostic, Edit
from hon_dsl.diagnostics.fixes import edited
from hon_dsl.editor import rename
from hon_dsl.editor.checking import Analysis, Checker, Texts
from hon_dsl.editor.cursor import Cursor
from hon_dsl.editor.mentions import mention_at
from hon_dsl.editor.rename import RefusedError
from hon_dsl.syntax import ast

from . import lines

N = TypeVar("N", bound=ast.Node)

# The usual order of a scenario's lines. A blank line goes between these groups.
_GROUPS: tuple[tuple[type, ...], ...] = (
    (ast.Note, ast.Sides, ast.Team, ast.Turns, ast.Part, ast.Initiative, ast.SideDeck, ast.Uses),
    (ast.Map,),
    (ast.Army,),
    (ast.State,),
    (ast.Setup,),
    (ast.Timed,),
    (ast.Fact, ast.Assume, ast.Report),
    (ast.Ends,),
    (ast.Victory,),
)
_RANKS = {sort: rank for rank, sort in enumerate(it for group in _GROUPS for it in group)}
_NEED_LINES = ast.Map | ast.Setup | ast.Timed


class ScenarioPlace(NamedTuple):
    """A scenario's file, and its number among the scenarios there. An edit changes neither."""

    path: Path
    number: int


def scenarios_of(analysis: Analysis) -> dict[ScenarioPlace, ast.Definition]:
    return {
        ScenarioPlace(path, number): node
        for path in sorted(analysis.own, key=lambda it: (len(it.parts), it))
        for number, node in enumerate(_scenarios_in(analysis.files[path].file))
    }


def _scenarios_in(file: ast.File) -> Iterator[ast.Definition]:
    definitions = ast.only(ast.Definition, file.declarations)
    return (ast.as_parsed(each) for each in definitions if each.keyword.text == "scenario")


class _Addresses:
    """Names each node by its sort, and its number among its parent's nodes of that sort.

    So an address outlasts an edit to any line of another sort.
    """

    def __init__(self, root: ast.Node) -> None:
        self.of: dict[ast.Node, str] = {root: ""}
        self.parents: dict[ast.Node, ast.Node] = {}
        for parent in root.walk():
            seen: Counter[str] = Counter()
            for child in parent.children():
                sort = child.keyword.text if isinstance(child, ast.Note) else type(child).__name__
                self.of[child] = f"{self.of[parent]}/{sort}.{seen[sort]}"
                self.parents[child] = parent
                seen[sort] += 1
        self.nodes = {address: node for node, address in self.of.items()}


_addresses = lru_cache(maxsize=2)(_Addresses)


def address_in(scenario: ast.Definition, node: ast.Node) -> str:
    return _addresses(scenario).of[node]


class Draft:
    """The texts of a pack. Each edit makes a new tree, so the nodes from before it are stale."""

    def __init__(self, checker: Checker, texts: Texts, place: ScenarioPlace) -> None:
        self.checker, self.texts, self.place = checker, dict(texts), place
        self.remarks: list[str] = []
        """What an edit has done that its author may not expect."""

    @property
    def analysis(self) -> Analysis:
        return self.checker.current(self.place.path, self.texts)

    @property
    def scenario(self) -> ast.Definition:
        if found := scenarios_of(self.analysis).get(self.place):
            return found
        raise RefusedError("The scenario's first line cannot be read.")

    @property
    def cursor(self) -> Cursor:
        root = self.analysis.files[self.place.path]
        found = ast.only(ast.Definition, root.file.declarations)
        checked = next(each for each in found if each.span == self.scenario.span)
        return Cursor(root.model, root.pack, (root.file, checked))

    def own(self, sort: type[N]) -> list[N]:
        return ast.only(sort, self.scenario.body)

    @property
    def sides(self) -> list[str]:
        return [each.text for line in self.own(ast.Sides) for each in line.names]

    def taken_words(self) -> set[str]:
        cursor = self.cursor
        words = (each.word for each in (*cursor.values(), *cursor.vocabulary()))
        return {"draw", *(each.partition(".")[0] for each in words)}

    def address(self, node: ast.Node) -> str:
        return address_in(self.scenario, node)

    def find(self, address: str) -> ast.Node:
        if found := _addresses(self.scenario).nodes.get(address):
            return found
        raise RefusedError("That line is no longer there.")

    def again(self, address: str, sort: type[N]) -> N:
        found = self.find(address)
        assert isinstance(found, sort)
        return found

    def parent(self, node: ast.Node) -> ast.Node:
        return _addresses(self.scenario).parents[node]

    def apply(self, edits: Iterable[Edit]) -> None:
        by_file: dict[Path, list[Edit]] = {}
        for edit in edits:
            by_file.setdefault(Path(edit.span.source.path), []).append(edit)
        self.texts |= {at: edited(it[0].span.source.text, it) for at, it in by_file.items()}

    def replace(self, node: ast.Node, text: str) -> None:
        self.apply(lines.replaced(node.span, text))

    def add(self, sort: type[ast.Node], text: str) -> None:
        """Adds a line to the scenario, where lines of its sort usually stand."""
        earlier = [
            it for it in self.scenario.body if _RANKS.get(type(it), len(_RANKS)) <= _RANKS[sort]
        ]
        earlier = [it for it in earlier if not (isinstance(it, ast.Note) and it.moment)]
        if not earlier:
            self.apply(lines.inserted_in(self.scenario, text, first=True))
            return
        last = max(earlier, key=lambda it: (_RANKS[type(it)], it.span.start))
        is_alike = any(sort in group and type(last) in group for group in _GROUPS)
        apart = not is_alike or sort in (ast.Army, ast.Timed)
        self.apply(lines.inserted_after(last, text, apart=apart))

    def add_under(self, parent: ast.Node, sort: type[ast.Node], text: str) -> None:
        """Adds a line to a block, after any others of its sort."""
        alike = [it for it in ast.only(sort, parent.children()) if lines.starts_a_line(it)]
        if alike and not isinstance(parent, ast.Clause):
            self.apply(lines.inserted_after(alike[-1], text))
        else:
            self.apply(lines.inserted_in(parent, text, first=sort is ast.Row))

    def remove(self, line: ast.Node) -> None:
        """Removes a line, or its whole block if that cannot be left empty."""
        parent = self.parent(line)
        if isinstance(parent, _NEED_LINES) and len(parent.body) == 1:
            self.remove(parent)
        else:
            self.apply(lines.removed(line, parent))

    def rename(self, name: ast.Word | ast.String, new: str) -> None:
        """Changes a declared name wherever it is used."""
        if new == name.text:
            return
        root = self.analysis.files[Path(name.span.source.path)]
        mention = rename.check_renamable(self.analysis, mention_at(root, name.span.start))
        self.apply(rename.rename(self.checker, self.place.path, self.texts, mention, new))

    def errors(self) -> list[Diagnostic]:
        """The errors that stop the pack from compiling, which do not include a failed proof."""
        return [each for each in self.analysis.model.diagnostics if each.is_error]
