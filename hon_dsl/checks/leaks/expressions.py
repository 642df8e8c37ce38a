"""The flow of an expression: one method for each node that says something about sides."""

from collections.abc import Sequence
from functools import reduce
from typing import TYPE_CHECKING, assert_never

from hon_dsl.model import builtins, secrets
from hon_dsl.model.graph import Permission
from hon_dsl.model.node_queries import operands, symbol_at
from hon_dsl.model.symbols import (
    Attribute,
    Definition,
    Fact,
    Input,
    Kind,
    Local,
    Member,
    Part,
    Symbol,
    Value,
)
from hon_dsl.model.types import CARD, SIDE, YES_NO, ListOf, Type, as_kind, bare
from hon_dsl.syntax import ast

from .flows import (
    ITEM,
    NOTHING,
    YES,
    Facts,
    Flow,
    Read,
    both,
    cards_seen,
    either,
    having_seen,
    joined,
    mixed,
    substituted,
)
from .starts import first_value, starts_of

if TYPE_CHECKING:
    from .summaries import Summaries

_SAME_SIDE = {each for each in builtins.ATTRIBUTES if each.word in ("side", "tile")}
_ONE_OF = {builtins.VALUES[word] for word in ("first", "last", "item")}
_QUANTIFIERS: dict[object, bool] = {builtins.VALUES["any"]: True, builtins.VALUES["all"]: False}
_EACH = Flow().named(ITEM)
_EACH_SEEN = having_seen(frozenset([ITEM]))

DECK_SIZE = Symbol("the size of a deck")


def opposite(test: Flow) -> Flow:
    return test._replace(if_yes=test.if_no, if_no=test.if_yes)


def all_of(tests: Sequence[Flow]) -> Flow:
    """If one test fails for a public reason, it does not matter what the others read."""
    facts = both((), (group for each in tests for group in each.if_yes))
    if_no = reduce(either, (each.if_no for each in tests)) if tests else ()
    return mixed(each.given(facts) for each in tests)._replace(if_yes=facts, if_no=if_no)


def equality(one: Flow, other: Flow) -> Flow:
    return mixed([one, other])._replace(if_yes=both((), [one.sides | other.sides]))


def membership(item: Flow, collection: Flow) -> Flow:
    known = substituted(collection, {ITEM: item}, keeps_locals=True)
    return mixed([item, known])._replace(if_yes=known.items)


def _has_a_term(type_: Type | None) -> bool:
    """A piece stands for its side. A card has none, but has to be told from other cards."""
    return type_ is not None and (bare(type_) in (SIDE, CARD) or as_kind(bare(type_)) is not None)


class Expressions:
    """Reads the expressions of one clause or routine."""

    def __init__(self, summaries: "Summaries", part: Part | None = None) -> None:
        self.summaries = summaries
        self.model = summaries.model
        self.locals: dict[Local, Flow] = {}
        self.part = part
        bearer = self.model.meanings.get(part.node) if part else None
        self.bearer = self.unknown(bearer) if bearer else NOTHING
        self._items: dict[ast.Expr, Facts] = {}
        self.is_root = False
        """Whether nothing calls it, so that a silence in it is for its own warnings alone."""

    def unknown(self, local: Local) -> Flow:
        """Names a piece or a side of which nothing is known yet."""
        self.locals[local] = NOTHING.named((local,))
        return self.locals[local]

    def parameter(self, local: Local) -> Flow:
        flow = Flow(parameters=frozenset([local]))
        if isinstance(local.type, ListOf):
            return flow.holding((frozenset([ITEM, (local,)]),))
        return flow.named((local,)) if _has_a_term(local.type) else flow

    def take(self, parameters: Sequence[Local]) -> None:
        self.locals |= {each: self.parameter(each) for each in parameters}

    def let(self, name: ast.Node, flow: Flow) -> None:
        local = self.model.meaning(name, Local)
        if local.changeable:
            flow = mixed([flow])
        elif _has_a_term(local.type) and not flow.term:
            flow = flow.named((local,))
        self.locals[local] = flow

    def one_of(self, name: ast.Node, source: ast.Expr | None, test: ast.Expr | None) -> Flow:
        """Whether the thing of that name is in the list, and passes the test."""
        options = self.of(source) if source else NOTHING
        among = membership(self.unknown(self.model.meaning(name, Local)), options)
        return all_of([among, self.of(test)]) if test else among

    def is_nothing(self, expr: ast.Expr) -> bool:
        """No fact can be untrue of `no`, `none` or an empty list."""
        if isinstance(expr, ast.ListLiteral):
            return not expr.items
        is_no = isinstance(expr, ast.Boolean) and not expr.value
        return is_no or self.model.meanings.get(expr) is builtins.VALUES["none"]

    def of(self, expr: ast.Expr) -> Flow:
        flow = self._flow(expr)
        self.summaries.spend(1 + len(flow.reads))
        return self._with_traces(expr, flow) if self.summaries.cards.hidden else flow

    def _with_traces(self, expr: ast.Expr, flow: Flow) -> Flow:
        """Adds which cards must have been seen, for a test to hold or a list to have an item."""
        traces = self.summaries.traces
        symbol = symbol_at(self.model, expr)
        if first_value(self.model, symbol) == ():
            flow = flow._replace(items=both(flow.items, having_seen(traces.cards_behind(symbol))))
        self._items[expr] = flow.items
        for start in starts_of(self.model, expr):
            cards = traces.cards_behind(traces.sign_of(start))
            if start.is_a_list:
                cards |= cards_seen(self._items.get(start.subject, ()))
            changed = opposite(flow) if start.outcome else flow
            changed = changed._replace(if_yes=both(changed.if_yes, having_seen(cards)))
            flow = opposite(changed) if start.outcome else changed
        return flow

    def _flow(self, expr: ast.Expr) -> Flow:
        match expr:
            case ast.Word():
                return self._word(expr, expr, ())
            case ast.Field():
                return self._field(expr)
            case ast.String() if isinstance(card := self.model.meanings.get(expr), Definition):
                return NOTHING.named((card,)) if card.kind == "card" else NOTHING
            case ast.Number() | ast.Boolean() | ast.Every():
                return NOTHING
            case ast.Call() | ast.IsKind() if pile := secrets.pile_counted(self.model, expr):
                return self.size_of(pile)
            case ast.Call():
                return self._word(expr, expr.name, expr.arguments)
            case ast.Binary():
                return self._binary(expr)
            case ast.Not():
                return opposite(self.of(expr.operand))
            case ast.IsKind():
                test = self._is(expr)
                return opposite(test) if expr.negated else test
            case ast.Membership():
                test = membership(self.of(expr.item), self.of(expr.collection))
                return opposite(test) if expr.negated else test
            case ast.IfElse():
                return self._if_else(expr)
            case ast.ListLiteral(items=(_, *_)):
                items = [self.of(each) for each in expr.items]
                shared = frozenset.intersection(*(each.sides for each in items))
                return mixed(items).holding(both((), [shared | {ITEM}]))
            case ast.Comprehension():
                return self._comprehension(expr)
            case ast.Can():
                return self.can(expr.event)
            case _ if isinstance(expr, ast.Agrees | ast.Routes | secrets.Transparent):
                return self.of_all(expr.children())
            case _:
                assert_never(expr)

    def of_all(self, nodes: Sequence[ast.Node]) -> Flow:
        return mixed(self.of(each) for each in nodes if isinstance(each, ast.Expr))

    def size_of(self, pile: ast.Call) -> Flow:
        is_a_deck = self.model.meanings[pile.name] is secrets.DECK
        if not (is_a_deck and self.summaries.decks.removal()):
            return self.of_all(pile.arguments)
        return self._secret(pile, DECK_SIZE, self.of(pile.arguments[0]))

    def can(self, call: ast.Call) -> Flow:
        event = self.model.meanings[call.name]
        summary = self.summaries.flow_of(Permission(event))
        return self.called(summary, event, [self.of(each) for each in call.arguments], call)

    def called(self, summary: Flow, callee: Symbol, given: Sequence[Flow], at: ast.Node) -> Flow:
        if summary is NOTHING:
            return NOTHING
        arguments = dict(zip(getattr(callee, "parameters", ()), given, strict=False))
        inner = substituted(summary, {(k,): v for k, v in arguments.items()}, keeps_locals=False)
        passed = mixed(it for local, it in arguments.items() if local in summary.parameters)
        whole = joined([self._read_at(at, inner), passed])
        return inner._replace(reads=whole.reads, parameters=passed.parameters)

    def _read_at(self, node: ast.Node, flow: Flow) -> Flow:
        return self.summaries.passing(node, flow, is_root=self.is_root) if flow.reads else flow

    def _secret(self, node: ast.Node, symbol: Symbol, holder: Flow, unless: object = None) -> Flow:
        knowers = holder.sides | ({(unless, holder.term)} if unless and holder.term else set())
        return mixed([holder, self._read_at(node, Flow((Read(symbol, node, knowers),)))])

    def _word(self, expr: ast.Expr, word: ast.Word, arguments: Sequence[ast.Expr]) -> Flow:
        symbol = self.model.meanings.get(word)
        if isinstance(symbol, Local):
            return self.locals.get(symbol, NOTHING)
        if isinstance(symbol, Member) and symbol.owner.bearer:
            return self._kept(expr, symbol, self.bearer)
        if symbol in _QUANTIFIERS and isinstance(arguments[0], ast.Comprehension):
            return self._quantified(arguments[0], is_any=_QUANTIFIERS[symbol])
        given = [self.of(each) for each in arguments]
        if isinstance(symbol, Value | Input | Fact):
            flow = self.called(self.summaries.flow_of(symbol), symbol, given, expr)
        elif symbol is secrets.HAND:
            flow = self._secret(expr, secrets.HAND, given[0]).holding(_EACH_SEEN)
        elif symbol is secrets.DISCARDS:
            flow = mixed(given).holding(_EACH_SEEN)
        elif symbol is secrets.DECK:
            flow = self._secret(expr, secrets.DECK, mixed(given))
        elif symbol and secrets.secrecy_of(symbol):
            flow = self._secret(expr, symbol, NOTHING)
        elif symbol is builtins.VALUES["distinct"]:
            return given[0]
        elif symbol in _ONE_OF:
            return mixed(given)._replace(sides=given[0].sides)
        else:
            flow = mixed(given)
        terms = [each.term for each in given]
        is_named = _has_a_term(self.model.types.get(expr, getattr(symbol, "type", None)))
        is_named &= None not in terms and symbol is not builtins.VALUES["none"]
        return flow.named((symbol, *terms)) if is_named else flow

    def _field(self, expr: ast.Field) -> Flow:
        symbol = self.model.meanings.get(expr.name)
        if not isinstance(symbol, Attribute | Member):
            return self._word(expr, expr.name, ())
        holder = self.of(expr.owner)
        if symbol in _SAME_SIDE:
            return holder if symbol.type is SIDE else holder._replace(term=None)
        return self._kept(expr, symbol, holder, self.model.types.get(expr.owner))

    def _kept(self, expr: ast.Expr, symbol: Symbol, holder: Flow, kind: Type | None = None) -> Flow:
        """An attribute of a piece, or the state of something that it bears."""
        if secrecy := self.summaries.secrecy_of(symbol, kind):
            unless = secrecy.unless and self.model.meanings[secrecy.unless]
            flow = self._secret(expr, symbol, holder, unless)
        else:
            flow = mixed([holder])
        if holder.term is None:
            return flow
        if symbol.type is YES_NO:
            return flow._replace(if_yes=(frozenset([(symbol, holder.term), YES]),))
        return flow.named((symbol, holder.term)) if _has_a_term(symbol.type) else flow

    def _binary(self, expr: ast.Binary) -> Flow:
        match operator := expr.operator.text:
            case "and":
                return all_of([self.of(each) for each in operands(expr, operator)])
            case "or":
                return opposite(all_of([opposite(self.of(it)) for it in operands(expr, operator)]))
            case "==":
                return self.same(expr.left, expr.right)
            case "!=":
                return opposite(self.same(expr.left, expr.right))
        left, right = self.of(expr.left), self.of(expr.right)
        if not isinstance(self.model.types.get(expr), ListOf):
            return mixed([left, right])
        items = left.items if operator == "-" else either(left.items, right.items)
        return joined([left, right]).holding(items)

    def same(self, one: ast.Expr, other: ast.Expr) -> Flow:
        if isinstance(other, ast.Boolean):
            return self.of(one) if other.value else opposite(self.of(one))
        flows = self.of(one), self.of(other)
        return equality(*flows) if _has_a_term(self.model.types.get(one)) else mixed(flows)

    def _is(self, expr: ast.IsKind) -> Flow:
        tested = self.model.meanings.get(expr.kind)
        if isinstance(tested, Kind) or not _has_a_term(self.model.types.get(expr.subject)):
            compared = [expr.kind] if isinstance(tested, Local | Member) else []
            return self.of_all([expr.subject, *compared])
        return self.same(expr.subject, expr.kind)

    def _if_else(self, expr: ast.IfElse) -> Flow:
        test = self.of(expr.condition)
        branches = [
            under(self.of(each), facts)
            for each, facts in ((expr.then, test.if_yes), (expr.otherwise, test.if_no))
            if not self.is_nothing(each)
        ]
        if len(branches) == 1:
            branches[0] = branches[0]._replace(if_no=())
        result = reduce(one_or_other, branches) if branches else NOTHING
        whole = joined([mixed([test]), result])
        return result._replace(reads=whole.reads, parameters=whole.parameters, term=None)

    def rounds(self, expr: ast.Comprehension) -> Flow:
        return all_of([self.one_of(it.name, it.source, it.condition) for it in expr.loops])

    def _quantified(self, expr: ast.Comprehension, *, is_any: bool) -> Flow:
        rounds, test = self.rounds(expr), self.of(expr.element)
        found = all_of([rounds, test if is_any else opposite(test)])._replace(if_no=())
        return found if is_any else opposite(found)

    def _comprehension(self, expr: ast.Comprehension) -> Flow:
        rounds, element = self.rounds(expr), self.of(expr.element)
        flow = mixed([rounds, element.given(rounds.if_yes)])
        if element.term in [(self.model.meanings[each.name],) for each in expr.loops]:
            assert element.term
            flow = flow._replace(items=rounds.if_yes)
            flow = substituted(flow, {element.term: _EACH}, keeps_locals=True)
            return flow.holding(flow.items)
        return flow.holding(both(rounds.if_yes, [element.sides | {ITEM}]))


def under(flow: Flow, facts: Facts) -> Flow:
    """A result that is only used where those facts hold."""
    return flow.given(facts)._replace(
        if_yes=both(flow.if_yes, facts),
        if_no=both(flow.if_no, facts),
        items=both(flow.items, facts),
    )


def one_or_other(one: Flow, other: Flow) -> Flow:
    return joined([one, other])._replace(
        sides=one.sides & other.sides,
        if_yes=either(one.if_yes, other.if_yes),
        if_no=either(one.if_no, other.if_no),
        items=either(one.items, other.items),
    )
