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
_MOST_FACES = 20
_MOST_COMBINED = 8
_CUTS = {"<": (-1,), ">=": (-1,), "<=": (0,), ">": (0,), "==": (-1, 0), "!=": (-1, 0)}
_MIRRORED = {"<": ">", ">": "<", "<=": ">=", ">=": "<="}


class Figures:
    """A *cut* is where a comparison divides the numbers: `<= 3` and `>= 4` both cut after 3."""

    def __init__(self, model: Model, holder: ast.Node, code: ast.Node) -> None:
        self._model, self._holder, self._code = model, holder, code
        self._amounts: set[int] = set()
        self._cuts: set[int] = set()
        self._mentioned: set[int] = set()
        self.own = set(self._read(code))
        """The figures that stand in the line itself, or in the constants that it names."""

    def explain(self, figure: int, cut: int | None, *, is_a_turn: bool) -> bool:
        """Whether the code accounts for a figure, which the text may give as a limit."""
        # Working out what is derived also adds the figures of all that the line names.
        if figure <= 1 or figure in self._derived or figure in self._amounts:
            return True
        if is_a_turn and figure in self._turns():
            return True
        if cut is not None:
            return cut in self._cuts
        # Three cuts or more make a table, any of whose rows may be spelt out.
        is_in_a_table = len(self._cuts) > 2 and min(self._cuts) < figure <= max(self._cuts)
        return figure in self._mentioned or is_in_a_table

    def _turns(self) -> set[int]:
        scenario = self._model.meanings.get(getattr(self._holder, "name", self._holder))
        turns = scenario.turns if isinstance(scenario, Definition) else []
        return {*turns, sum(turns), *range(len(turns) + 1)}

    @cached_property
    def tests_the_turn(self) -> bool:
        return builtins.VALUES["turn"] in map(self._model.meanings.get, _code_in(self._code))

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
        if len(own := self.own - {0, 1}) <= _MOST_COMBINED:
            pairs = (it for it in combinations(own, 2) if not self._amounts.isdisjoint(it))
            found |= {it for a, b in pairs for it in (a + b, abs(a - b), a * b)}
        return found

    def _read(self, root: ast.Node) -> Iterator[int]:
        limits: set[ast.Node] = set()
        for node in _code_in(root):
            if isinstance(node, ast.Binary) and (sign := node.operator.text) in _CUTS:
                for side, said in ((node.right, sign), (node.left, _MIRRORED.get(sign, sign))):
                    limits.update(side.walk() if self._values(side) else [side])
                    self._cut(self._values(side), said)
            elif isinstance(node, ast.Between):
                limits.update((node.low, node.high))
                self._cut(self._values(node.low), ">=")
                self._cut(self._values(node.high), "<=")
            elif isinstance(node, ast.Roll | ast.Bounds):
                # The ends of a die or of a fact's range may be mentioned, but are no threshold.
                limits.update([node.faces] if isinstance(node, ast.Roll) else node.children())
            if isinstance(node, ast.Roll) and (node.purpose or node not in limits):
                # Any face may matter to a roll that is modified, or looked up in a table.
                self._amounts |= set(range(min(node.faces.value, _MOST_FACES) + 1))
            values = [abs(each) for each in self._values(node)]
            (self._mentioned if node in limits else self._amounts).update(values)
            yield from values

    def _cut(self, values: list[int], sign: str) -> None:
        cuts = {abs(it) + offset for it in values for offset in _CUTS[sign]}
        self._cuts |= cuts
        # "Turns 1 to 3" may describe `turn < 4`, but nothing near 10 describes `== 10`.
        self._mentioned |= {it + d for it in cuts for d in (0, 1) if sign in _MIRRORED}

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
