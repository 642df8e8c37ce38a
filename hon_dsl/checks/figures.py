"""The figures that a line's code has, or that a sentence about it could fairly give."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import combinations

from hon_dsl.model import Model, builtins
from hon_dsl.model.symbols import Constant, Definition, Member, Pack, Symbol
from hon_dsl.syntax import ast

from .memo import memoized

_DIGIT = re.compile(r"\d")
_MOST_FOLLOWED = 200
_MOST_COMBINED = 8
_CUTS = {"<": (-1,), ">=": (-1,), "<=": (0,), ">": (0,), "==": (-1, 0), "!=": (-1, 0)}
_MIRRORED = {"<": ">", ">": "<", "<=": ">=", ">=": "<="}


class Figures:
    """A *cut* is where a comparison divides the numbers: `<= 3` and `>= 4` both cut after 3."""

    def __init__(self, model: Model, holder: ast.Node, code: ast.Node) -> None:
        self._model, self._holder, self._code = model, holder, code
        self._amounts: set[int] = set()
        self._cuts: set[int] = set()
        self.own = set(self._read(code))
        """The figures that stand in the line itself, or in the constants that it names."""

    def explain(self, figure: int, cut: int | None) -> bool:
        """Whether the code accounts for a figure, which the text may give as a limit."""
        # Working out what is derived also adds the figures of all that the line names.
        return figure <= 1 or figure in self._derived or self._has(figure, cut)

    @cached_property
    def tests_the_turn(self) -> bool:
        return builtins.VALUES["turn"] in map(self._model.meanings.get, _code_in(self._code))

    def _has(self, figure: int, cut: int | None) -> bool:
        cuts = {figure, figure - 1} if cut is None else {cut}
        return figure in self._amounts or not cuts.isdisjoint(self._cuts)

    @cached_property
    def _derived(self) -> set[int]:
        """Reads what the line names too, and returns the figures that it only implies."""
        nodes = [self._code]
        seen: set[object] = set()
        for node in nodes:
            named = list(map(self._model.meanings.get, _code_in(node)))
            # A word of another definition may stand for any figure of that definition.
            owners = (getattr(each, "owner", None) for each in named)
            named += (
                it for it in owners if isinstance(it, Definition) and it.node is not self._holder
            )
            for each in named:
                if isinstance(each, Symbol | Definition) and each.node and each not in seen:
                    seen.add(each)
                    if len(nodes) < _MOST_FOLLOWED:
                        nodes.append(each.node)
                        list(self._read(each.node))
        # A parameter could be anything, so a text may give any small value as an example.
        is_open = any(isinstance(it, Member) and it.role == "parameter" for it in seen)
        found = set(range(13) if is_open else ())
        # Three `create` lines make 3 pieces, and a list of four cards has 4.
        lines = list(_code_in(self._code))
        found |= set(Counter(type(it) for it in lines if isinstance(it, ast.Effect)).values())
        kinds = (it.kind.text for it in lines if isinstance(it, ast.Piece) and it.kind)
        found |= set(Counter(kinds).values())
        found |= {len(it) for each in lines for it in vars(each).values() if _is_items(it)}
        # Two amounts may be given as their total. With a 1, every slip by one would pass.
        if len(amounts := self.own - {0, 1}) <= _MOST_COMBINED:
            found |= {it for a, b in combinations(amounts, 2) for it in (a + b, abs(a - b), a * b)}
        if isinstance(self._code, ast.EndingLine):
            scenario = self._model.meanings.get(getattr(self._holder, "name", self._holder))
            turns = scenario.turns if isinstance(scenario, Definition) else []
            found |= {*turns, sum(turns), *range(len(turns) + 1)}
        return found

    def _read(self, root: ast.Node) -> Iterator[int]:
        compared: set[ast.Node] = set()
        for node in _code_in(root):
            if isinstance(node, ast.Binary) and (sign := node.operator.text) in _CUTS:
                for side, said in ((node.right, sign), (node.left, _MIRRORED.get(sign, sign))):
                    compared.add(side)
                    self._cuts |= {it + d for it in self._values(side) for d in _CUTS[said]}
            elif isinstance(node, ast.Roll):
                self._amounts |= set(range(min(node.faces.value, 20) + 1))
                compared.add(node.faces)
            elif isinstance(node, ast.Between):
                ends = [*self._values(node.low), *self._values(node.high)]
                self._cuts |= {it + d for it in ends for d in (-1, 0)}
            values = [abs(each) for each in self._values(node)]
            self._amounts.update(() if node in compared else values)
            yield from values

    def _values(self, node: ast.Node) -> list[int]:
        meaning = self._model.meanings.get(node)
        if isinstance(node, ast.Negative):
            return self._values(node.operand)
        value = meaning.value if isinstance(meaning, Constant) else getattr(node, "value", None)
        return list(_numbers_in(value))


def names_with_figures(pack: Pack, holder: ast.Node) -> list[str]:
    """The names that a text may use and that hold a digit, such as "Hill 112"."""
    own = (it.text for it in _code_in(holder) if isinstance(it, ast.String))
    return [each for each in (*own, *_names_seen_from(pack)) if _DIGIT.search(each)]


@memoized
def _names_seen_from(pack: Pack) -> list[str]:
    packs = (pack, *pack.sees)
    names = [*(it.name for it in packs), *(it.definition.name for p in packs for it in p.parts)]
    return [each for each in names if _DIGIT.search(each)]


def _code_in(root: ast.Node) -> Iterator[ast.Node]:
    """The nodes of a line, parents first, without its examples and the texts of its notes."""
    pending = [root]
    while pending:
        node = pending.pop()
        if isinstance(node, ast.Note):
            pending += filter(None, [node.moment])
        elif not isinstance(node, ast.Example):
            yield node
            pending += node.children()


def _is_items(value: object) -> bool:
    return type(value) is tuple and all(isinstance(each, ast.Expr) for each in value)


def _numbers_in(value: object) -> Iterator[int]:
    if isinstance(value, tuple):
        yield from (it for each in value for it in _numbers_in(each))
    elif isinstance(value, int | float) and not isinstance(value, bool):
        yield int(value)
