"""Words, quoted names, calls and attributes."""

from hon_dsl.diagnostics import codes, plural
from hon_dsl.model import builtins, words
from hon_dsl.model.name_index import NameIndex
from hon_dsl.model.names import Names
from hon_dsl.model.scope import Scope
from hon_dsl.model.symbols import (
    Attribute,
    BuiltIn,
    Constant,
    Definition,
    Fact,
    Input,
    Local,
    Member,
    Routine,
    Side,
    Symbol,
    Term,
    Value,
    every_line,
)
from hon_dsl.model.types import (
    ANY,
    CARD_CLASS,
    NAMED,
    NUMBER,
    TEXT,
    UNKNOWN,
    ListOf,
    Maybe,
    Type,
    bare,
)
from hon_dsl.model.written_types import innermost
from hon_dsl.syntax import ast

from .advice import narrowing_advice, quoted
from .checking import arguments, check, coerce, infer, signature, unchecked
from .constant_folding import evaluate_constant


def _use(scope: Scope, symbol: Symbol, at: ast.Expr) -> Type:
    if isinstance(symbol, Local):
        return symbol.type
    if isinstance(symbol, Member) and _may_be_absent(scope, symbol.owner, at):
        scope.model.graph.add_demand(scope.owner, at)
    if isinstance(symbol, Constant):
        evaluate_constant(scope, symbol)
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


def _may_be_absent(scope: Scope, holder: Definition, at: ast.Expr) -> bool:
    """A declaration's clauses run only while it is in force, but anything may read its values."""
    if isinstance(at, ast.Field):
        return True
    is_inside = scope.definition is holder and scope.owner is scope.part
    return holder.kind in ("rule", "card") and not is_inside


def word_type(scope: Scope, expr: ast.Word, hint: Type | None) -> Type:
    symbol = words.resolve(scope, expr, hint)
    if symbol is None:
        return UNKNOWN
    if isinstance(symbol, Routine) and symbol.parameters:
        message = f"`{symbol}` needs {plural(len(symbol.parameters), 'thing')} in parentheses."
        return scope.report(codes.TYPE_MISMATCH, expr, message, f"Write `{signature(symbol)}`.")
    return _use(scope, symbol, expr)


def string_type(scope: Scope, expr: ast.String, hint: Type | None) -> Type:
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
            codes.MISPLACED, expr, "Plain text has no pack.", "Remove the first name."
        )
    return UNKNOWN if wanted is UNKNOWN else TEXT


def call_type(scope: Scope, expr: ast.Call) -> Type:
    symbol = words.resolve_routine(scope, expr.name)
    if not isinstance(symbol, Routine):
        if symbol:
            scope.report(
                codes.TYPE_MISMATCH,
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
        if not scope.scenario:
            scope.model.graph.add_demand(scope.owner, expr)
        return _named(scope, expr.arguments[0])
    return result


def _pieces(_names: Names, scenario: Definition, _known_so_far: int) -> tuple[NameIndex[str], bool]:
    """The names of a scenario's pieces, and whether its armies have unlisted ones too."""
    lines = every_line(line for army in scenario.armies.values() for line in army)
    has_unlisted = any(line.keyword == "unlisted" for line in lines)
    return NameIndex((each, each) for each in scenario.pieces), has_unlisted


def _named(scope: Scope, name: ast.Expr) -> Type:
    scenario = scope.scenario
    if not (scenario and isinstance(name, ast.String)):
        return builtins.PIECE
    pieces, has_unlisted = scope.names.memoized(_pieces, scenario, len(scenario.pieces))
    found = pieces.matching(name.text)
    if len(found) == 1:
        scope.model.meanings[name] = found[0]
        return scenario.pieces[found[0]]
    if has_unlisted:
        return builtins.UNIT
    scope.names.report_unknown(scope.pack, name, "piece of this scenario", scenario.pieces)
    return UNKNOWN


def has_to_be_given(attribute: Attribute) -> bool:
    """Whether whoever makes a piece gives it, unless the piece's kind has a default of its own."""
    return not (
        attribute.is_input
        or attribute.refines
        or getattr(attribute.node, "default", None)
        or isinstance(attribute.type, ListOf | Maybe)
    )


def _names_a_pack(scope: Scope, name: ast.Word) -> bool:
    """A pack is often called after its one ability, whose state then comes first."""
    names = scope.names
    if name.pack is not None or not names.pack_called(scope.pack, name.holder.text):
        return False
    spaces = (names.definitions[kind] for kind in ("ability", "option"))
    holder = names.peek(scope.pack, name.holder, *spaces)
    return not (holder and name.text in holder.members)


def field_type(scope: Scope, expr: ast.Field) -> Type:
    owner = infer(scope, expr.owner)
    if isinstance(owner, Maybe):
        message = f"If {quoted(expr.owner)} is none, it has no `{expr.name.text}`."
        scope.report(
            codes.TYPE_MISMATCH,
            expr.owner,
            message,
            narrowing_advice(scope, expr.owner, "is not none"),
        )
        owner = owner.inner
    if owner is UNKNOWN:
        return UNKNOWN
    if expr.name.qualifier is None or _names_a_pack(scope, expr.name):
        attribute = scope.names.attribute(scope.pack, owner, expr.name)
        if attribute and attribute.pack and has_to_be_given(attribute):
            scope.model.graph.add_demand(scope.owner, expr)
        return attribute.type if attribute else UNKNOWN
    coerce(scope, expr.owner, owner, builtins.PIECE, "A bearer")
    holder = scope.names.definition(scope.pack, expr.name.holder, "ability", "option")
    member = holder and words.member_of(scope, holder, expr.name)
    if not (holder and member):
        return UNKNOWN
    scope.depend(holder, "mentions", expr)
    if isinstance(member, Value) and [it.word for it in member.parameters] not in ([], ["self"]):
        message = f"`{member}` needs things in parentheses, so it cannot be read like an attribute."
        return scope.report(codes.TYPE_MISMATCH, expr, message, f"Write `{signature(member)}`.")
    return _use(scope, member, expr)
