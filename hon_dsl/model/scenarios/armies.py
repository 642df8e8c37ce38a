"""A scenario's armies, and the formations that several scenarios share."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from hon_dsl.diagnostics import codes
from hon_dsl.model import builtins
from hon_dsl.model.declaring import check_quoted_name
from hon_dsl.model.pieces import check_bearer, check_details
from hon_dsl.model.placement import check_notes
from hon_dsl.model.scope import Scope
from hon_dsl.model.symbols import ArmyLine, Blueprint, Definition, Kind, every_line
from hon_dsl.model.types import fits
from hon_dsl.model.words import side_called
from hon_dsl.model.written_types import kind_called
from hon_dsl.runtime.names import loosely
from hon_dsl.syntax import ast

_LARGEST_ARMY = 10_000
_A_LINE = 10
"""What a line of a formation counts as, each time that the formation is used."""


def check_formations(scope: Scope) -> None:
    for formation in scope.pack.formations:
        node = formation.node
        check_notes(scope, node.body, "formation")
        keyword = ast.Keyword(node.span, "tile")
        tile = ast.Entry(
            node.span, keyword, node.name, None, node.price, node.kind, node.details, node.body
        )
        [formation.tile] = _Lines(scope, [node]).read([tile], builtins.TILE)


def check_armies(scope: Scope, scenario: Definition, armies: list[ast.Army]) -> None:
    firsts: dict[str, ast.Army] = {}
    reader = _Lines(scope, armies)
    for army in armies:
        side_called(scope, army.side)
        for block in (army.body, *(each.body for each in _entries(army.body))):
            check_notes(scope, block, "army")
        if (first := firsts.setdefault(army.side.text, army)) is not army:
            scope.names.report_duplicate(
                f"The army of {army.side.text}", army.side, first.side.span
            )
        lines = reader.read(army.body, builtins.TILE)
        if sum(line.size for line in lines) > _LARGEST_ARMY:
            message = f"An army has {_LARGEST_ARMY:,} pieces and options at most."
            scope.report(codes.LIMIT, army.span.first_line, message, "Check its `x` counts.")
            continue
        scenario.armies[army] = lines
        for line in every_line(lines):
            _field(scope, scenario, line)


def _field(scope: Scope, scenario: Definition, line: ArmyLine) -> None:
    refs = line.blueprint.bears if line.blueprint else ()
    for brought in (line.option, *(scope.model.meanings.get(each.name) for each in refs)):
        if isinstance(brought, Definition):
            scope.depend(brought, "brings", line.node)
    # A unit wins over a tile of the same name, as a hero's does.
    if line.blueprint and (line.keyword == "unit" or line.name not in scenario.pieces):
        scenario.pieces[line.name] = line.blueprint.kind


def _entries(block: ast.Lines) -> Iterator[ast.Entry]:
    for entry in ast.only(ast.Entry, block):
        yield entry
        yield from _entries(entry.body)


class _Lines:
    def __init__(self, scope: Scope, holders: Iterable[ast.Army | ast.Formation]) -> None:
        self.scope = scope
        entries = (each for holder in holders for each in _entries(holder.body))
        self.introduced = {
            loosely(it.name.text) for it in entries if it.keyword.text == "option" and it.body
        }

    def read(self, block: Iterable[ast.ArmyLine], bearer: Kind) -> tuple[ArmyLine, ...]:
        return tuple(
            self.entry(line, bearer)
            if isinstance(line, ast.Entry)
            else ArmyLine(line, "unlisted", line.name.text)
            for line in block
            if not isinstance(line, ast.Note | ast.Broken)
        )

    def entry(self, entry: ast.Entry, bearer: Kind) -> ArmyLine:
        scope, keyword = self.scope, entry.keyword.text
        check_quoted_name(scope, entry.name)
        if entry.copies and entry.copies.value < 1:
            message = "There must be one or more of it."
            scope.report(codes.OUT_OF_RANGE, entry.copies, message, "Remove the line.")
        line = ArmyLine(entry, keyword, entry.name.text)
        if keyword in ("tile", "unit"):
            line = replace(line, blueprint=self.piece(entry))
        elif extra := entry.kind or next(iter(entry.details), None):
            message = "Only a `tile` or `unit` line has a kind and attributes."
            scope.report(codes.MISPLACED, extra, message, "Remove this.")
        if keyword == "formation":
            line = self.formation(entry) or replace(line, is_understood=False)
        elif keyword == "option":
            line = self.option(line, entry, bearer)
        holds = self.read(entry.body, line.blueprint.kind if line.blueprint else bearer)
        return replace(
            line,
            copies=entry.copies.value if entry.copies else None,
            price=entry.price.value if entry.price else line.price,
            holds=line.holds + holds,
            is_understood=line.is_understood and not ast.only(ast.Broken, entry.body),
        )

    def piece(self, entry: ast.Entry) -> Blueprint:
        scope = self.scope
        scope.check_plain(entry.name)
        base = builtins.TILE if entry.keyword.text == "tile" else builtins.UNIT
        kind = kind_called(scope, entry.kind) if entry.kind else base
        if entry.kind and kind and not fits(kind, base):
            message = f"{kind.described.capitalize()} is not a kind of {base}."
            line = next((it for it in (builtins.UNIT, builtins.TILE) if fits(kind, it)), None)
            advice = f"Start the line with `{line}`." if line else "Put it on the map with `place`."
            scope.report(codes.TYPE_MISMATCH, entry.kind, message, advice)
        blueprint = Blueprint(kind or base, entry.name.text)
        if kind:
            check_details(scope, blueprint, entry.details, fixed=True)
        return blueprint

    def formation(self, entry: ast.Entry) -> ArmyLine | None:
        scope = self.scope
        if scope.scenario is None:
            message = "A formation cannot hold another formation."
            scope.report(codes.MISPLACED, entry.keyword, message, "List both in the army.")
            return None
        advice = "Declare it at the top level, or write `tile` and list its units below."
        found = scope.names.resolve(scope.pack, entry.name, scope.names.formations, advice=advice)
        if not (found and found.tile):
            return None
        scope.names.budget.count_things(entry.span, min(found.tile.size, _LARGEST_ARMY) * _A_LINE)
        return replace(found.tile, node=entry)

    def option(self, line: ArmyLine, entry: ast.Entry, bearer: Kind) -> ArmyLine:
        scope, name = self.scope, entry.name
        options = scope.names.definitions["option"]
        is_exact = options.find(name.text, [scope.pack, *scope.pack.sees], exactly=True)
        if not is_exact and name.qualifier is None and loosely(name.text) in self.introduced:
            return line
        advice = "Declare it, or list its units on indented lines below it."
        option = scope.names.resolve(scope.pack, name, options, advice=advice)
        if option is None:
            return replace(line, is_understood=bool(entry.price))
        check_bearer(scope, name, option, bearer)
        if option.parameters:
            message = f"The {option} has parameters, which an army cannot give it."
            scope.report(
                codes.TYPE_MISMATCH, name, message, "Give it to a tile or unit with `with`."
            )
        return replace(line, option=option, price=option.price or 0)
