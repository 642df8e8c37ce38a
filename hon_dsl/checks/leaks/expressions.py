"""Works out the taint of an expression, with a method for each node that speaks of sides."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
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

from .initial_state import InitialTest, constant, failed_by_arguments, initial_tests, initial_value
from .taint import CLEAN, Read, Taint, join, join_by_item
from .terms import ITEM, YES, Equalities, cards_seen, conjoin, disjoin, having_seen

if TYPE_CHECKING:
    from .summaries import Summaries

_SAME_SIDE = {each for each in builtins.ATTRIBUTES if each.word in ("side", "tile")}
_ONE_OF = {builtins.VALUES[word] for word in ("first", "last", "item")}
_QUANTIFIERS: dict[object, bool] = {builtins.VALUES["any"]: True, builtins.VALUES["all"]: False}
_EACH = Taint().with_term(ITEM)
_EACH_SEEN = having_seen(frozenset([ITEM]))

DECK_SIZE = Symbol("the size of a deck")


def all_of(tests: Sequence[Taint]) -> Taint:
    """If one test fails for a public reason, it does not matter what the others read."""
    if_yes = conjoin((), (group for each in tests for group in each.if_yes))
    if_no = reduce(disjoin, (each.if_no for each in tests)) if tests else ()
    return join(each.assuming(if_yes) for each in tests)._replace(if_yes=if_yes, if_no=if_no)


def equality(one: Taint, other: Taint) -> Taint:
    return join([one, other])._replace(if_yes=conjoin((), [one.sides | other.sides]))


def membership(item: Taint, collection: Taint) -> Taint:
    known = collection.substituted({ITEM: item}, keeps_locals=True)
    return join([item, known])._replace(if_yes=known.items)


def _has_a_term(type_: Type | None) -> bool:
    """A piece stands for its side. A card has none, but has to be told from other cards."""
    return type_ is not None and (bare(type_) in (SIDE, CARD) or as_kind(bare(type_)) is not None)


@dataclass(eq=False)
class ExpressionAnalysis:
    """Analyses the expressions of one clause, value or event."""

    summaries: "Summaries"
    part: Part | None = None
    is_root: bool = False
    """Whether nothing calls the clause, so that a silence in it is for its own warnings alone."""

    def __post_init__(self) -> None:
        self.model = self.summaries.model
        self.locals: dict[Local, Taint] = {}
        bearer = self.model.meanings.get(self.part.node) if self.part else None
        self.bearer = self.fresh(bearer) if bearer else CLEAN
        self._items: dict[ast.Expr, Equalities] = {}

    def fresh(self, local: Local) -> Taint:
        """Names a piece or a side of which nothing is known yet."""
        self.locals[local] = CLEAN.with_term((local,))
        return self.locals[local]

    def parameter(self, local: Local) -> Taint:
        taint = Taint(parameters=frozenset([local]))
        if isinstance(local.type, ListOf):
            return taint.with_items((frozenset([ITEM, (local,)]),))
        return taint.with_term((local,)) if _has_a_term(local.type) else taint

    def bind_parameters(self, parameters: Sequence[Local]) -> None:
        self.locals |= {each: self.parameter(each) for each in parameters}

    def let(self, name: ast.Node, taint: Taint) -> None:
        local = self.model.meaning(name, Local)
        if local.changeable:
            taint = join([taint])
        elif _has_a_term(local.type) and not taint.term:
            taint = taint.with_term((local,))
        self.locals[local] = taint

    def one_of(self, name: ast.Node, source: ast.Expr | None, test: ast.Expr | None) -> Taint:
        """The taint of the test that the thing of that name is in the list, and passes `test`."""
        options = self.of(source) if source else CLEAN
        among = membership(self.fresh(self.model.meaning(name, Local)), options)
        return all_of([among, self.of(test)]) if test else among

    def is_nothing(self, expr: ast.Expr) -> bool:
        """Whether it is `no`, `none` or an empty list, of which every equality holds."""
        if isinstance(expr, ast.ListLiteral):
            return not expr.items
        is_no = isinstance(expr, ast.Boolean) and not expr.value
        return is_no or self.model.meanings.get(expr) is builtins.VALUES["none"]

    def of(self, expr: ast.Expr) -> Taint:
        taint = self._taint(expr)
        self.summaries.spend(1 + len(taint.reads))
        return self._with_cards_seen(expr, taint) if self.summaries.cards.hidden else taint

    def _with_cards_seen(self, expr: ast.Expr, taint: Taint) -> Taint:
        """Adds which cards must have been seen, for a test to hold or a list to have an item."""
        played_cards = self.summaries.played_cards
        symbol = symbol_at(self.model, expr)
        if initial_value(self.model, symbol) == ():
            cards = played_cards.implied_by(symbol)
            taint = taint._replace(items=conjoin(taint.items, having_seen(cards)))
        self._items[expr] = taint.items
        for initial in (*initial_tests(self.model, expr), *self._tests_of_arguments(expr)):
            cards = played_cards.implied_by(played_cards.evidence_of(initial))
            if initial.is_a_list:
                cards |= cards_seen(self._items.get(initial.subject, ()))
            changed = taint.negated() if initial.outcome else taint
            changed = changed._replace(if_yes=conjoin(changed.if_yes, having_seen(cards)))
            taint = changed.negated() if initial.outcome else changed
        return taint

    def _tests_of_arguments(self, expr: ast.Expr) -> Iterator[InitialTest]:
        value = self.model.meanings.get(expr.name) if isinstance(expr, ast.Call) else None
        if isinstance(value, Value) and not self.summaries.pure_hooks(value):
            assert isinstance(expr, ast.Call)
            yield from failed_by_arguments(self.model, value, expr.arguments)

    def unless_zero(self, amount: ast.Expr) -> Equalities:
        """What holds unless an amount is 0 or an empty list, and so adds nothing."""
        match amount:
            case ast.IfElse():
                test = self.of(amount.condition)
                branches = ((amount.then, test.if_yes), (amount.otherwise, test.if_no))
                found = [
                    conjoin(known, self.unless_zero(each))
                    for each, known in branches
                    if constant(self.model, each) not in (0, ())
                ]
                return reduce(disjoin, found) if found else ()
            case ast.Binary(operator=ast.Keyword(text="*")):
                return conjoin(self.unless_zero(amount.left), self.unless_zero(amount.right))
            case ast.Call() if self.model.meanings[amount.name] is builtins.VALUES["count"]:
                return having_seen(cards_seen(self.of(amount.arguments[0]).items))
        symbol = symbol_at(self.model, amount)
        if initial_value(self.model, symbol) in (0, ()):
            return having_seen(self.summaries.played_cards.implied_by(symbol))
        return ()

    def _taint(self, expr: ast.Expr) -> Taint:
        match expr:
            case ast.Word():
                return self._word(expr, expr, ())
            case ast.Field():
                return self._field(expr)
            case ast.String() if isinstance(card := self.model.meanings.get(expr), Definition):
                return CLEAN.with_term((card,)) if card.kind == "card" else CLEAN
            case ast.Number() | ast.Boolean() | ast.Every():
                return CLEAN
            case ast.Call() | ast.IsKind() if pile := secrets.pile_counted(self.model, expr):
                return self.size_of(pile)
            case ast.Call():
                return self._word(expr, expr.name, expr.arguments)
            case ast.Binary():
                return self._binary(expr)
            case ast.Not():
                return self.of(expr.operand).negated()
            case ast.IsKind():
                test = self._is(expr)
                return test.negated() if expr.negated else test
            case ast.Membership():
                test = membership(self.of(expr.item), self.of(expr.collection))
                return test.negated() if expr.negated else test
            case ast.IfElse():
                return self._if_else(expr)
            case ast.ListLiteral(items=(_, *_)):
                items = [self.of(each) for each in expr.items]
                shared = frozenset.intersection(*(each.sides for each in items))
                return join(items).with_items(conjoin((), [shared | {ITEM}]))
            case ast.Comprehension():
                return self._comprehension(expr)
            case ast.Can():
                return self.can(expr.event)
            case _ if isinstance(expr, ast.Agrees | ast.Routes | secrets.Transparent):
                return self.of_all(expr.children())
            case _:
                assert_never(expr)

    def of_all(self, nodes: Sequence[ast.Node]) -> Taint:
        return join(self.of(each) for each in nodes if isinstance(each, ast.Expr))

    def size_of(self, pile: ast.Call) -> Taint:
        is_a_deck = self.model.meanings[pile.name] is secrets.DECK
        if not (is_a_deck and self.summaries.decks.removal()):
            return self.of_all(pile.arguments)
        return self._secret(pile, DECK_SIZE, self.of(pile.arguments[0]))

    def can(self, call: ast.Call) -> Taint:
        event = self.model.meanings[call.name]
        summary = self.summaries.taint_of(Permission(event))
        return self.called(summary, event, [self.of(each) for each in call.arguments], call)

    def called(self, summary: Taint, callee: Symbol, given: Sequence[Taint], at: ast.Node) -> Taint:
        if summary is CLEAN:
            return CLEAN
        arguments = dict(zip(getattr(callee, "parameters", ()), given, strict=False))
        inner = summary.substituted({(k,): v for k, v in arguments.items()}, keeps_locals=False)
        passed = join(it for local, it in arguments.items() if local in summary.parameters)
        whole = join_by_item([self._read_at(at, inner), passed])
        return inner._replace(reads=whole.reads, parameters=passed.parameters)

    def _read_at(self, node: ast.Node, taint: Taint) -> Taint:
        """The taint as it comes out of a node, which gets the blame if it is in this pack."""
        if not taint.reads:
            return taint
        if is_own := self.summaries.is_own(node):
            taint = taint._replace(reads=tuple(each._replace(place=node) for each in taint.reads))
        return taint if is_own and self.is_root else self.summaries.unless_silenced(node, taint)

    def _secret(self, at: ast.Node, symbol: Symbol, holder: Taint, unless: object = None) -> Taint:
        knowers = holder.sides | ({(unless, holder.term)} if unless and holder.term else set())
        return join([holder, self._read_at(at, Taint((Read(symbol, at, knowers),)))])

    def _word(self, expr: ast.Expr, word: ast.Word, arguments: Sequence[ast.Expr]) -> Taint:
        symbol = self.model.meanings.get(word)
        if isinstance(symbol, Local):
            return self.locals.get(symbol, CLEAN)
        if isinstance(symbol, Member) and symbol.owner.bearer:
            return self._attribute(expr, symbol, self.bearer)
        if symbol in _QUANTIFIERS and isinstance(arguments[0], ast.Comprehension):
            return self._quantified(arguments[0], is_any=_QUANTIFIERS[symbol])
        if symbol is builtins.VALUES["allied"]:
            # Allies win together, so what one of them can work out of another's does no harm.
            return self.same(*arguments)
        given = [self.of(each) for each in arguments]
        if isinstance(symbol, Value | Input | Fact):
            taint = self.called(self.summaries.taint_of(symbol), symbol, given, expr)
        elif symbol is secrets.HAND:
            taint = self._secret(expr, secrets.HAND, given[0]).with_items(_EACH_SEEN)
        elif symbol is secrets.DISCARDS:
            taint = join(given).with_items(_EACH_SEEN)
        elif symbol is secrets.DECK:
            taint = self._secret(expr, secrets.DECK, join(given))
        elif symbol and secrets.secrecy_of(symbol):
            taint = self._secret(expr, symbol, CLEAN)
        elif symbol is builtins.VALUES["distinct"]:
            return given[0]
        elif symbol in _ONE_OF:
            return join(given)._replace(sides=given[0].sides)
        else:
            taint = join(given)
        terms = [each.term for each in given]
        is_named = _has_a_term(self.model.types.get(expr, getattr(symbol, "type", None)))
        is_named &= None not in terms and symbol is not builtins.VALUES["none"]
        return taint.with_term((symbol, *terms)) if is_named else taint

    def _field(self, expr: ast.Field) -> Taint:
        symbol = self.model.meanings.get(expr.name)
        if not isinstance(symbol, Attribute | Member):
            return self._word(expr, expr.name, ())
        holder = self.of(expr.owner)
        if symbol in _SAME_SIDE:
            return holder if symbol.type is SIDE else holder._replace(term=None)
        return self._attribute(expr, symbol, holder, self.model.types.get(expr.owner))

    def _attribute(
        self, expr: ast.Expr, symbol: Symbol, holder: Taint, kind: Type | None = None
    ) -> Taint:
        """The taint of a piece's attribute, or of a state of one of its abilities or options."""
        if secrecy := self.summaries.secrecy_of(symbol, kind):
            unless = secrecy.unless and self.model.meanings[secrecy.unless]
            taint = self._secret(expr, symbol, holder, unless)
        else:
            taint = join([holder])
        if holder.term is None:
            return taint
        if symbol.type is YES_NO:
            return taint._replace(if_yes=(frozenset([(symbol, holder.term), YES]),))
        return taint.with_term((symbol, holder.term)) if _has_a_term(symbol.type) else taint

    def _binary(self, expr: ast.Binary) -> Taint:
        match operator := expr.operator.text:
            case "and":
                return all_of([self.of(each) for each in operands(expr, operator)])
            case "or":
                return all_of([self.of(it).negated() for it in operands(expr, operator)]).negated()
            case "==":
                return self.same(expr.left, expr.right)
            case "!=":
                return self.same(expr.left, expr.right).negated()
        left, right = self.of(expr.left), self.of(expr.right)
        if not isinstance(self.model.types.get(expr), ListOf):
            return join([left, right])
        items = left.items if operator == "-" else disjoin(left.items, right.items)
        return join_by_item([left, right]).with_items(items)

    def same(self, one: ast.Expr, other: ast.Expr) -> Taint:
        if isinstance(other, ast.Boolean):
            return self.of(one) if other.value else self.of(one).negated()
        pair = self.of(one), self.of(other)
        return equality(*pair) if _has_a_term(self.model.types.get(one)) else join(pair)

    def _is(self, expr: ast.IsKind) -> Taint:
        tested = self.model.meanings.get(expr.kind)
        if isinstance(tested, Kind) or not _has_a_term(self.model.types.get(expr.subject)):
            compared = [expr.kind] if expr.kind in self.model.types else []
            return self.of_all([expr.subject, *compared])
        return self.same(expr.subject, expr.kind)

    def _if_else(self, expr: ast.IfElse) -> Taint:
        test = self.of(expr.condition)
        branches = [
            self.of(each).guarded_by(equalities)
            for each, equalities in ((expr.then, test.if_yes), (expr.otherwise, test.if_no))
            if not self.is_nothing(each)
        ]
        if len(branches) == 1:
            branches[0] = branches[0]._replace(if_no=())
        result = reduce(Taint.or_else, branches) if branches else CLEAN
        whole = join_by_item([join([test]), result])
        return result._replace(reads=whole.reads, parameters=whole.parameters, term=None)

    def loops(self, expr: ast.Comprehension) -> Taint:
        return all_of([self.one_of(it.name, it.source, it.condition) for it in expr.loops])

    def _quantified(self, expr: ast.Comprehension, *, is_any: bool) -> Taint:
        loops, test = self.loops(expr), self.of(expr.element)
        found = all_of([loops, test if is_any else test.negated()])._replace(if_no=())
        return found if is_any else found.negated()

    def _comprehension(self, expr: ast.Comprehension) -> Taint:
        loops, element = self.loops(expr), self.of(expr.element)
        taint = join([loops, element.assuming(loops.if_yes)])
        if element.term in [(self.model.meanings[each.name],) for each in expr.loops]:
            assert element.term
            taint = taint._replace(items=loops.if_yes)
            taint = taint.substituted({element.term: _EACH}, keeps_locals=True)
            return taint.with_items(taint.items)
        return taint.with_items(conjoin(loops.if_yes, [element.sides | {ITEM}]))
