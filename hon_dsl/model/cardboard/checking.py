"""Checks a pack's counters and printed values, and a scenario's use of them."""

from hon_dsl.diagnostics import codes
from hon_dsl.model.expressions import constant
from hon_dsl.model.pieces import made_up_blueprint
from hon_dsl.model.placement import check_notes
from hon_dsl.model.scope import Scope
from hon_dsl.model.symbols import Attribute, Counter, Definition, Input
from hon_dsl.model.types import comparable
from hon_dsl.runtime.names import exactly_as
from hon_dsl.syntax import ast

from .counters import counters_for, report_clash
from .faces import check_face
from .fielded import pieces_of, sees_counters

_MOST_NAMESAKES = 100


def check_cardboard(scope: Scope) -> None:
    pack = scope.pack
    for counter in pack.declared_counters:
        made_up_blueprint(scope, counter)
    for node in dict.fromkeys(each.node for each in pack.declared_counters):
        check_notes(scope, node.body, "counter")
        if node.side:
            scope.check_plain(node.side)
        _check_only_inputs(scope, node.piece)
    for same in pack.counters.values():
        _check_distinct(scope, same)
    _check_printed(scope)
    for face in pack.faces:
        check_face(scope, face)


def _check_only_inputs(scope: Scope, piece: ast.Piece) -> None:
    for setting in ast.only(ast.Setting, piece.details):
        attribute = scope.model.meanings.get(setting.name)
        if isinstance(attribute, Attribute) and attribute.changeable and not attribute.is_input:
            advice = "Put it on the army line or the `place` line instead."
            if attribute.word == "side":
                advice = f"Write `for {setting.value.span.text}` before the colon."
            message = f"`{attribute}` is not an input, so it is not printed on a counter."
            scope.report(codes.MISPLACED, setting, message, advice)


def _check_distinct(scope: Scope, same: list[Counter]) -> None:
    """A hero and his recruitment tile may share a name, since their kinds tell them apart."""
    if same[_MOST_NAMESAKES:]:
        message = f"A pack has {_MOST_NAMESAKES} counters of one name at most."
        scope.report(codes.LIMIT, same[_MOST_NAMESAKES].span, message, "Rename some of them.")
        return
    printed = [(it, its) for it in same if (its := scope.model.blueprints.get(it.node.piece))]
    for number, (counter, blueprint) in enumerate(printed):
        for other, its in printed[:number]:
            is_alike = exactly_as(other.name) == exactly_as(counter.name)
            if is_alike and other.side == counter.side and comparable(its.kind, blueprint.kind):
                scope.names.report_duplicate(f"The {counter}", counter.span, other.span)
                break


def _check_printed(scope: Scope) -> None:
    seen: dict[Input, ast.Printed] = {}
    for line in scope.pack.printed:
        check_notes(scope, line.body, "printed")
        found = scope.names.resolve(scope.pack, line.name, scope.names.values)
        if isinstance(found, Input):
            constant(scope, line.value, found.type, f"`{found}`")
            if (first := seen.setdefault(found, line)) is not line:
                scope.names.report_duplicate(f"A printed `{found}`", line, first.span)
        elif found:
            message = f"`{found}` is not an input, so the rules already say what it is."
            scope.report(codes.TYPE_MISMATCH, line.name, message, "Remove this line.")


def check_use(scope: Scope, scenario: Definition) -> None:
    """Finds the faces of a scenario's tiles, and reports the names on which two packs clash."""
    names, pack = scope.names, scope.pack
    lines = [line for block in ast.only(ast.Map, scenario.body) for line in block.body]
    for tile in (each for row in ast.only(ast.Row, lines) for each in row.tiles):
        found = names.search(pack, tile.name, [names.faces])
        if found[1:]:
            packs = " and ".join(dict.fromkeys(str(each) for each, _ in found[:2]))
            message = f"There are two faces called {tile.name.span.text}, in {packs}."
            advice = "Declare the one that you mean in this pack, or require only one of them."
            scope.report(codes.AMBIGUOUS_NAME, tile.name, message, advice)
        elif found:
            scenario.faces[tile.name.text] = found[0][1]
    reported: set[str] = set()
    for at, piece, side in pieces_of(scope.model, scenario) if sees_counters(pack) else ():
        rivals = counters_for(scope.model, pack, piece.name, piece.kind, side)
        if rivals[1:] and piece.name not in reported:
            reported.add(piece.name)
            report_clash(names, at, piece.name, rivals)
