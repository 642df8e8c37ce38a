"""The type of each expression."""

from collections.abc import Sequence
from typing import Any

from hon_dsl.diagnostics import Code, plural
from hon_dsl.runtime.names import matching
from hon_dsl.syntax import ast, limits

from . import builtins, words
from .constants import NotConstantError, fold
from .graph import Permission, cycle
from .narrowing import around_dice, assuming, is_lasting, path_of
from .scope import Scope
from .symbols import (
    BuiltIn,
    Constant,
    Event,
    Fact,
    Input,
    Kind,
    Local,
    Member,
    Routine,
    Side,
    Symbol,
    Term,
    Value,
)
from .types import (
    ABILITY,
    ANY,
    CARD_CLASS,
    INTERSPACE,
    NAMED,
    NONE,
    NOTHING,
    NUMBER,
    OPTION,
    POSITION,
    ROLL,
    SIDE,
    SPACE,
    TEXT,
    UNKNOWN,
    YES_NO,
    ListOf,
    Maybe,
    Type,
    as_kind,
    bare,
    common,
    comparable,
    fits,
)
from .written_types import innermost, kind_called

_MOST_FACES = 1_000
_LONGEST_CHAIN_OF_CONSTANTS = 25


def infer(scope: Scope, expr: ast.Expr, hint: Type | None = None) -> Type:
    """The hint settles what a quoted name or an empty list is; it is not enforced."""
    found: Type = _RULES[type(expr)](scope, expr, hint)
    if scope.narrowed and (path := path_of(scope, expr)):
        found = scope.narrowed.get(path, found)
    if innermost(found) is UNKNOWN:
        scope.names.failures += 1
    scope.model.types[expr] = found
    return found


def check(scope: Scope, expr: ast.Expr, wanted: Type, what: str = "This") -> Type:
    return settle(scope, expr, infer(scope, expr, wanted), wanted, what)


def settle(scope: Scope, expr: ast.Expr, found: Type, wanted: Type, what: str = "This") -> Type:
    if found is ROLL and bare(wanted) is NUMBER:
        scope.model.totalled.add(expr)
        return NUMBER
    if fits(found, wanted):
        return found
    message = f"{what} must be {wanted.described}, but {_quoted(expr)} is {found.described}."
    return scope.report(Code.TYPE_MISMATCH, expr, message, _remedy(scope, expr, found, wanted))


def _quoted(expr: ast.Expr) -> str:
    text = expr.span.text
    return f"`{text}`" if len(text) <= 40 and "\n" not in text else "this"


def _remedy(scope: Scope, expr: ast.Expr, found: Type, wanted: Type) -> str:
    text = expr.span.text if _quoted(expr) != "this" else "…"
    if isinstance(found, Maybe) and fits(bare(found), wanted):
        return _narrowing_advice(scope, expr, "is not none")
    if as_kind(bare(found)) and fits(wanted, bare(found)):
        return _narrowing_advice(scope, expr, f"is {wanted}")
    if as_kind(found) and (wanted is SIDE or fits(wanted, POSITION)):
        return f"Write `{text}.{'side' if wanted is SIDE else 'position'}`."
    if isinstance(expr, ast.Number) and wanted is YES_NO:
        return f"Write `yes`, `no`, or a whole test like `turn == {text}`."
    if found is NUMBER and wanted is YES_NO:
        return f"Compare it with something, as in `{text} >= 1`."
    if found is YES_NO and wanted is NUMBER:
        return f"Test it by itself, or count it with `(if {text} then 1 else 0)`."
    if isinstance(found, ListOf) and wanted is NUMBER:
        return f"Write `count({text})`."
    if isinstance(wanted, ListOf) and fits(found, wanted.element):
        return f"Write `[{text}]`."
    return f"Write {wanted.described} here."


def _narrowing_advice(scope: Scope, expr: ast.Expr, test: str) -> str:
    text, path = " ".join(expr.span.text.split())[:60], path_of(scope, expr)
    if path and (is_lasting(path) or scope.only_looks):
        return f"Test first that `{text} {test}`."
    if path:
        return (
            f"Test just before that `{text} {test}`. Any step may change it, unless `let` names it."
        )
    if scope.only_looks == "A value":
        return f"Pass it to a value of its own, which tests that its parameter {test}."
    return f"Name it with `let`, then test that the name {test}."


def element_of(scope: Scope, expr: ast.Expr, hint: Type | None = None) -> Type:
    found = infer(scope, expr, hint and ListOf(hint))
    listed = settle(scope, expr, found, ListOf(ANY))
    return listed.element if isinstance(listed, ListOf) else UNKNOWN


def condition(scope: Scope, expr: ast.Expr) -> Scope:
    """Checks a test, and returns the scope in which it is known to hold."""
    check(scope, expr, YES_NO, "A test")
    return assuming(scope, expr, True)


def constant(scope: Scope, expr: ast.Expr, wanted: Type = ANY, what: str = "This") -> Type:
    """Checks an expression that cannot depend on the game, and keeps its value."""
    failures = scope.names.failures
    found = check(scope.but(computes=None, only_looks=""), expr, wanted, what)
    if scope.names.failures > failures:
        return UNKNOWN
    try:
        scope.model.constants[expr] = fold(expr, scope.model.meanings)
    except NotConstantError as error:
        message = (
            error.message
            or f"{what} is fixed before the game, so it cannot be worked out like this."
        )
        advice = (
            "Correct the numbers."
            if error.message
            else "Use plain numbers, names and constants, or make it a `value`."
        )
        return scope.report(error.code, error.node, message, advice)
    return found


def settle_constant(scope: Scope, symbol: Constant) -> None:
    """Constants may come in any order, so each is worked out when it is first needed."""
    chain = scope.names.open_constants
    if symbol.progress == "started":
        ring = [*chain[chain.index(symbol) :], symbol]
        scope.model.diagnostics.append(cycle("values", ring, [each.span for each in ring[:-1]]))
    elif symbol.progress == "waiting" and symbol.pack and isinstance(symbol.node, ast.Let):
        if len(chain) >= _LONGEST_CHAIN_OF_CONSTANTS:
            message = "Too many constants are worked out one from another."
            scope.report(
                Code.LIMIT, symbol.node, message, "Declare each after those that it needs."
            )
        else:
            symbol.progress = "started"
            chain.append(symbol)
            home = Scope(scope.names, symbol.pack, symbol.part, owner=symbol.part or symbol)
            symbol.type = constant(home, symbol.node.value, what="A constant")
            symbol.value = scope.model.constants.get(symbol.node.value)
            chain.pop()
        symbol.progress = "done"


def _use(scope: Scope, symbol: Symbol, at: ast.Expr) -> Type:
    if isinstance(symbol, Local):
        return symbol.type
    if isinstance(symbol, Constant):
        settle_constant(scope, symbol)
    if isinstance(symbol, Value | Fact | Input):
        scope.compute_from(symbol, at)
    if isinstance(symbol, Fact) and symbol.asks and not (scope.example or scope.played is not None):
        scope.ask(at, f"ask the players for `{symbol}`")
    if (
        scope.played is None
        and not isinstance(symbol, Fact | Member | Side | Term)
        and not (isinstance(symbol, Constant) and symbol.part)
    ):
        scope.depend(symbol, "reads", at)
    return symbol.type


def _word(scope: Scope, expr: ast.Word, hint: Type | None) -> Type:
    symbol = words.resolve(scope, expr, hint)
    if symbol is None:
        return UNKNOWN
    if isinstance(symbol, Routine) and symbol.parameters:
        message = f"`{symbol}` needs {plural(len(symbol.parameters), 'thing')} in parentheses."
        return scope.report(Code.TYPE_MISMATCH, expr, message, f"Write `{signature(symbol)}`.")
    return _use(scope, symbol, expr)


def signature(routine: Routine) -> str:
    return f"{routine}({', '.join(each.word for each in routine.parameters)})"


def _string(scope: Scope, expr: ast.String, hint: Type | None) -> Type:
    wanted = bare(hint) if hint else TEXT
    if wanted is CARD_CLASS:
        # A class is only a label, so several packs may well use the same one.
        classes = scope.names.classes
        label = scope.names.peek(scope.pack, expr, classes)
        scope.model.meanings[expr] = label
        return wanted if label or scope.names.resolve(scope.pack, expr, classes) else UNKNOWN
    if wanted in NAMED:
        definition = scope.names.definition(scope.pack, expr, str(wanted))
        if definition:
            scope.depend(definition, "brings", expr)
        return wanted if definition else UNKNOWN
    if expr.qualifier is not None and wanted is not UNKNOWN:
        return scope.report(
            Code.MISPLACED, expr, "Plain text has no pack.", "Remove the first name."
        )
    return UNKNOWN if wanted is UNKNOWN else TEXT


def _position(scope: Scope, expr: ast.Position, _hint: Type | None) -> Type:
    halves = 0
    for coordinate in (expr.column, expr.row):
        if not isinstance(coordinate, ast.Decimal):
            check(scope, coordinate, NUMBER, "A column or row")
        elif coordinate.value % 1 == 0.5:
            halves += 1
        else:
            message = "A column or row is a whole number, or a half between two."
            scope.report(Code.OUT_OF_RANGE, coordinate, message, "Write, say, `3` or `3.5`.")
    return (SPACE, POSITION, INTERSPACE)[halves]


def _decimal(scope: Scope, expr: ast.Decimal, _hint: Type | None) -> Type:
    advice = "For a half, divide by 2, which rounds down."
    return scope.report(Code.TYPE_MISMATCH, expr, "Only whole numbers are allowed here.", advice)


def _element_hint(hint: Type | None) -> Type | None:
    listed = hint and bare(hint)
    return listed.element if isinstance(listed, ListOf) else listed if listed is UNKNOWN else None


def _unified(scope: Scope, exprs: Sequence[tuple[Scope, ast.Expr]], hint: Type | None) -> Type:
    result: Type = NOTHING
    for inner, expr in exprs:
        found = infer(inner, expr, hint if hint not in (None, ANY) or result is NOTHING else result)
        if found is ROLL and NUMBER in (hint, result):
            found = settle(inner, expr, found, NUMBER)
        result = common(result, found) or settle(
            scope, expr, found, result, "Like the others, this"
        )
    return result


def _list(scope: Scope, expr: ast.ListLiteral, hint: Type | None) -> Type:
    return ListOf(_unified(scope, [(scope, each) for each in expr.items], _element_hint(hint)))


def _between(scope: Scope, expr: ast.Between, _hint: Type | None) -> Type:
    for end in (expr.low, expr.high):
        check(scope, end, NUMBER, "The end of a range")
    return ListOf(NUMBER)


def _comprehension(scope: Scope, expr: ast.Comprehension, hint: Type | None) -> Type:
    if len(expr.loops) > limits.BLOCK_DEPTH:
        message = f"A list is made with {limits.BLOCK_DEPTH} `for` parts at most."
        return scope.report(Code.LIMIT, expr, message, "Name some of it with `let` or `value`.")
    inner = scope
    for loop in expr.loops:
        inner = inner.binding(loop.name, element_of(inner, loop.source))
        if loop.condition:
            inner = condition(inner, loop.condition)
    return ListOf(_unified(inner, [(inner, expr.element)], _element_hint(hint)))


def _routes(scope: Scope, expr: ast.Routes, _hint: Type | None) -> Type:
    check(scope, expr.start, POSITION, "The start of a route")
    check(scope, expr.limit, NUMBER, "The length of a route")
    inner = scope.binding(expr.here, SPACE).binding(expr.there, SPACE)
    condition(inner.but(only_looks="The search for routes"), expr.step)
    return ListOf(ListOf(SPACE))


def _every(scope: Scope, expr: ast.Every, _hint: Type | None) -> Type:
    _needs_a_game(scope, expr)
    return ListOf(kind_called(scope, expr.kind) or UNKNOWN)


def _needs_a_game(scope: Scope, expr: ast.Expr) -> None:
    if scope.played is not None:
        message = "A campaign has no game in progress to ask."
        scope.report(Code.MISPLACED, expr, message, 'Read a result, such as `"The Ford".winner`.')


def arguments(
    scope: Scope, call: ast.Node, given: Sequence[ast.Expr], name: object, wanted: Sequence[Symbol]
) -> list[Type]:
    if len(given) != len(wanted):
        listed = ", ".join(f"{each}: {each.type}" for each in wanted)
        message = f"{name} takes {plural(len(wanted), 'thing')} in parentheses, not {len(given)}."
        scope.report(
            Code.TYPE_MISMATCH,
            call,
            message,
            f"It takes ({listed})." if listed else "Give it none.",
        )
        return unchecked(scope, given)
    return [
        UNKNOWN
        if is_blank(scope, each)
        else check(scope, each, parameter.type, f"The `{parameter}` of {name}")
        for each, parameter in zip(given, wanted, strict=True)
    ]


def is_blank(scope: Scope, expr: ast.Expr) -> bool:
    return isinstance(expr, ast.Word) and expr.text == "_" and "_" in scope.locals


def unchecked(scope: Scope, exprs: Sequence[ast.Expr]) -> list[Type]:
    """Still looks for mistakes inside expressions whose place is not understood."""
    return [infer(scope, each, UNKNOWN) for each in exprs]


def _call(scope: Scope, expr: ast.Call, _hint: Type | None) -> Type:
    symbol = words.resolve_routine(scope, expr.name)
    if not isinstance(symbol, Routine):
        if symbol:
            scope.report(
                Code.TYPE_MISMATCH,
                expr,
                f"`{symbol}` takes nothing in parentheses.",
                "Remove them.",
            )
        unchecked(scope, expr.arguments)
        return UNKNOWN
    is_built_in = isinstance(symbol, BuiltIn)
    if is_built_in and symbol.word in ("min", "max") and len(expr.arguments) > 1:
        for each in expr.arguments:
            check(scope, each, NUMBER)
        return NUMBER
    given = arguments(scope, expr, expr.arguments, f"`{symbol}`", symbol.parameters)
    result = _use(scope, symbol, expr)
    if innermost(result) is ANY:
        if not (given and isinstance(given[0], ListOf)):
            return UNKNOWN
        return given[0].element if result is ANY else given[0]
    if is_built_in and symbol.word == "named" and len(given) == 1:
        return _named(scope, expr.arguments[0])
    return result


def _named(scope: Scope, name: ast.Expr) -> Type:
    scenario = scope.scenario
    if not (scenario and isinstance(name, ast.String)):
        return builtins.PIECE
    found = matching(name.text, scenario.pieces, lambda each: (each,))
    if len(found) == 1:
        scope.model.meanings[name] = found[0]
        return scenario.pieces[found[0]]
    if any(isinstance(each, ast.Unlisted) for each in scenario.node.walk()):
        return builtins.UNIT
    scope.names.report_unknown(scope.pack, name, "piece of this scenario", scenario.pieces)
    return UNKNOWN


def _field(scope: Scope, expr: ast.Field, _hint: Type | None) -> Type:
    owner = infer(scope, expr.owner)
    if isinstance(owner, Maybe):
        message = f"If {_quoted(expr.owner)} is none, it has no `{expr.name.text}`."
        scope.report(
            Code.TYPE_MISMATCH,
            expr.owner,
            message,
            _narrowing_advice(scope, expr.owner, "is not none"),
        )
        owner = owner.inner
    if owner is UNKNOWN:
        return UNKNOWN
    qualifier = expr.name.qualifier
    if qualifier is None or scope.names.pack_called(scope.pack, qualifier):
        attribute = scope.names.attribute(scope.pack, owner, expr.name)
        return attribute.type if attribute else UNKNOWN
    settle(scope, expr.owner, owner, builtins.PIECE, "A bearer")
    holder = scope.names.definition(
        scope.pack, ast.String(expr.name.span, qualifier), "ability", "option"
    )
    member = holder and words.member_of(scope, holder, expr.name)
    if not (holder and member):
        return UNKNOWN
    scope.depend(holder, "mentions", expr)
    return _use(scope, member, expr)


def _binary(scope: Scope, expr: ast.Binary, hint: Type | None) -> Type:
    operator = expr.operator.text
    if operator in ("and", "or"):
        check(scope, expr.left, YES_NO, f"Each side of `{operator}`")
        inner = around_dice(assuming(scope, expr.left, operator == "and"), expr.right)
        check(inner, expr.right, YES_NO, f"Each side of `{operator}`")
        return YES_NO
    if operator in ("==", "!="):
        _equality(scope, expr.left, expr.right)
        return YES_NO
    left = infer(scope, expr.left, hint if isinstance(hint, ListOf) else None)
    if isinstance(left, ListOf) and operator in ("+", "-"):
        right = ListOf(element_of(scope, expr.right, left.element))
        joined = common(left, right) or settle(scope, expr.right, right, left)
        return joined if operator == "+" else left
    if left is UNKNOWN and operator in ("+", "-"):
        unchecked(scope, [expr.right])
        return UNKNOWN
    what = f"Each side of `{operator}`"
    if settle(scope, expr.left, left, NUMBER, what) is UNKNOWN and left is not UNKNOWN:
        unchecked(scope, [expr.right])
    else:
        check(scope, expr.right, NUMBER, what)
    return NUMBER if operator in "+-*/" else YES_NO


def _equality(scope: Scope, one: ast.Expr, other: ast.Expr) -> None:
    if isinstance(one, ast.String | ast.ListLiteral):
        one, other = other, one
    first = infer(scope, one)
    second = infer(scope, other, first)
    if {first, second} == {ROLL, NUMBER}:
        scope.model.totalled.add(one if first is ROLL else other)
    elif not comparable(first, second):
        message = (
            f"{_quoted(one)} is {first.described} and {_quoted(other)} is {second.described}, "
            "so they are never equal."
        )
        advice = (
            "Compare it with `yes` or `no`."
            if first is YES_NO
            else _remedy(scope, other, second, first)
        )
        scope.report(Code.TYPE_MISMATCH, other, message[0].upper() + message[1:], advice)


def _not(scope: Scope, expr: ast.Not, _hint: Type | None) -> Type:
    check(scope, expr.operand, YES_NO, "What follows `not`")
    return YES_NO


def _negative(scope: Scope, expr: ast.Negative, _hint: Type | None) -> Type:
    check(scope, expr.operand, NUMBER, "What follows `-`")
    return NUMBER


def _if_else(scope: Scope, expr: ast.IfElse, hint: Type | None) -> Type:
    holds = condition(scope, expr.condition)
    fails = assuming(scope, expr.condition, False)
    branches = [
        (around_dice(it, expr), branch)
        for it, branch in ((holds, expr.then), (fails, expr.otherwise))
    ]
    return _unified(scope, branches, hint)


def _membership(scope: Scope, expr: ast.Membership, _hint: Type | None) -> Type:
    if isinstance(expr.item, ast.String):
        element = element_of(scope, expr.collection)
        item = infer(scope, expr.item, element)
    else:
        item = infer(scope, expr.item)
        element = element_of(scope, expr.collection, item)
    if not comparable(item, element):
        settle(scope, expr.item, item, element, "To be in that list, this")
    return YES_NO


def _is_kind(scope: Scope, expr: ast.IsKind, _hint: Type | None) -> Type:
    subject = infer(scope, expr.subject)
    if isinstance(subject, ListOf) or (subject is UNKNOWN and expr.kind.text == "empty"):
        if expr.kind.text != "empty":
            message = "A list is tested with `is empty` or `is not empty`."
            scope.report(Code.TYPE_MISMATCH, expr.kind, message, "To compare lists, use `==`.")
        scope.model.meanings[expr.kind] = builtins.EMPTY
        return YES_NO
    names = scope.names
    kind = None if subject is ROLL else names.peek(scope.pack, expr.kind, names.types)
    is_piece = subject is UNKNOWN or as_kind(bare(subject))
    is_word = words.peek(scope, expr.kind) or names.peek(scope.pack, expr.kind, names.values)
    if subject is ROLL:
        purpose = names.resolve(scope.pack, expr.kind, names.values)
        if purpose and not (isinstance(purpose, Value) and fits(purpose.type, NUMBER)):
            message = f"No roll is made `as {purpose}`, which is not a value that gives a number."
            scope.report(
                Code.TYPE_MISMATCH, expr.kind, message, "Name the value that follows `as`."
            )
    elif (
        (isinstance(kind, Kind) and is_piece)
        or (is_piece and not is_word)
        or (kind and not is_word)
    ):
        tested = kind_called(scope, expr.kind)
        if tested and not comparable(subject, tested):
            message = f"This is {subject.described}, so it is never {tested.described}."
            scope.report(
                Code.TYPE_MISMATCH, expr, message, "Remove the test, or test something else."
            )
    else:
        other = infer(scope, expr.kind, subject)
        if other is NONE and not comparable(subject, other):
            message = f"This is {subject.described}, so it is never none."
            scope.report(Code.TYPE_MISMATCH, expr, message, "Remove the test.")
        elif not comparable(subject, other):
            settle(scope, expr.kind, other, subject)
    return YES_NO


def bearable(scope: Scope, keyword: ast.Keyword | None, name: ast.String | ast.Word) -> Any:
    """What a quoted name means. None for a word, whose meaning is only known in play."""
    if isinstance(name, ast.String):
        return scope.names.definition(
            scope.pack, name, *([keyword.text] if keyword else ["ability", "option"])
        )
    spaces = [scope.names.definitions[kind] for kind in ("ability", "option")]
    is_word = words.peek(scope, name) or scope.names.peek(scope.pack, name, scope.names.values)
    if not is_word and (
        meant := scope.names.peek(scope.pack, ast.String(name.span, name.text), *spaces)
    ):
        scope.report(Code.SYNTAX, name, "This needs quotes around it.", f'Write "{meant.name}".')
        return None
    found = infer(scope, name)
    if not fits(found, OPTION):
        settle(scope, name, found, ABILITY)
    return None


def _has(scope: Scope, expr: ast.Has, _hint: Type | None) -> Type:
    check(scope, expr.subject, builtins.PIECE, "A bearer")
    if definition := bearable(scope, expr.keyword, expr.name):
        scope.depend(definition, "mentions", expr)
    return YES_NO


def _agrees(scope: Scope, expr: ast.Agrees, _hint: Type | None) -> Type:
    check(scope, expr.side, SIDE, "Whoever agrees")
    scope.ask(expr, "ask a player")
    return YES_NO


def _roll(scope: Scope, expr: ast.Roll, _hint: Type | None) -> Type:
    scope.ask(expr, "roll a die")
    if expr.count:
        check(scope, expr.count, NUMBER, "The number of dice")
    if not 2 <= expr.faces.value <= _MOST_FACES:
        message = f"A die has from 2 to {_MOST_FACES:,} faces."
        scope.report(Code.OUT_OF_RANGE, expr.faces, message, "Write `d6`.")
    if (
        expr.purpose
        and check(scope, expr.purpose, NUMBER, "A roll's bonus") is not UNKNOWN
        and not isinstance(scope.model.meanings[expr.purpose.name], Value)
    ):
        message = "What follows `as` must be a `value`, so that rules can modify the roll."
        scope.report(Code.TYPE_MISMATCH, expr.purpose, message, "Declare one for this roll.")
    return ROLL


def event_call(scope: Scope, call: ast.Call) -> Event | None:
    event = scope.names.resolve(scope.pack, call.name, scope.names.events)
    if event:
        arguments(scope, call, call.arguments, f"`{event}`", event.parameters)
    else:
        unchecked(scope, call.arguments)
    return event


def _can(scope: Scope, expr: ast.Can, _hint: Type | None) -> Type:
    _needs_a_game(scope, expr)
    if event := event_call(scope, expr.event):
        scope.depend(event, "reads", expr)
        scope.compute_from(Permission(event), expr)
    return YES_NO


def _happened(scope: Scope, expr: ast.Happened, _hint: Type | None) -> Type:
    _needs_a_game(scope, expr)
    if not scope.example:
        advice = "Hook the event with `after`, and keep what you need in a `state`."
        scope.report(Code.MISPLACED, expr, "Only an example can ask what happened.", advice)
    event_call(scope.having(Local("_")), expr.event)
    return YES_NO


_RULES: dict[type, Any] = {
    ast.Number: lambda *_: NUMBER,
    ast.Boolean: lambda *_: YES_NO,
    ast.Decimal: _decimal,
    ast.Word: _word,
    ast.String: _string,
    ast.Position: _position,
    ast.ListLiteral: _list,
    ast.Between: _between,
    ast.Comprehension: _comprehension,
    ast.Routes: _routes,
    ast.Every: _every,
    ast.Call: _call,
    ast.Field: _field,
    ast.Binary: _binary,
    ast.Not: _not,
    ast.Negative: _negative,
    ast.IfElse: _if_else,
    ast.Membership: _membership,
    ast.IsKind: _is_kind,
    ast.Has: _has,
    ast.Agrees: _agrees,
    ast.Roll: _roll,
    ast.Can: _can,
    ast.Happened: _happened,
}
