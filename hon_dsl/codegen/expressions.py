"""Expressions to Python expressions."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from enum import IntEnum
from itertools import islice
from typing import NamedTuple, assert_never

from hon_dsl.model import builtins
from hon_dsl.model.symbols import (
    Attribute,
    BuiltIn,
    Constant,
    Definition,
    Event,
    Fact,
    GameState,
    Kind,
    Local,
    Member,
    Routine,
    Symbol,
    Value,
)
from hon_dsl.model.types import NUMBER, ROLL, ListOf, bare
from hon_dsl.syntax import ast

from .builtin_words import BUILT_IN_EVENTS, BUILT_IN_WORDS
from .escaping import Namer, snake, string
from .function import Function
from .references import References, call, tuple_of


class Precedence(IntEnum):
    """How tightly Python binds an expression."""

    CHOICE = 0
    OR = 1
    AND = 2
    NOT = 3
    COMPARISON = 4
    SUM = 5
    PRODUCT = 6
    SIGN = 7
    ATOM = 8


class Code(NamedTuple):
    text: str
    precedence: Precedence = Precedence.ATOM

    def at(self, level: int) -> str:
        return self.text if self.precedence >= level else f"({self.text})"


_ARITHMETIC = {
    "+": Precedence.SUM,
    "-": Precedence.SUM,
    "*": Precedence.PRODUCT,
    "/": Precedence.PRODUCT,
}
_OPPOSITES = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}
_TAKE_GENERATORS = ("any", "all", "sum", "min", "max")
# Python refuses 200 levels of brackets, and a level of the tree may take three.
_DEEPEST_IN_ONE_PIECE = 40
# Python 3.14 compiles the generator of `any`, `all` or `tuple` twice, and so doubles at each level.
_MOST_NESTED_GENERATORS = 4
_CHARGED_WHEN_MADE = (ast.Between, ast.Comprehension, ast.Every, ast.Binary)


class Expressions:
    """Compiles the expressions of one function."""

    def __init__(self, refs: References, this: Definition | None = None) -> None:
        self.refs = refs
        self.model = refs.model
        self.this = this
        """The declaration whose state the function has as `this`."""
        self.namer = Namer(parent=refs.unit.identifiers if refs.unit else refs.naming.everywhere)
        self.variables: dict[Symbol, str] = {}
        self.in_campaign = False
        self.on_facts = False
        """Whether this is a formula on facts, whose ranges make an overflow check needless."""
        self.out = Function()
        self._depth = self._generators = 0
        self._scoped: list[Symbol] = []
        self._unstored: set[ast.Expr] = set()
        """Numbers that go straight into a test or a larger sum, and so need no check."""

    def bind(self, symbol: Symbol, *, is_read: bool = True) -> str:
        wish = snake(symbol.word) if is_read else f"_{snake(symbol.word)}"
        self.variables[symbol] = self.namer.take(wish, f"{wish}_" if is_read else wish)
        return self.variables[symbol]

    @contextmanager
    def scoped(self, *names: ast.Word) -> Iterator[list[str]]:
        """Binds variables for the length of one comprehension or lambda."""
        symbols = [self.model.meaning(name, Local) for name in names]
        bound = list(map(self.bind, symbols))
        self._scoped += symbols
        yield bound
        del self._scoped[-len(symbols) :]
        self.namer.taken -= set(bound)

    def of(self, expr: ast.Expr, level: int = Precedence.CHOICE) -> str:
        return self.code(expr).at(level)

    def code(self, expr: ast.Expr) -> Code:
        self._depth += 1
        code = self._compile(expr)
        if self._is_too_deep(expr):
            code = self._set_apart(expr, code)
        self._depth -= 1
        return Code(f"{code.at(Precedence.ATOM)}.total") if expr in self.model.totalled else code

    def _is_too_deep(self, expr: ast.Expr) -> bool:
        if self._depth % _DEEPEST_IN_ONE_PIECE == 0:
            return any(expr.children())
        if self._generators and self._generators % _MOST_NESTED_GENERATORS == 0:
            return bool(ast.only(ast.Comprehension, (expr, *getattr(expr, "arguments", ()))))
        return False

    def _set_apart(self, expr: ast.Expr, code: Code) -> Code:
        read = {self.model.meanings.get(each) for each in expr.walk()} if self._scoped else set()
        passed = [self.variables[each] for each in self._scoped if each in read]
        name = self.namer.take("part")
        self.refs.standard.add("from typing import Any")
        self.out.define_first(call(name, *(f"{each}: Any" for each in passed)), code.text)
        return Code(call(name, *passed))

    def counted(self, expr: ast.Expr, level: int = Precedence.CHOICE) -> str:
        """The expression's code, charged to the step budget if it is a list."""
        is_list = isinstance(bare(self.model.types.get(expr, ROLL)), ListOf)
        is_short = isinstance(expr, ast.ListLiteral) and len(expr.items) < 100
        if not is_list or is_short or isinstance(expr, _CHARGED_WHEN_MADE):
            return self.of(expr, level)
        return f"rt.counted({self.of(expr)})"

    def _made(self, expr: ast.Expr, code: str) -> Code:
        """Charges for a nested list as it is made, since its size can double at each step."""
        type_ = self.model.types[expr]
        is_nested = isinstance(type_, ListOf) and isinstance(bare(type_.element), ListOf)
        return Code(f"rt.counted({code})" if is_nested else code)

    def _bounded(self, expr: ast.Expr, code: Code) -> Code:
        is_safe = self.on_facts or expr in self._unstored
        return code if is_safe else Code(f"rt.bounded({code.text})")

    def opposite(self, test: ast.Expr) -> Code:
        if isinstance(test, ast.Not):
            return self.code(test.operand)
        if isinstance(test, ast.Binary) and test.operator.text in _OPPOSITES:
            return self._compare(test.left, _OPPOSITES[test.operator.text], test.right)
        if isinstance(test, ast.Membership):
            return self._in(test, negated=not test.negated)
        if isinstance(test, ast.IsKind):
            return self._is(test, negated=not test.negated)
        return Code(f"not {self.of(test, Precedence.SUM)}", Precedence.NOT)

    def all_of(self, exprs: Sequence[ast.Expr]) -> list[str]:
        return [self.of(each) for each in exprs]

    def looped(self, source: ast.Expr) -> str:
        """The code for a list that a loop goes through, which charges it to the step budget."""
        return self.of(source) if isinstance(source, ast.Every) else f"game.each({self.of(source)})"

    def event(self, raised: ast.Call) -> list[str]:
        """The code for an event, followed by the code for each of its arguments."""
        event = self.model.meaning(raised.name, Event)
        name = self.refs.identifier(event) if event.pack else BUILT_IN_EVENTS[event.word]
        return [name, *self.all_of(raised.arguments)]

    def _compile(self, expr: ast.Expr) -> Code:
        match expr:
            case ast.Word():
                return self.read(self.model.meaning(expr, Symbol), ())
            case ast.Number() | ast.Decimal() | ast.Boolean():
                return Code(repr(expr.value))
            case ast.String():
                return Code(self.refs.literal(self.model.meanings.get(expr, expr.text)))
            case ast.Field():
                return self._field(expr)
            case ast.Call():
                return self._call(expr)
            case ast.Binary():
                return self._binary(expr)
            case ast.Not():
                return self.opposite(expr.operand)
            case ast.Negative():
                return Code(f"-{self.of(expr.operand, Precedence.ATOM)}", Precedence.SIGN)
            case ast.IfElse():
                return self._if_else(expr)
            case ast.Membership():
                return self._in(expr, negated=bool(expr.negated))
            case ast.IsKind():
                return self._is(expr, negated=bool(expr.negated))
            case ast.Position():
                return Code(call("rt.Position", self.of(expr.column), self.of(expr.row)))
            case ast.ListLiteral():
                return self._made(expr, tuple_of(self.all_of(expr.items)))
            case ast.Between():
                return Code(call("rt.between", self.of(expr.low), self.of(expr.high)))
            case ast.Comprehension():
                return self._comprehension(expr)
            case ast.Routes():
                return self._routes(expr)
            case ast.Every():
                kind = self.model.meaning(expr.kind, Kind)
                return Code(f"game.every({self.refs.annotation(kind)})")
            case ast.Has():
                return Code(f"{self.of(expr.subject, Precedence.ATOM)}.has({self.of(expr.name)})")
            case ast.Agrees():
                return Code(f"game.agrees({self.of(expr.side)})")
            case ast.Roll():
                return self._roll(expr)
            case ast.Can():
                return Code(call("game.can", *self.event(expr.event)))
            case ast.Happened():
                return self._happened(expr)
            case _:
                assert_never(expr)

    def read(self, symbol: Symbol, arguments: Sequence[ast.Expr]) -> Code:
        refs = self.refs
        if symbol in self.variables:
            return Code(self.variables[symbol])
        match symbol:
            case Fact() if self.in_campaign and symbol.node is None:
                return Code(call(f"history.{symbol.word}", refs.name(symbol.owner)))
            case Fact() if self.in_campaign and symbol.owner.kind == "campaign":
                return Code(call("history.fact", string(symbol.word)))
            case Member() if self.in_campaign and symbol.owner.kind == "campaign":
                holder = "this" if self.this else "history.ledger()"
                return Code(f"{holder}.{refs.field(symbol)}")
            case Fact() | Member() | Value() if self.in_campaign and symbol.owner:
                return Code(call("history.read", refs.name(symbol.owner), string(symbol.word)))
            case Constant():
                return Code(refs.identifier(symbol))
            case Member():
                return Code(f"{self.holder(symbol.owner)}.{refs.field(symbol)}")
            case Fact():
                return Code(f"game.fact({refs.identifier(symbol)})")
            case GameState():
                return Code(f"{refs.identifier(symbol)}(game).value")
            case BuiltIn():
                return self._built_in(symbol, arguments)
            case Routine():
                return Code(call(refs.identifier(symbol), "game", *map(self.counted, arguments)))
        return Code(refs.literal(symbol))

    def holder(self, owner: Definition) -> str:
        if owner is self.this:
            return "this"
        # A value that reads what each bearer has its own of takes the bearer first.
        first = islice(self.variables.items(), 1)
        bearer = (name for symbol, name in first if symbol.word == "self" and owner.bearer)
        return call("game.instance", self.refs.identifier(owner), *bearer)

    def _built_in(self, symbol: BuiltIn, arguments: Sequence[ast.Expr]) -> Code:
        word, only = symbol.word, arguments[0] if len(arguments) == 1 else None
        if word == "remainder":
            number, divisor = arguments
            code = f"{self.of(number, Precedence.PRODUCT)} % {self.of(divisor, Precedence.SIGN)}"
            return Code(code, Precedence.PRODUCT)
        if word in ("min", "max") and only is None:
            return Code(call(word, *self.all_of(arguments)))
        if isinstance(only, ast.Comprehension) and not self.model.asks(only):
            if word == "count":
                return Code(f"sum({self._generator(only, '1')})")
            if word in _TAKE_GENERATORS:
                items = self._generator(only)
                return Code(BUILT_IN_WORDS[word].format(f"({items})" if word[0] == "m" else items))
        template = BUILT_IN_WORDS[word]
        piece = self.refs.annotation(builtins.PIECE) if "{piece}" in template else ""
        given = map(self.counted if word in _TAKE_GENERATORS else self.of, arguments)
        return Code(template.format(*given, piece=piece))

    def _call(self, expr: ast.Call) -> Code:
        symbol = self.model.meaning(expr.name, Symbol)
        if symbol is builtins.VALUES["named"]:
            kind = self.refs.annotation(self.model.types[expr])
            return Code(call("game.named", self.of(expr.arguments[0]), kind))
        code = self.read(symbol, expr.arguments)
        return self._bounded(expr, code) if symbol is builtins.VALUES["sum"] else code

    def _field(self, expr: ast.Field) -> Code:
        symbol = self.model.meaning(expr.name, Symbol)
        if isinstance(symbol, Member):
            instance = call(
                "game.instance", self.refs.identifier(symbol.owner), self.of(expr.owner)
            )
            return Code(f"{instance}.{self.refs.field(symbol)}")
        if isinstance(symbol, Attribute):
            return Code(f"{self.of(expr.owner, Precedence.ATOM)}.{self.refs.field(symbol)}")
        return self.read(symbol, [expr.owner] if getattr(symbol, "parameters", ()) else ())

    def _comprehension(self, expr: ast.Comprehension) -> Code:
        loop, meanings = expr.loops[0], self.model.meanings
        is_copy = meanings.get(expr.element) is meanings[loop.name] and len(expr.loops) == 1
        if is_copy and loop.condition is None and expr.element not in self.model.totalled:
            return self.code(loop.source)
        return self._made(expr, f"tuple({self._generator(expr)})")

    def _generator(self, expr: ast.Comprehension, element: str = "") -> str:
        loops = ""
        self._generators += 1
        with self.scoped(*(loop.name for loop in expr.loops)) as names:
            for name, loop in zip(names, expr.loops, strict=True):
                loops += f" for {name} in {self.looped(loop.source)}"
                loops += f" if {self.of(loop.condition, Precedence.OR)}" if loop.condition else ""
            element = element or self.of(expr.element)
        self._generators -= 1
        return element + loops

    def _routes(self, expr: ast.Routes) -> Code:
        start, limit = self.of(expr.start), self.of(expr.limit)
        with self.scoped(expr.here, expr.there) as (here, there):
            return Code(
                call("game.routes", start, limit, f"lambda {here}, {there}: {self.of(expr.step)}")
            )

    def _binary(self, expr: ast.Binary) -> Code:
        operator = expr.operator.text
        if operator in _OPPOSITES:
            return self._compare(expr.left, operator, expr.right)
        if isinstance(self.model.types[expr], ListOf):
            function = "rt.joined" if operator == "+" else "rt.without"
            return Code(call(function, self.of(expr.left), self.of(expr.right)))
        if operator in _ARITHMETIC:
            return self._arithmetic(expr, operator)
        if operator == "or" and (merged := self._either_kind(expr)):
            return merged
        level = Precedence.OR if operator == "or" else Precedence.AND
        # An `and` inside an `or` gets brackets that Python does not need, but a reader does.
        sides = (self.code(each) for each in (expr.left, expr.right))
        return Code(
            f" {operator} ".join(
                it.text if it.precedence == level else it.at(Precedence.NOT) for it in sides
            ),
            level,
        )

    def _arithmetic(self, expr: ast.Binary, operator: str) -> Code:
        level, sides = _ARITHMETIC[operator], (expr.left, expr.right)
        # Adding a fixed amount, or dividing, cannot make a number grow faster than steps are spent.
        may_grow = operator == "*" or (operator != "/" and not any(map(self.is_fixed, sides)))
        if may_grow or expr in self._unstored:
            self._unstored.update(sides)
        left, right = self.of(expr.left, level), self.of(expr.right, level + 1)
        code = Code(f"{left} {operator.replace('/', '//')} {right}", level)
        return self._bounded(expr, code) if may_grow else code

    def _either_kind(self, expr: ast.Binary) -> Code | None:
        """`u is a or u is b` as the one test that Python has for it."""
        if not isinstance(expr.right, ast.IsKind):
            return None
        tests: list[ast.Expr] = [expr.right]
        rest = expr.left
        while isinstance(rest, ast.Binary) and rest.operator.text == "or":
            tests, rest = [rest.right, *tests], rest.left
        subjects, kinds = set(), []
        for test in (rest, *tests):
            if not isinstance(test, ast.IsKind) or test.negated or self.model.asks(test):
                return None
            subjects.add(test.subject.span.text)
            kinds.append(self.model.meanings[test.kind])
        if len(subjects) > 1 or not all(isinstance(each, Kind) for each in kinds):
            return None
        return Code(
            call(
                "isinstance",
                self.of(expr.right.subject),
                " | ".join(map(self.refs.annotation, kinds)),
            )
        )

    def _compare(self, left: ast.Expr, operator: str, right: ast.Expr) -> Code:
        if isinstance(left, ast.Boolean) or self._is_none(left):
            left, right = right, left
        if isinstance(right, ast.Boolean) and self.model.types[left] == self.model.types[right]:
            return self.code(left) if right.value == (operator == "==") else self.opposite(left)
        if self._is_none(right) or isinstance(right, ast.Boolean):
            operator = "is" if operator == "==" else "is not"
        self._unstored.update((left, right))
        compared = self.of if operator.startswith("is") else self.counted
        return Code(
            f"{compared(left, Precedence.SUM)} {operator} {self.of(right, Precedence.SUM)}",
            Precedence.COMPARISON,
        )

    def is_fixed(self, expr: ast.Expr) -> bool:
        return isinstance(expr, ast.Number) or isinstance(self.model.meanings.get(expr), Constant)

    def _is_none(self, expr: ast.Expr) -> bool:
        return self.model.meanings.get(expr) is builtins.VALUES["none"]

    def _if_else(self, expr: ast.IfElse) -> Code:
        if isinstance(expr.then, ast.Boolean) and getattr(expr.otherwise, "value", None) is (
            not expr.then.value
        ):
            return self.code(expr.condition) if expr.then.value else self.opposite(expr.condition)
        then, test = self.of(expr.then, Precedence.OR), self.of(expr.condition, Precedence.OR)
        return Code(f"{then} if {test} else {self.of(expr.otherwise)}", Precedence.CHOICE)

    def _in(self, expr: ast.Membership, *, negated: bool) -> Code:
        item, among = self.of(expr.item, Precedence.SUM), expr.collection
        if isinstance(among, ast.Between) and self.on_facts:
            # The runtime also passes intervals, which a `range` would look for number by number.
            low, high = (self.of(each, Precedence.SUM) for each in (among.low, among.high))
            inside = f"{low} <= {item} <= {high}"
            return (
                Code(f"not {inside}", Precedence.NOT)
                if negated
                else Code(inside, Precedence.COMPARISON)
            )
        # Python would look for `none` in a range number by number.
        if isinstance(among, ast.Between) and self.model.types[expr.item] is NUMBER:
            span = f"range({self.of(among.low)}, {self.of(among.high, Precedence.SUM)} + 1)"
        else:
            span = self.counted(among, Precedence.SUM)
        return Code(f"{item} {'not in' if negated else 'in'} {span}", Precedence.COMPARISON)

    def _is(self, expr: ast.IsKind, *, negated: bool) -> Code:
        tested, operator = self.model.meanings[expr.kind], "!=" if negated else "=="
        if tested is builtins.EMPTY:
            return Code(
                f"len({self.of(expr.subject)}) {'>' if negated else '=='} 0", Precedence.COMPARISON
            )
        if isinstance(tested, Kind):
            test = call("isinstance", self.of(expr.subject), self.refs.annotation(tested))
            return Code(f"not {test}", Precedence.NOT) if negated else Code(test)
        if self.model.types[expr.subject] is ROLL:
            subject = self.of(expr.subject, Precedence.ATOM)
            return Code(f"{subject}.purpose {operator} {string(tested.key)}", Precedence.COMPARISON)
        return self._compare(expr.subject, operator, expr.kind)

    def _roll(self, expr: ast.Roll) -> Code:
        dice = self.of(expr.count) if expr.count else "1", str(expr.faces.value)
        if expr.purpose:
            purpose = self.refs.identifier(self.model.meaning(expr.purpose.name, Value))
            return Code(call("game.roll_for", *dice, purpose, *self.all_of(expr.purpose.arguments)))
        # The bearer is bound before anything else.
        bound = islice(self.variables.items(), 1)
        bearer = (name for symbol, name in bound if symbol.node is None and symbol.word == "self")
        return Code(call("game.roll", *dice, *bearer))

    def _happened(self, expr: ast.Happened) -> Code:
        event = self.model.meaning(expr.event.name, Event)
        given = ["..." if it.span.text == "_" else self.of(it) for it in expr.event.arguments]
        return Code(call("run.happened", string(event.key), *given))
