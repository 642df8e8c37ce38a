"""The questions that working out an expression asks, and what decides that they are asked."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple, assert_never

from hon_dsl.model import secrets
from hon_dsl.model.node_queries import (
    operands,
)
from hon_dsl.model.symbols import Fact, Part
from hon_dsl.syntax import ast

from .expressions import Expressions, opposite
from .flows import NOTHING, YES, Facts, Flow, Group, Read, both, equal_to, mixed

if TYPE_CHECKING:
    from .summaries import Summaries

EVERYONE: Group = frozenset([YES])
"""Those who see a public change."""

_MOST_ASKED = 64
_MOST_REPORTS = 32


class Offer(NamedTuple):
    """An action or a question, with the side that it is for and all that it depends on."""

    node: ast.Node
    side: Group
    """Empty if it is for all the players."""
    flow: Flow
    is_first: bool = False
    """Whether it comes before any change that its side can see."""
    is_an_action: bool = False

    @property
    def leaks(self) -> list[Read]:
        return [each for each in self.flow.reads if not each.is_known_to(self.side)]


class Way(NamedTuple):
    """How a step is reached: what decides that it is, and what then holds."""

    flow: Flow = NOTHING
    facts: Facts = ()
    answered: tuple[Fact, ...] = ()
    """The reported facts that have been asked for on the way, and so are not asked for again."""

    def past(self, test: Flow) -> "Way":
        return Way(mixed([self.flow, test]), both(self.facts, test.if_yes), self.answered)

    def after_branches(self, one: "Way", other: "Way") -> "Way":
        return self._replace(answered=tuple(it for it in one.answered if it in other.answered))


class Reports(NamedTuple):
    """What the players are asked when a fact is needed."""

    possible: tuple[Fact, ...] = ()
    certain: tuple[Fact, ...] = ()
    leaking: tuple[Offer, ...] = ()


def _merged(known: tuple[Fact, ...], more: Iterable[Fact]) -> tuple[Fact, ...]:
    return tuple(dict.fromkeys((*known, *more)))[:_MOST_REPORTS]


class Questions(Expressions):
    def __init__(self, summaries: "Summaries", part: Part | None = None) -> None:
        super().__init__(summaries, part)
        self.questions: list[Offer] = []
        self.witnesses: Group = frozenset()
        """The sides that have seen some change so far."""
        self._shown: dict[object, Group] = {}
        """The reads and parameters that have led to a change, with the sides that saw it."""
        self._reported: tuple[Fact, ...] = ()

    def show(self, way: Way, used: Flow, witnesses: Group) -> None:
        """A step reveals whatever led to it, on purpose, to those who see what it changes."""
        witnesses = equal_to(witnesses, way.facts)
        self.summaries.spend(len(self.witnesses) // 10)
        self.witnesses |= witnesses
        for flow in (way.flow, used):
            for key in (*flow.parameters, *((it.secret, it.node, it.place) for it in flow.reads)):
                self._shown[key] = self._shown.get(key, frozenset()) | witnesses

    def ask(self, question: Offer, way: Way) -> None:
        self.summaries.spend(5)
        flow = mixed([question.flow, way.flow if question.is_first else NOTHING]).given(way.facts)
        side = equal_to(question.side, way.facts)

        def is_unseen(key: object) -> bool:
            return self._shown.get(key, frozenset()).isdisjoint(side | EVERYONE)

        reads = (it for it in flow.reads if is_unseen((it.secret, it.node, it.place)))
        flow = Flow(
            tuple(each for each in reads if not each.is_known_to(side)),
            frozenset(filter(is_unseen, flow.parameters)),
        )
        is_first = question.is_first and self.witnesses.isdisjoint(side | EVERYONE)
        asked = Offer(question.node, side, flow, is_first)
        # Harmless questions must not crowd out one that leaks.
        room = _MOST_ASKED * (2 if flow.reads else bool(is_first or flow.parameters))
        if len(self.questions) < room and asked not in self.questions:
            self.questions.append(asked)

    def reports(self, fact: Fact, formula: ast.Expr, ending: bool | None) -> Reports:
        read = self.asked_in if fact.is_query else self.asked_for_all
        certain = read(formula, Way(), ending).answered
        return Reports(self._reported, certain, tuple(it for it in self.questions if it.flow.reads))

    def asked_in_all(self, nodes: Iterable[ast.Node], way: Way) -> Way:
        for node in nodes:
            if isinstance(node, ast.Expr):
                way = self.asked_in(node, way)
            else:
                way = self.asked_in_all(node.children(), way)
        return way

    def asked_in(self, expr: ast.Expr, way: Way, ending: bool | None = None) -> Way:
        """`ending` is the outcome that ends the game or its part, which every side then sees."""
        match expr:
            case ast.Word() | ast.Field():
                return self._word_asked(expr, way, ending)
            case ast.Agrees():
                way = self.asked_in(expr.side, way)
                side = self.of(expr.side)
                self.ask(Offer(expr, side.sides, side, is_first=True), way)
                return way
            case ast.Not():
                return self.asked_in(expr.operand, way, None if ending is None else not ending)
            case ast.Binary(operator=ast.Keyword(text="and" | "or" as operator)):
                return self._in_turn(list(operands(expr, operator)), operator == "or", way, ending)
            case ast.IfElse():
                way, test = self.asked_in(expr.condition, way), self.of(expr.condition)
                then = self.asked_in(expr.then, way.past(test), ending)
                otherwise = self.asked_in(expr.otherwise, way.past(opposite(test)), ending)
                return way.after_branches(then, otherwise)
            case ast.Comprehension():
                inner = way = self.asked_in(expr.loops[0].source, way)
                for loop in expr.loops:
                    if loop is not expr.loops[0]:
                        inner = self.asked_in(loop.source, inner)
                    inner = self.round_of(loop, inner)
                self.asked_in(expr.element, inner)
                return way
            case ast.Routes():
                return self.asked_in(expr.limit, self.asked_in(expr.start, way))
            case ast.Call() | ast.Binary() | ast.Membership() | ast.IsKind() | ast.Can():
                return self.asked_in_all(expr.children(), way)
            case _ if isinstance(expr, secrets.Transparent):
                return self.asked_in_all(expr.children(), way)
            case _:
                assert_never(expr)

    def asked_for_all(self, expr: ast.Node, way: Way, ending: bool | None) -> Way:
        """A formula on facts alone is given every fact that it reads, whether needed or not."""
        pending = [(expr, ending)]
        while pending:
            node, ending = pending.pop()
            if isinstance(node, ast.Word | ast.Field):
                way = self._word_asked(node, way, ending)
            elif isinstance(node, ast.Not):
                pending.append((node.operand, None if ending is None else not ending))
            else:
                operator = node.operator.text if isinstance(node, ast.Binary) else ""
                decides = (operator, ending) in (("or", True), ("and", False))
                pending += ((it, ending if decides else None) for it in node.children()[::-1])
        return way

    def round_of(self, loop: ast.Loop | ast.ForEach, way: Way) -> Way:
        if loop.condition and self.model.asks(loop.condition):
            self.asked_in(loop.condition, way.past(self.one_of(loop.name, loop.source, None)))
        return way.past(self.one_of(loop.name, loop.source, loop.condition))

    def _in_turn(self, tests: list[ast.Expr], stop: bool, way: Way, ending: bool | None) -> Way:
        """Each test is reached unless one before it comes to `stop`."""
        inner = way
        for each in tests:
            decides = ending is stop or each is tests[-1]
            inner = self.asked_in(each, inner, ending if decides else None)
            if each is tests[0]:
                way = inner
            if ending is not stop:
                test = self.of(each)
                inner = inner.past(opposite(test) if stop else test)
        return way

    def _word_asked(self, expr: ast.Word | ast.Field, way: Way, ending: bool | None) -> Way:
        word = expr.name if isinstance(expr, ast.Field) else expr
        fact = self.model.meanings.get(word)
        if not (isinstance(fact, Fact) and fact.asks):
            return self.asked_in(expr.owner, way) if isinstance(expr, ast.Field) else way
        reports = self.summaries.reports_of(fact, ending)
        for each in reports.leaking:
            if self.model.meanings[each.node] not in way.answered:
                is_placed = all(it.place for it in each.flow.reads)
                flow = each.flow if is_placed else self._read_at(expr, each.flow)
                self.ask(each._replace(flow=flow, is_first=False), way)
        fresh = [each for each in reports.possible if each not in way.answered]
        # With no secret on the way, one question stands for all of them.
        for reported in fresh if way.flow.reads else fresh[:1]:
            assert isinstance(reported.node, ast.Fact)
            self.ask(Offer(reported.node.name, frozenset(), NOTHING, is_first=True), way)
        self._reported = _merged(self._reported, fresh)
        return way._replace(answered=_merged(way.answered, reports.certain))
