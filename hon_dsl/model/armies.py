"""A scenario's armies."""

from hon_dsl.diagnostics import Code
from hon_dsl.runtime.names import loosely
from hon_dsl.syntax import ast

from . import builtins
from .declaring import check_quoted_name
from .pieces import check_bearer, check_details
from .placement import first_line
from .scope import Scope
from .symbols import Blueprint, Definition, Kind
from .types import fits
from .words import side_called
from .written_types import kind_called

_MOST_PIECES = 10_000


def check_armies(scope: Scope, scenario: Definition, armies: list[ast.Army]) -> None:
    entries = [each for army in armies for each in army.walk() if isinstance(each, ast.Entry)]
    introduced = {
        loosely(it.name.text) for it in entries if it.keyword.text == "option" and it.body
    }
    firsts: dict[str, ast.Army] = {}
    for army in armies:
        side_called(scope, army.side)
        if (first := firsts.setdefault(army.side.text, army)) is not army:
            scope.names.report_duplicate(
                f"The army of {army.side.text}", army.side, first.side.span
            )
        if _Lines(scope, scenario, introduced).check(army.body, builtins.TILE) > _MOST_PIECES:
            message = f"An army has {_MOST_PIECES:,} pieces at most."
            scope.report(Code.LIMIT, first_line(army), message, "Check its `x` counts.")


class _Lines:
    def __init__(self, scope: Scope, scenario: Definition, introduced: set[str]) -> None:
        self.scope = scope
        self.scenario = scenario
        self.introduced = introduced

    def check(self, lines: ast.Block, bearer: Kind) -> int:
        """Returns how many pieces they come to."""
        pieces = 0
        for entry in ast.only(ast.Entry, lines):
            check_quoted_name(self.scope, entry.name)
            if entry.copies and entry.copies.value < 1:
                message = "There must be one or more of it."
                self.scope.report(Code.OUT_OF_RANGE, entry.copies, message, "Remove the line.")
            if entry.keyword.text in ("tile", "unit"):
                copies = entry.copies.value if entry.copies else 1
                pieces += copies * (1 + self.check(entry.body, self.piece(entry)))
                continue
            if extra := entry.kind or next(iter(entry.details), None):
                message = "Only a tile or a unit has a kind and attributes."
                self.scope.report(Code.MISPLACED, extra, message, "Remove this.")
            if entry.keyword.text == "option":
                self.option(entry, bearer)
            pieces += self.check(entry.body, bearer)
        return pieces

    def piece(self, entry: ast.Entry) -> Kind:
        scope = self.scope
        scope.check_plain(entry.name)
        base = builtins.TILE if entry.keyword.text == "tile" else builtins.UNIT
        kind = kind_called(scope, entry.kind) if entry.kind else base
        if entry.kind and kind and not fits(kind, base):
            message = f"{kind.described.capitalize()} is not a kind of {base}."
            line = next((it for it in (builtins.UNIT, builtins.TILE) if fits(kind, it)), None)
            advice = f"Start the line with `{line}`." if line else "Put it on the map with `place`."
            scope.report(Code.TYPE_MISMATCH, entry.kind, message, advice)
        blueprint = Blueprint(kind or base, entry.name.text)
        if kind:
            check_details(scope, blueprint, entry.details, fixed=True)
        scope.model.blueprints[entry] = blueprint
        # A unit wins over a tile of the same name, as a hero's does.
        if base is builtins.UNIT or blueprint.name not in self.scenario.pieces:
            self.scenario.pieces[blueprint.name] = blueprint.kind
        return blueprint.kind

    def option(self, entry: ast.Entry, bearer: Kind) -> None:
        scope, name = self.scope, entry.name
        options = scope.names.definitions["option"]
        is_exact = options.find(name.text, [scope.pack, *scope.pack.sees], exactly=True)
        if not is_exact and name.qualifier is None and loosely(name.text) in self.introduced:
            return
        advice = "Declare it, or list its units on indented lines below it."
        if option := scope.names.resolve(scope.pack, name, options, advice=advice):
            scope.depend(option, "brings", name)
            check_bearer(scope, name, option, bearer)
            if option.parameters:
                message = f"The {option} has parameters, which an army cannot give it."
                scope.report(
                    Code.TYPE_MISMATCH, name, message, "Give it to a tile or unit with `with`."
                )
