"""Kinds, terms, values, events, inputs and top-level state."""

from collections import Counter

from hon_dsl.diagnostics import codes
from hon_dsl.syntax import ast

from . import builtins
from .clauses import check_guarded_body
from .cycles import cycle_error
from .declaring import declarations
from .expressions import check, constant, evaluate_constant
from .graph import Permission
from .pieces import made_up_blueprint
from .placement import check_notes
from .scope import Scope
from .symbols import Attribute, Constant, Event, GameState, Input, Kind, Routine, Symbol, floor_of
from .types import NUMBER, YES_NO, fits
from .written_types import kind_called, parameters, stored_type, type_of

_LONGEST_ANCESTRY = 25
_MOST_ATTRIBUTES = 300


def link_kinds(scope: Scope) -> None:
    parents: dict[Kind, Kind | None] = {}
    for kind in scope.pack.vocabulary:
        if isinstance(kind, Kind) and isinstance(kind.node, ast.Kind):
            written = kind.node.parent
            parents[kind] = (
                kind_called(scope.but(owner=kind), written) if written else builtins.PIECE
            )
    for kind in list(parents):
        # Kinds are linked from the top down, so that no ancestry is ever longer than the limit.
        line: list[tuple[Kind, Kind | None]] = []
        above: Kind | None = kind
        while above and above in parents:
            line.append((above, parents.pop(above)))
            above = line[-1][1]
        if above and (cycle := [each for each, _ in line]) and above in cycle:
            _report_cycle(scope, [cycle[-1], *cycle[cycle.index(above) :]])
            line[-1] = (cycle[-1], None)
        for each, parent in reversed(line):
            _link(scope, each, parent)


def _link(scope: Scope, kind: Kind, parent: Kind | None) -> None:
    above = parent.ancestry if parent else []
    if kind in above:
        # This cycle runs through packs that require each other.
        _report_cycle(scope, [kind, *above[: above.index(kind) + 1]])
        parent = None
    elif len(above) > _LONGEST_ANCESTRY and kind.span:
        message = f"This kind has more than {_LONGEST_ANCESTRY} kinds above it."
        scope.report(codes.LIMIT, kind.span, message, "Give it a nearer parent.")
        parent = None
    kind.parent, kind.damaged = parent or builtins.PIECE, parent is None


def _report_cycle(scope: Scope, cycle: list[Kind]) -> None:
    scope.model.diagnostics.append(cycle_error("kinds", cycle, [it.span for it in cycle[:-1]]))


def declare_signatures(scope: Scope) -> None:
    for symbol in scope.pack.vocabulary:
        inner, node = scope.but(owner=symbol), symbol.node
        if isinstance(symbol, Routine) and isinstance(node, ast.Value | ast.Event | ast.Input):
            symbol.parameters = parameters(inner, node.parameters, of="routine")
        if isinstance(node, ast.Value):
            symbol.type = type_of(inner, node.type)
        elif isinstance(node, ast.Input | ast.State):
            symbol.type = stored_type(inner, node.type, is_input=isinstance(node, ast.Input))
    blocks = [
        (kind, node.body)
        for node in declarations(scope)
        if isinstance(node, ast.Kind | ast.KindExtension)
        if (kind := _kind_of(scope, node))
    ]
    # Parents go first, so that a kind can find the attribute whose default it replaces.
    declared: Counter[Kind] = Counter()
    for kind, body in sorted(blocks, key=lambda block: len(block[0].ancestry)):
        check_notes(scope, body, "kind")
        lines = iter(ast.only(ast.Attribute, body))
        for line in lines:
            declared[kind] += 1
            if sum(map(declared.__getitem__, kind.ancestry)) > _MOST_ATTRIBUTES:
                message = f"A kind has {_MOST_ATTRIBUTES} attributes at most, inherited ones too."
                scope.report(codes.LIMIT, line.name, message, "Keep some of them in a list.")
                # The kind may be a bundled one, which later checks share, so it is left unmarked.
                for unread in (line, *lines):
                    scope.names.excuse(scope.pack, unread)
                break
            _declare_attribute(scope, kind, line)


def _kind_of(scope: Scope, node: ast.Kind | ast.KindExtension) -> Kind | None:
    if isinstance(node, ast.Kind):
        return scope.model.meaning(node.name, Kind)
    return kind_called(scope, node.name)


def _declare_attribute(scope: Scope, kind: Kind, line: ast.Attribute) -> None:
    scope.check_plain(line.name)
    type_ = stored_type(scope, line.type, is_input=bool(line.is_input))
    attribute = Attribute(line.name.text, scope.pack, line, type_, kind, bool(line.is_input))
    for other in scope.names.attributes_of(scope.pack, kind, attribute.word):
        may_be_hidden = line.secrecy and other.word in ("name", "price") and not line.default
        if (other.pack or may_be_hidden) and other.owner is not kind and other.type == type_:
            attribute.refines = other.refines or other
        elif other.pack in (None, scope.pack):
            scope.names.report_duplicate(f"The attribute `{attribute}`", line.name, other.span)
            return
    scope.model.meanings[line.name] = attribute
    scope.names.add_attribute(attribute)
    scope.pack.attributes.append(attribute)


def check_vocabulary(scope: Scope) -> None:
    for symbol in scope.pack.vocabulary:
        check_symbol(scope.but(owner=symbol), symbol)
    for attribute in scope.pack.attributes:
        _check_attribute(scope, attribute)
    for counter in scope.pack.made_up_counters:
        made_up_blueprint(scope, counter)
    seen: dict[Symbol, ast.Node] = {}
    for line in scope.pack.made_up_inputs:
        found = scope.names.resolve(scope.pack, line.name, scope.names.values)
        if isinstance(found, Input):
            constant(scope, line.value, found.type, f"`{found}`")
            if seen.setdefault(found, line) is not line:
                scope.names.report_duplicate(f"A made-up `{found}`", line, seen[found].span)
        elif found:
            message = f"`{found}` is not an input, so there is nothing to make up."
            scope.report(codes.TYPE_MISMATCH, line.name, message, "Remove this line.")


def check_symbol(scope: Scope, symbol: Symbol) -> None:
    node = symbol.node
    if not isinstance(symbol, Kind):
        check_notes(scope, symbol.body, "word")
    if isinstance(symbol, Routine):
        scope = scope.with_locals(*symbol.parameters)
    if isinstance(symbol, Constant):
        evaluate_constant(scope, symbol)
    elif isinstance(node, ast.Value):
        check(
            scope.but(read_only_as="A value", computes=symbol),
            node.base,
            symbol.type,
            f"`{symbol}`",
        )
    elif isinstance(symbol, Event):
        check_guarded_body(scope, symbol.body, "an event", Permission(symbol))
    elif isinstance(node, ast.Input) and node.default:
        inner = scope.but(read_only_as="A default", computes=symbol)
        check(inner, node.default, symbol.type, f"The default of `{symbol}`")
    elif isinstance(symbol, GameState) and isinstance(node, ast.State):
        check_state(scope, symbol, node)


def check_state(scope: Scope, symbol: Symbol, node: ast.State) -> None:
    constant(scope, node.value, symbol.type, f"The first value of `{symbol}`")
    _check_floor(scope, symbol, node.floor, node.value)
    if node.secrecy and node.secrecy.unless:
        message = "Only an attribute of a kind can stop being secret."
        scope.report(codes.MISPLACED, node.secrecy.unless, message, "Remove the `unless`.")


def _check_floor(
    scope: Scope, symbol: Symbol, written: ast.Floor | None, first: ast.Expr | None
) -> None:
    least, value = floor_of(symbol), scope.model.constants.get(first) if first else None
    if written and not fits(symbol.type, NUMBER):
        message = f"`{symbol}` is {symbol.type.described}, and `at least` is for numbers."
        scope.report(codes.TYPE_MISMATCH, written, message, "Remove the `at least`.")
    elif first and least is not None and isinstance(value, int) and value < least:
        message = f"`{symbol}` is never less than {least}, so it cannot start at {value}."
        scope.report(codes.OUT_OF_RANGE, first, message, f"Start it at {least} or more.")


def _check_attribute(scope: Scope, attribute: Attribute) -> None:
    node = attribute.node
    assert isinstance(node, ast.Attribute)
    check_notes(scope, node.body, "word")
    if node.default:
        constant(scope, node.default, attribute.type, f"The default of `{attribute}`")
    if node.floor and (attribute.is_input or attribute.refines):
        message = "This does not apply to an input, or to another default for an attribute."
        scope.report(codes.MISPLACED, node.floor, message, "Remove the `at least`.")
    else:
        _check_floor(scope, attribute, node.floor, node.default)
    if node.secrecy and node.secrecy.unless:
        switch = scope.names.attribute(scope.pack, attribute.owner, node.secrecy.unless)
        if switch and not fits(switch.type, YES_NO):
            message = f"`{switch}` is {switch.type.described}, but a secret ends on a yes or no."
            scope.report(
                codes.TYPE_MISMATCH, node.secrecy.unless, message, "Name a `yes/no` attribute."
            )
