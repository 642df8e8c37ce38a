"""Finds the declared counter that serves a piece."""

from collections.abc import Iterable

from hon_dsl.diagnostics import Note, codes
from hon_dsl.model.model import Model
from hon_dsl.model.names import Names
from hon_dsl.model.scope import Scope
from hon_dsl.model.symbols import Attribute, Blueprint, Counter, Element, Kind, MadeUp, Pack
from hon_dsl.model.types import comparable
from hon_dsl.runtime.names import loosely
from hon_dsl.runtime.rules.cardboard import best_counters
from hon_dsl.syntax import ast


def namesakes(pack: Pack, name: str) -> list[Counter]:
    """The counters of that name that a pack sees, whatever their sides and kinds."""
    return [it for each in (*pack.sees, pack) for it in each.counters.get(loosely(name), ())]


def best(counters: Iterable[Counter], name: str, side: str) -> list[Counter]:
    offers = ((each.pack, each) for each in counters)
    return [it for _, it in best_counters(offers, name, side, lambda a, b: b in a.sees)]


def counters_for(model: Model, pack: Pack, name: str, kind: Kind, side: str = "") -> list[Counter]:
    """The one that serves such a piece in that pack's games, or else all that clash."""
    printed = ((it, model.blueprints.get(it.node.piece)) for it in namesakes(pack, name))
    return best((it for it, its in printed if its and comparable(its.kind, kind)), name, side)


def counter_of_element(model: Model, pack: Pack, element: Element) -> Counter | None:
    """That of its own name, or else that of its kind's."""
    kind = element.blueprint.kind
    found = (counters_for(model, pack, it, kind) for it in (element.blueprint.name, kind.word))
    return next((each[0] for each in found if each), None)


def printed_on(pack: Pack, kind: Kind) -> dict[Attribute, ast.Expr | None]:
    """The inputs that packs give a kind, the inherited ones first, each with its default."""
    declared = [it for each in (*pack.sees, pack) for it in each.attributes]
    found: dict[Attribute, ast.Expr | None] = {}
    for owner in reversed(kind.ancestry):
        for each in (it for it in declared if it.owner is owner):
            if (attribute := each.refines or each).is_input:
                found[attribute] = getattr(each.node, "default", None) or found.get(attribute)
    return found


def with_bases(model: Model, counter: MadeUp) -> list[Blueprint]:
    """Its description, after those of the counters that it is based on."""
    chain = [model.blueprints[counter.node.piece]]
    while base := chain[0].base:
        chain.insert(0, model.blueprints[base.node.piece])
    return chain


def as_printed(model: Model, counter: MadeUp) -> Blueprint:
    """Its description, with all that it takes from the counters that it is based on."""
    chain = with_bases(model, counter)
    settings = {attribute: it for each in chain for attribute, it in each.settings.items()}
    bears = {model.meanings.get(it.name): it for each in chain for it in each.bears}
    return Blueprint(chain[-1].kind, counter.name, None, settings, list(bears.values()))


def report_clash(names: Names, at: ast.Node, name: str, found: list[Counter]) -> None:
    one, other = found[:2]
    if one.pack is not other.pack:
        message = f'The packs {one.pack} and {other.pack} each have a counter "{name}".'
        advice = f'Say which, in this pack: `counter "{name}": {one.pack}."{one.name}"`.'
    elif one.side != other.side:
        message = f'"{name}" could be the counter for {one.side} or that for {other.side}.'
        advice = "Say which side it is for."
    else:
        message = f'"{name}" could be either of two counters.'
        advice = "Spell it exactly as it is declared, or rename one of them."
    notes = [Note(each.span, "One is here.") for each in (one, other)]
    names.report(codes.AMBIGUOUS_NAME, at, message, advice, *notes)


def base_called(scope: Scope, piece: ast.Piece, derived: MadeUp | None) -> MadeUp | None:
    """The counter that a piece of an example, or the `derived` counter, is based on.

    A declared counter is real data, and so is never based on one that is made up.
    """
    names, pack, name = scope.names, scope.pack, piece.counter
    assert name
    home = pack if name.qualifier is None else names.pack_called(pack, name.qualifier)
    candidates = [it for it in namesakes(home, name.text) if it is not derived] if home else []
    side = derived.side if isinstance(derived, Counter) else _side_of(piece)
    found = best(candidates, name.text, side) or ([] if side else candidates)
    if not isinstance(derived, Counter):
        made_up = names.peek(pack, name, names.made_up)
        if not found or (made_up and not any(made_up.pack in it.pack.sees for it in found)):
            advice = "Declare it with `made up`, or put a kind before the name."
            if candidates:
                advice = f"Its counter is only for {candidates[0].side}."
            known = (it.name for each in (pack, *pack.sees) for it in each.declared_counters)
            return names.resolve(pack, name, names.made_up, advice=advice, also=known)
    if not found:
        known = (it.name for each in (pack, *pack.sees) for it in each.declared_counters)
        others = (each for each in known if loosely(each) != loosely(name.text))
        advice = "Start from a kind, such as `infantry`, or from a `counter` for the same side."
        names.report_unknown(pack, name, "counter", others, advice)
    elif found[1:]:
        report_clash(names, name, name.text, found)
    else:
        scope.model.meanings[name] = found[0]
        return found[0]
    return None


def _side_of(piece: ast.Piece) -> str:
    said = (it.value for it in ast.only(ast.Setting, piece.details) if it.name.text == "side")
    return next((each.text for each in said if isinstance(each, ast.Word)), "")
