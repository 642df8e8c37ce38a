"""The texts that a piece's `name`, `group` or `bought_as` is compared with."""

from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

from hon_dsl.model import Model, builtins
from hon_dsl.model.cycles import onward_from
from hon_dsl.model.symbols import Attribute, Constant, Definition, Local, Member, Routine
from hon_dsl.model.types import TEXT, ListOf, Type, bare
from hon_dsl.runtime.names import loosely
from hon_dsl.syntax import ast

from .play.budget import Budget
from .queries import find_all

LABELS = [each for each in builtins.ATTRIBUTES if each.type is TEXT]


class Comparison(NamedTuple):
    text: ast.String
    attribute: Attribute
    owners: frozenset[Type]
    """The kinds of the pieces whose attribute it is."""


def is_a_slip(written: str, known: str) -> bool:
    """Whether a text misspells another. A number, short word or first letter is no slip."""
    if loosely(written) == loosely(known):
        return True
    ones, others = (each.casefold().split() for each in (written, known))
    differing = [pair for pair in zip(ones, others, strict=False) if pair[0] != pair[1]]
    if len(ones) != len(others) or len(differing) != 1:
        return False
    one, other = differing[0]
    is_a_word = (one + other).isalpha() and one[0] == other[0] and 4 <= len(other) <= 40
    return is_a_word and SequenceMatcher(None, one[:40], other).ratio() >= 0.75


def calls_in(root: ast.Node) -> list[ast.Call | ast.Reference | ast.AbilityRef]:
    return find_all(root, ast.Call, ast.Reference, ast.AbilityRef)


class TextFlow:
    """Follows texts through constants, `let`, lists and parameters, in packs with no errors."""

    def __init__(self, model: Model, roots: Iterable[ast.Node], budget: Budget) -> None:
        self._model = model
        self._budget = budget
        self._compared: list[tuple[object, object]] = []
        feeds = [each for root in roots for each in self._read(root)]
        self._sources = onward_from(feeds)

    def _is_text(self, expr: ast.Expr) -> bool:
        type_ = self._model.types.get(expr)
        element = type_.element if isinstance(type_, ListOf) else type_
        return element is not None and bare(element) is TEXT

    def _read(self, root: ast.Node) -> Iterator[tuple[object, object]]:
        """Notes the comparisons, and yields each name with what gives it its value."""
        meanings = self._model.meanings
        for test in find_all(root, ast.Binary):
            if test.operator.text in ("==", "!=") and self._is_text(test.left):
                self._compared.append((test.left, test.right))
        tests = (it for it in find_all(root, ast.Membership) if self._is_text(it.item))
        self._compared += ((it.item, it.collection) for it in tests)
        for hook in find_all(root, ast.Hook):
            parameters = meanings[hook.subject].parameters
            for pattern, parameter in zip(hook.patterns, parameters, strict=False):
                if pattern in meanings:
                    yield meanings[pattern], parameter
                elif self._is_text(pattern.value):
                    self._compared.append((parameter, pattern.value))
        lets = (it for it in find_all(root, ast.Let) if self._is_text(it.value))
        yield from ((meanings[it.name], it.value) for it in lets)
        for call in calls_in(root):
            if isinstance(callee := meanings.get(call.name), Routine | Definition) and callee.pack:
                given = zip(callee.parameters, call.arguments, strict=False)
                yield from (each for each in given if self._is_text(each[1]))

    def origins(self, start: object) -> list[object]:
        """The quoted texts, attributes and other expressions that a value can come from."""
        pending, seen, found = [start], {start}, []
        for each in pending:
            if (onward := self._onward(each)) is None:
                found.append(each)
            self._budget.spend(1 + len(onward or ()))
            pending += (it for it in onward or () if it not in seen)
            seen.update(onward or ())
        return found

    def _onward(self, source: object) -> list[object] | None:
        if isinstance(source, ast.ListLiteral):
            return list(source.items)
        if isinstance(source, ast.IfElse):
            return [source.then, source.otherwise]
        if isinstance(source, ast.Comprehension):
            return [source.element]
        if isinstance(source, Constant) and isinstance(source.node, ast.Let):
            return [source.node.value]
        meaning = self._model.meanings.get(source) if isinstance(source, ast.Word) else None
        is_name = isinstance(meaning, Constant | Local | Member)
        return [meaning] if is_name else self._sources.get(source)

    def comparisons(self) -> Iterator[Comparison]:
        for pair in self._compared:
            ones, others = map(self.origins, pair)
            for fields, texts in ((ones, others), (others, ones)):
                attributes = {self.label_in(each) for each in fields}
                if len(attributes) == 1 and (attribute := attributes.pop()):
                    pieces = (it.owner for it in fields if isinstance(it, ast.Field))
                    owners = frozenset(self._model.types[it] for it in pieces)
                    quoted = (it for it in texts if isinstance(it, ast.String))
                    yield from (Comparison(it, attribute, owners) for it in quoted)

    def label_in(self, source: object) -> Attribute | None:
        meaning = self._model.meanings[source.name] if isinstance(source, ast.Field) else None
        return meaning if meaning in LABELS else None
