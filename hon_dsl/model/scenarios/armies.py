"""A scenario's armies, and the formations that several scenarios share."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from hon_dsl.diagnostics import Note, codes
from hon_dsl.model import builtins
from hon_dsl.model.catalogue.finding import Place
from hon_dsl.model.catalogue.items import Item
from hon_dsl.model.catalogue.resolving import item_for, option_for, spelling_of
from hon_dsl.model.declaring import check_quoted_name
from hon_dsl.model.names import Names
from hon_dsl.model.pieces import check_bearer, check_details
from hon_dsl.model.placement import check_notes
from hon_dsl.model.scope import Scope
from hon_dsl.model.symbols import (
    ArmyLine,
    Blueprint,
    Definition,
    Kind,
    every_line,
    notes,
    ungrouped,
)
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
        [formation.tile] = _Lines(scope, [node]).read([tile], builtins.TILE, Place(scope.pack))


def contents_of(names: Names, item: Item) -> ArmyLine:
    """An item as a line with its units. An option's details are checked as if it were a tile."""
    node = item.node
    scope = Scope(names, next(it for it in names.model.packs if it.name == item.box.pack))
    names.model.meanings[node.name] = item
    if item.keyword == "option" and node.kind:
        scope.report(codes.MISPLACED, node.kind, "An option has no kind.", "Remove this.")
    keyword, kind = ast.Keyword(node.span, "tile"), node.kind if item.keyword == "tile" else None
    units = tuple(each for each in item.units if each.keyword.text == "unit")
    tile = ast.Entry(node.span, keyword, node.name, None, None, kind, node.details, units)
    return _Lines(scope, [], in_box=True).entry(tile, builtins.TILE, Place(scope.pack))


def check_armies(scope: Scope, scenario: Definition, armies: list[ast.Army]) -> None:
    firsts: dict[str, ast.Army] = {}
    reader = _Lines(scope, armies)
    boxes = tuple(notes(scenario.body, "box"))
    for army in armies:
        side_called(scope, army.side)
        for block in (army.body, *(each.body for each in _entries(army.body))):
            check_notes(scope, block, "army")
        if (first := firsts.setdefault(army.side.text, army)) is not army:
            scope.names.report_duplicate(
                f"The army of {army.side.text}", army.side, first.side.span
            )
        lines = reader.read(army.body, builtins.TILE, Place(scope.pack, army.side.text, boxes))
        if sum(line.size for line in lines) > _LARGEST_ARMY:
            message = f"An army has {_LARGEST_ARMY:,} pieces and options at most."
            scope.report(codes.LIMIT, army.span.first_line, message, "Check its `x` counts.")
            continue
        scenario.armies[army] = lines
        for line in every_line(lines):
            _field(scope, scenario, line)
            for unit in every_line(line.default):
                _field(scope, scenario, unit)
    _check_defaults(scope, scenario)


def _check_defaults(scope: Scope, scenario: Definition) -> None:
    """An app gives one list for all the `unlisted` lines of a name, so they share a default."""
    firsts: dict[str, ArmyLine] = {}
    for line in every_line(each for army in scenario.armies.values() for each in army):
        first = firsts.setdefault(line.name, line) if line.keyword == "unlisted" else line
        if _headcount(first.default) != _headcount(line.default):
            message = "Another `unlisted` line has this name, and stands for other units."
            note = Note(first.node.name.span, "The other is here.")
            scope.report(codes.DUPLICATE_NAME, line.node.name, message, "Rename one.", note)


def _headcount(lines: Iterable[ArmyLine]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for line in lines:
        counts[loosely(line.name)] += line.copies or 1
    return counts


def _with_units(units: tuple[ArmyLine, ...], own: tuple[ArmyLine, ...]) -> tuple[ArmyLine, ...]:
    """What a recruited item holds, given its box's units and the lines that stand below it.

    The author's units replace the box's, unless they are bought at a price of their own. Those of
    the box that are left over become the default of an `unlisted` line.
    """
    listed = [it for it in ungrouped(own) if it.keyword == "unit" and not (it.item or it.price)]
    unlisted = next((it for it in own if it.keyword == "unlisted"), None)
    if unlisted is None:
        return own if listed else units + own
    if not _headcount(listed) <= _headcount(units):
        return own
    left = _headcount(units) - _headcount(listed)
    default = []
    for unit in units:
        if count := min(left[loosely(unit.name)], unit.copies or 1):
            left[loosely(unit.name)] -= count
            default.append(replace(unit, copies=count if count > 1 else None))
    return tuple(replace(it, default=tuple(default)) if it is unlisted else it for it in own)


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
    def __init__(
        self, scope: Scope, holders: Iterable[ast.Army | ast.Formation], *, in_box: bool = False
    ) -> None:
        self.scope = scope
        self.in_box = in_box
        entries = (each for holder in holders for each in _entries(holder.body))
        self.introduced = {
            loosely(it.name.text) for it in entries if it.keyword.text == "option" and it.body
        }

    def read(
        self, block: Iterable[ast.ArmyLine], bearer: Kind, place: Place
    ) -> tuple[ArmyLine, ...]:
        return tuple(
            self.entry(line, bearer, place)
            if isinstance(line, ast.Entry)
            else ArmyLine(line, "unlisted", line.name.text)
            for line in block
            if not isinstance(line, ast.Note | ast.Broken)
        )

    def entry(self, entry: ast.Entry, bearer: Kind, place: Place) -> ArmyLine:
        scope, keyword = self.scope, entry.keyword.text
        check_quoted_name(scope, entry.name)
        if entry.copies and entry.copies.value < 1:
            message = "There must be one or more of it."
            scope.report(codes.OUT_OF_RANGE, entry.copies, message, "Remove the line.")
        if keyword == "recruit":
            return self.recruit(entry, bearer, place)
        line = ArmyLine(entry, keyword, entry.name.text)
        if keyword in ("tile", "unit"):
            line = replace(line, blueprint=self.piece(entry, keyword))
        elif extra := entry.kind or next(iter(entry.details), None):
            message = "Only a `tile` or `unit` line has a kind and attributes."
            scope.report(codes.MISPLACED, extra, message, "Remove this.")
        if keyword == "formation":
            line = self.formation(entry) or replace(line, is_understood=False)
        elif keyword == "option":
            line = self.option(line, entry, bearer)
        holds = self.below(line, entry, bearer, place)
        return replace(
            line,
            copies=entry.copies.value if entry.copies else None,
            price=entry.price.value if entry.price else line.price,
            holds=line.holds + holds,
            is_understood=line.is_understood and not ast.only(ast.Broken, entry.body),
        )

    def below(
        self, line: ArmyLine, entry: ast.Entry, bearer: Kind, place: Place
    ) -> tuple[ArmyLine, ...]:
        if line.keyword == "tile":
            place = place._replace(tile=line.item)
        if line.blueprint and entry.copies:
            place = place._replace(times=place.times * entry.copies.value)
        if line.keyword != "group":
            place = place._replace(is_under_a_piece=True)
        return self.read(entry.body, line.blueprint.kind if line.blueprint else bearer, place)

    def recruit(self, entry: ast.Entry, bearer: Kind, place: Place) -> ArmyLine:
        scope = self.scope
        if self.in_box:
            message = "Nothing in a box can recruit."
            scope.report(codes.MISPLACED, entry.keyword, message, "Recruit it in an army.")
        if self.in_box or not (item := item_for(scope, entry, place)):
            # What stands below it cannot be told apart without it, so that is left unread.
            return ArmyLine(entry, "option", entry.name.text, is_understood=False)
        contents = scope.names.memoized(contents_of, item)
        scope.names.budget.count_things(entry.span, min(contents.size, _LARGEST_ARMY) * _A_LINE)
        line, units = self.taken_from_box(entry, item, contents, bearer)
        copies = entry.copies.value if entry.copies else item.markers
        # On an option with markers, `x2` counts those. On any other it buys two.
        times = (copies or 1) if line.blueprint or (units and not item.markers) else 1
        if times > 1 and not line.blueprint:
            units = tuple(replace(it, copies=(it.copies or 1) * times) for it in units)
        holds = _with_units(units, self.below(line, entry, bearer, place))
        brings_units = any(each.keyword in ("unit", "unlisted") for each in ungrouped(holds))
        return replace(
            line,
            copies=copies,
            price=entry.price.value if entry.price else (item.price or 0) * times * place.times,
            is_priced=bool(entry.price) or item.price is not None,
            holds=holds,
            has_unknown_effect=not (line.blueprint or line.option or brings_units),
            is_understood=not ast.only(ast.Broken, entry.body),
        )

    def taken_from_box(
        self, entry: ast.Entry, item: Item, contents: ArmyLine, bearer: Kind
    ) -> tuple[ArmyLine, tuple[ArmyLine, ...]]:
        """The tile, unit or option that an item is, and the units that come with it."""
        name, units = spelling_of(item, entry.name.text), contents.holds
        line = ArmyLine(entry, item.keyword, name, item=item)
        if item.keyword == "tile":
            return replace(line, blueprint=self.piece_like(contents, entry, name)), units
        option = option_for(self.scope, entry, item)
        if option is None and _is_one_unit(item, entry, units):
            blueprint = self.piece_like(units[0], entry, name)
            return replace(line, keyword="unit", blueprint=blueprint), units[0].holds
        if extra := entry.kind or next(iter(entry.details), None):
            message = f"The {item} is no piece, so it has no kind or attributes."
            advice = "List its units below it, and put this on one." if units else "Remove this."
            self.scope.report(codes.MISPLACED, extra, message, advice)
        if option:
            self.check_option(entry.name, option, bearer)
        return replace(line, option=option), units

    def piece_like(self, printed: ArmyLine, entry: ast.Entry, name: str) -> Blueprint:
        """The piece in the box, with the kind and details of the line that recruits it."""
        assert printed.blueprint
        plain = replace(entry, name=ast.String(entry.name.span, name))
        blueprint = self.piece(plain, printed.keyword, printed.blueprint.kind)
        inherited = printed.blueprint.settings.items()
        settings = {it: value for it, value in inherited if fits(blueprint.kind, it.owner)}
        blueprint.defaults = printed.blueprint.defaults - blueprint.settings.keys()
        blueprint.settings = settings | blueprint.settings
        blueprint.bears[:0] = printed.blueprint.bears
        return blueprint

    def piece(self, entry: ast.Entry, keyword: str, usual: Kind | None = None) -> Blueprint:
        scope = self.scope
        scope.check_plain(entry.name)
        base = builtins.TILE if keyword == "tile" else builtins.UNIT
        kind = kind_called(scope, entry.kind) if entry.kind else usual or base
        if entry.kind and kind and not fits(kind, base):
            message = f"{kind.described.capitalize()} is not a kind of {base}."
            line = next((it for it in (builtins.UNIT, builtins.TILE) if fits(kind, it)), None)
            advice = f"Start the line with `{line}`." if line else "Put it on the map with `place`."
            advice = advice if entry.keyword.text == keyword else f"Write a kind of {base}."
            scope.report(codes.TYPE_MISMATCH, entry.kind, message, advice)
        blueprint = Blueprint(kind or base, entry.name.text)
        if kind:
            check_details(scope, blueprint, entry.details, fixed=True)
        if self.in_box:
            blueprint.defaults = frozenset(each for each in blueprint.settings if each.is_input)
        return blueprint

    def formation(self, entry: ast.Entry) -> ArmyLine | None:
        scope = self.scope
        if scope.scenario is None:
            message = "A formation cannot hold another formation."
            message = "A box cannot hold a formation." if self.in_box else message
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
        self.check_option(name, option, bearer)
        return replace(line, option=option, price=option.price or 0)

    def check_option(self, name: ast.String, option: Definition, bearer: Kind) -> None:
        scope = self.scope
        check_bearer(scope, name, option, bearer)
        if option.parameters:
            message = f"The {option} has parameters, which an army cannot give it."
            scope.report(
                codes.TYPE_MISMATCH, name, message, "Give it to a tile or unit with `with`."
            )


def _is_one_unit(item: Item, entry: ast.Entry, units: tuple[ArmyLine, ...]) -> bool:
    """Whether the option is a single unit of its own name, and the author lists no others."""
    below = (it.keyword.text for it in ast.only(ast.Entry, entry.body))
    if (
        not {"unit", "group"}.isdisjoint(below)
        or ast.only(ast.Unlisted, entry.body)
        or item.markers
    ):
        return False
    return _headcount(units) == {loosely(item.name): 1}
