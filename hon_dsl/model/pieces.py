"""Descriptions of pieces, and of the abilities and options that they bear."""

from collections.abc import Sequence

from hon_dsl.diagnostics import codes, listing
from hon_dsl.syntax import ast

from . import builtins
from .cardboard.counters import base_called
from .cycles import cycle_error
from .expressions import arguments, check, coerce, constant, infer, resolve_ability, unchecked
from .expressions.references import has_to_be_given
from .names import Names
from .scope import Scope
from .symbols import Attribute, Blueprint, Counter, Definition, Kind, MadeUp, Pack
from .types import POSITION, ListOf, Maybe, Type, as_kind, comparable, fits
from .written_types import kind_called

_LONGEST_CHAIN = 25

_INSTEAD = {
    "name": "Give its name in quotes, after the kind.",
    "position": "Give its position with `at`, before the first comma.",
    "spaces": "Give its spaces with `on`, before the first comma.",
    "on_board": "It is on the board if it has a position. Give that with `at`, or leave it out.",
    "in_play": "A new piece is in play. Take it out afterwards with `discard(…)`.",
    "price": "A price comes from an army line's `costs`. Only an example can give one like this.",
}


def check_where(scope: Scope, where: ast.Expr) -> None:
    scope.model.graph.add_demand(scope.owner, where)
    found = infer(scope, where)
    if not fits(found, ListOf(POSITION)):
        coerce(scope, where, found, POSITION, "Where a piece goes")


def check_ability_ref(
    scope: Scope, ref: ast.AbilityRef, bearer: Type, *, fixed: bool = False
) -> None:
    definition: Definition | None = resolve_ability(scope, ref.keyword, ref.name)
    if definition is None:
        if fixed and isinstance(ref.name, ast.Word) and ref.name in scope.model.meanings:
            scope.report(codes.MISPLACED, ref.name, "This needs a name in quotes.", "Write it out.")
        unchecked(scope, ref.arguments)
        return
    scope.depend(definition, "brings", ref)
    check_arguments(scope, ref, ref.arguments, definition, fixed=fixed)
    check_bearer(scope, ref, definition, bearer)


def check_bearer(scope: Scope, at: ast.Node, definition: Definition, bearer: Type) -> None:
    if definition.bearer and as_kind(bearer) and not comparable(bearer, definition.bearer):
        message = (
            f"The {definition} is borne by {definition.bearer.described}, not {bearer.described}."
        )
        scope.report(codes.TYPE_MISMATCH, at, message, "Give it to a piece of that kind.")


def check_arguments(
    scope: Scope, at: ast.Node, given: Sequence[ast.Expr], definition: Definition, *, fixed: bool
) -> None:
    wanted = definition.parameters
    if definition.bearer and all(isinstance(each.type, Maybe) for each in wanted[len(given) :]):
        wanted = wanted[: len(given)]
    if fixed and len(given) == len(wanted):
        for each, parameter in zip(given, wanted, strict=True):
            constant(scope, each, parameter.type, f"The `{parameter}` of {definition}")
    else:
        arguments(scope, at, given, f"The {definition}", wanted)


def check_details(
    scope: Scope,
    blueprint: Blueprint,
    details: Sequence[ast.Setting | ast.AbilityRef],
    *,
    fixed: bool,
) -> None:
    """A fixed description is written before the game, so all its values are constants."""
    for detail in details:
        if isinstance(detail, ast.AbilityRef):
            check_ability_ref(scope, detail, blueprint.kind, fixed=fixed)
            blueprint.bears.append(detail)
        elif detail.name.text in ("at", "on"):
            scope.report(
                codes.MISPLACED,
                detail,
                "The position comes first.",
                "Put it before the first comma.",
            )
        elif (attribute := scope.names.attribute(scope.pack, blueprint.kind, detail.name)) is None:
            continue
        elif not (attribute.changeable or (attribute.word == "price" and scope.example)):
            advice = _INSTEAD[attribute.word]
            scope.report(
                codes.MISPLACED, detail, f"`{attribute}` cannot be given like this.", advice
            )
        elif attribute in blueprint.settings:
            scope.names.report_duplicate(
                f"`{attribute}`", detail, blueprint.settings[attribute].span
            )
        else:
            (constant if fixed else check)(scope, detail.value, attribute.type, f"`{attribute}`")
            blueprint.settings[attribute] = detail.value


def check_piece(
    scope: Scope, piece: ast.Piece, *, fixed: bool = False, chain: tuple[MadeUp, ...] = ()
) -> Blueprint | None:
    blueprint = _outline(scope, piece, chain)
    if piece.where:
        check_where(scope, piece.where)
    if blueprint is None:
        return None
    failures = scope.names.failures
    check_details(scope, blueprint, piece.details, fixed=fixed)
    scope.model.blueprints[piece] = blueprint
    if not chain and not blueprint.base and failures == scope.names.failures:
        _check_complete(scope, piece, blueprint)
    return blueprint


def _outline(scope: Scope, piece: ast.Piece, chain: tuple[MadeUp, ...]) -> Blueprint | None:
    if piece.kind:
        kind = kind_called(scope, piece.kind)
        if kind is None:
            return None
        return Blueprint(kind, piece.counter.text if piece.counter else kind.word)
    assert piece.counter
    if not (scope.example or chain):
        advice = f"Put it before the name, as in `unit {piece.counter.span.text}`."
        scope.report(codes.MISSING, piece.counter, "This piece needs a kind.", advice)
        return None
    base = base_called(scope, piece, chain[-1] if chain else None)
    printed = base and made_up_blueprint(scope, base, chain)
    return Blueprint(printed.kind, base.name, base) if base and printed else None


def made_up_blueprint(
    scope: Scope, counter: MadeUp, chain: tuple[MadeUp, ...] = ()
) -> Blueprint | None:
    piece = counter.node.piece
    noun = "counter" if isinstance(counter, Counter) else "made-up counter"
    if counter in chain:
        cycle = [*chain[chain.index(counter) :], counter]
        names, spans = [f'"{each.name}"' for each in cycle], [each.span for each in cycle[:-1]]
        scope.model.diagnostics.append(cycle_error("kinds", names, [*spans]))
    elif len(chain) > _LONGEST_CHAIN:
        message = f"Too many {noun}s are based one on another."
        scope.report(codes.LIMIT, counter.span, message, "Base it on a kind.")
    elif piece not in scope.model.meanings:
        scope.model.meanings[piece] = counter
        if piece.where:
            home = "on the map" if isinstance(counter, Counter) else "in the example"
            message = f"A {noun} is not on the board."
            scope.report(codes.MISPLACED, piece.where, message, f"Give the position {home}.")
        return check_piece(
            Scope(scope.names, counter.pack), piece, fixed=True, chain=(*chain, counter)
        )
    return scope.model.blueprints.get(piece)


def _without_default(names: Names, pack: Pack, kind: Kind) -> list[Attribute]:
    attributes = names.attributes_of(pack, kind)
    defaulted = {each.refines for each in attributes if getattr(each.node, "default", None)}
    return [it for it in attributes if it.pack and has_to_be_given(it) and it not in defaulted]


def _check_complete(scope: Scope, piece: ast.Piece, blueprint: Blueprint) -> None:
    needed = scope.names.memoized(_without_default, scope.pack, blueprint.kind)
    missing = [f"`{each}`" for each in needed if each not in blueprint.settings]
    if missing:
        message = f"{blueprint.kind.described.capitalize()} needs {listing(missing)}."
        scope.report(codes.MISSING, piece, message, f"Add `, {missing[0][1:-1]} …`.")


def default_bearer(definition: Definition) -> Kind | None:
    return {"ability": builtins.UNIT, "option": builtins.PIECE}.get(definition.kind)
