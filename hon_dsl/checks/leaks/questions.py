"""The questions that working out an expression asks, and what decides that they are asked."""

from collections.abc import Iterable
from typing import NamedTuple, assert_never

from hon_dsl.model import secrets
from hon_dsl.model.node_queries import operands
from hon_dsl.model.symbols import Fact
from hon_dsl.syntax import ast

from .expressions import ExpressionAnalysis
from .taint import CLEAN, Read, Taint, join
from .terms import YES, Equalities, Group, conjoin, equal_to

EVERYONE: Group = frozenset([YES])
"""The sides that see a public change."""

_MOST_ASKED = 64
_MOST_REPORTS = 32


class Offer(NamedTuple):
    """An action or a question, with the side that it is for and all that it depends on."""

    node: ast.Node
    side: Group
    """This is empty if the offer is for all the players."""
    taint: Taint
    is_first: bool = False
    """Whether it comes before any change that its side can see."""
    is_an_action: bool = False

    @property
    def leaks(self) -> list[Read]:
        return [each for each in self.taint.reads if not each.is_known_to(self.side)]


class Path(NamedTuple):
    """What is known at a step: the taint of the tests that lead to it, and their equalities."""

    taint: Taint = CLEAN
    equalities: Equalities = ()
    answered: tuple[Fact, ...] = ()
    """The reported facts that have been asked for on this path, and so are not asked for again."""

    def assuming(self, test: Taint) -> "Path":
        return Path(join([self.taint, test]), conjoin(self.equalities, test.if_yes), self.answered)

    def after_branches(self, one: "Path", other: "Path") -> "Path":
        return self._replace(answered=tuple(it for it in one.answered if it in other.answered))


class Reports(NamedTuple):
    """What the players are asked when a fact is needed."""

    possible: tuple[Fact, ...] = ()
    certain: tuple[Fact, ...] = ()
    leaking: tuple[Offer, ...] = ()


def _merged(known: tuple[Fact, ...], more: Iterable[Fact]) -> tuple[Fact, ...]:
    return tuple(dict.fromkeys((*known, *more)))[:_MOST_REPORTS]


class QuestionAnalysis(ExpressionAnalysis):
    def __post_init__(self) -> None:
        super().__post_init__()
        self.questions: list[Offer] = []
        self.observers: Group = frozenset()
        """The sides that have seen some change so far."""
        self._shown: dict[object, Group] = {}
        """The reads and parameters that have led to a change, with the sides that saw it."""
        self._reported: tuple[Fact, ...] = ()

    def declassify(self, path: Path, used: Taint, observers: Group) -> None:
        """A step reveals whatever led to it, on purpose, to those who see what it changes."""
        observers = equal_to(observers, path.equalities)
        self.summaries.spend(len(self.observers) // 10)
        self.observers |= observers
        for taint in (path.taint, used):
            for key in (*taint.parameters, *((it.secret, it.node, it.place) for it in taint.reads)):
                self._shown[key] = self._shown.get(key, frozenset()) | observers

    def ask(self, question: Offer, path: Path) -> None:
        self.summaries.spend(5)
        reached = path.taint if question.is_first else CLEAN
        taint = join([question.taint, reached]).assuming(path.equalities)
        side = equal_to(question.side, path.equalities)

        def is_unseen(key: object) -> bool:
            return self._shown.get(key, frozenset()).isdisjoint(side | EVERYONE)

        reads = (it for it in taint.reads if is_unseen((it.secret, it.node, it.place)))
        taint = Taint(
            tuple(each for each in reads if not each.is_known_to(side)),
            frozenset(filter(is_unseen, taint.parameters)),
        )
        is_first = question.is_first and self.observers.isdisjoint(side | EVERYONE)
        asked = Offer(question.node, side, taint, is_first)
        # Harmless questions must not crowd out one that leaks.
        room = _MOST_ASKED * (2 if taint.reads else bool(is_first or taint.parameters))
        if len(self.questions) < room and asked not in self.questions:
            self.questions.append(asked)

    def reports(self, fact: Fact, formula: ast.Expr, ending: bool | None) -> Reports:
        read = self.asked_in if fact.is_query else self.asked_for_all
        certain = read(formula, Path(), ending).answered
        leaking = tuple(each for each in self.questions if each.taint.reads)
        return Reports(self._reported, certain, leaking)

    def asked_in_all(self, nodes: Iterable[ast.Node], path: Path) -> Path:
        for node in nodes:
            if isinstance(node, ast.Expr):
                path = self.asked_in(node, path)
            else:
                path = self.asked_in_all(node.children(), path)
        return path

    def asked_in(self, expr: ast.Expr, path: Path, ending: bool | None = None) -> Path:
        """`ending` is the outcome that ends the game or its part, which every side then sees."""
        match expr:
            case ast.Word() | ast.Field():
                return self._word_asked(expr, path, ending)
            case ast.Agrees():
                path = self.asked_in(expr.side, path)
                side = self.of(expr.side)
                self.ask(Offer(expr, side.sides, side, is_first=True), path)
                return path
            case ast.Not():
                return self.asked_in(expr.operand, path, None if ending is None else not ending)
            case ast.Binary(operator=ast.Keyword(text="and" | "or")):
                return self._short_circuit(expr, path, ending)
            case ast.IfElse():
                path, test = self.asked_in(expr.condition, path), self.of(expr.condition)
                then = self.asked_in(expr.then, path.assuming(test), ending)
                otherwise = self.asked_in(expr.otherwise, path.assuming(test.negated()), ending)
                return path.after_branches(then, otherwise)
            case ast.Comprehension():
                inner = path = self.asked_in(expr.loops[0].source, path)
                for loop in expr.loops:
                    if loop is not expr.loops[0]:
                        inner = self.asked_in(loop.source, inner)
                    inner = self.iteration_of(loop, inner)
                self.asked_in(expr.element, inner)
                return path
            case ast.Routes():
                return self.asked_in(expr.limit, self.asked_in(expr.start, path))
            case ast.Call() | ast.Binary() | ast.Membership() | ast.IsKind() | ast.Can():
                return self.asked_in_all(expr.children(), path)
            case _ if isinstance(expr, secrets.Transparent):
                return self.asked_in_all(expr.children(), path)
            case _:
                assert_never(expr)

    def asked_for_all(self, expr: ast.Node, path: Path, ending: bool | None) -> Path:
        """A formula on facts alone is given every fact that it reads, whether needed or not."""
        pending = [(expr, ending)]
        while pending:
            node, ending = pending.pop()
            if isinstance(node, ast.Word | ast.Field):
                path = self._word_asked(node, path, ending)
            elif isinstance(node, ast.Not):
                pending.append((node.operand, None if ending is None else not ending))
            else:
                operator = node.operator.text if isinstance(node, ast.Binary) else ""
                decides = (operator, ending) in (("or", True), ("and", False))
                pending += ((it, ending if decides else None) for it in node.children()[::-1])
        return path

    def iteration_of(self, loop: ast.Loop | ast.ForEach, path: Path) -> Path:
        if loop.condition and self.model.asks(loop.condition):
            self.asked_in(loop.condition, path.assuming(self.one_of(loop.name, loop.source, None)))
        return path.assuming(self.one_of(loop.name, loop.source, loop.condition))

    def _short_circuit(self, expr: ast.Binary, path: Path, ending: bool | None) -> Path:
        """Each operand of an `and` or an `or` is reached unless one before it gives `stop`."""
        tests, stop = list(operands(expr, expr.operator.text)), expr.operator.text == "or"
        inner = path
        for each in tests:
            decides = ending is stop or each is tests[-1]
            inner = self.asked_in(each, inner, ending if decides else None)
            if each is tests[0]:
                path = inner
            if ending is not stop:
                test = self.of(each)
                inner = inner.assuming(test.negated() if stop else test)
        return path

    def _word_asked(self, expr: ast.Word | ast.Field, path: Path, ending: bool | None) -> Path:
        word = expr.name if isinstance(expr, ast.Field) else expr
        fact = self.model.meanings.get(word)
        if not (isinstance(fact, Fact) and fact.asks):
            return self.asked_in(expr.owner, path) if isinstance(expr, ast.Field) else path
        reports = self.summaries.reports_of(fact, ending)
        for each in reports.leaking:
            if self.model.meanings[each.node] not in path.answered:
                is_placed = all(it.place for it in each.taint.reads)
                taint = each.taint if is_placed else self._read_at(expr, each.taint)
                self.ask(each._replace(taint=taint, is_first=False), path)
        fresh = [each for each in reports.possible if each not in path.answered]
        # With no secret on the way, one question stands for all of them.
        for reported in fresh if path.taint.reads else fresh[:1]:
            assert isinstance(reported.node, ast.Fact)
            self.ask(Offer(reported.node.name, frozenset(), CLEAN, is_first=True), path)
        self._reported = _merged(self._reported, fresh)
        return path._replace(answered=_merged(path.answered, reports.certain))
