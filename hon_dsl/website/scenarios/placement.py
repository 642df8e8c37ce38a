"""Decides where on a sheet each line of a scenario and of its rules goes."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, assert_never

from hon_dsl import english
from hon_dsl.english import Sentence
from hon_dsl.model import Model
from hon_dsl.model.symbols import Definition, Part, notes
from hon_dsl.syntax import ast

from ..entries import linked
from .turn_guards import Dates, dates_allowed, dates_of
from .uses import Use


class Line(NamedTuple):
    use: Use
    part: Part
    node: ast.Member


class Item(NamedTuple):
    sentence: Sentence
    line: Line

    @property
    def source(self) -> Definition | None:
        """The rule that says it, unless the scenario does."""
        return None if self.line.use.role == "scenario" else self.line.use.definition

    @property
    def needs_its_source(self) -> bool:
        """A rule's sentence stands alone on a checklist, but a fold or "this unit" does not."""
        return bool(self.source and (self.source.kind != "rule" or self.sentence.code))


def line_behind(entry: Line | Item) -> Line:
    return entry.line if isinstance(entry, Item) else entry


def item_of(model: Model, sentence: Sentence, line: Line) -> Item:
    return Item(linked(model, sentence, line.part), line)


class Timed(NamedTuple):
    item: Item
    moment: ast.Moment | ast.ActionEnd | None
    dates: Dates


@dataclass
class Placed:
    to_agree: list[ast.Input | Item] = field(default_factory=list)
    before_deployment: list[Line | Item] = field(default_factory=list)
    """A `Line` is a whole set-up clause, which the checklist takes apart."""
    in_deployment: list[Item] = field(default_factory=list)
    after_deployment: list[Item] = field(default_factory=list)
    timed: list[Timed] = field(default_factory=list)
    checks: dict[ast.Ends | ast.Part, list[Item]] = field(default_factory=dict)
    rules: dict[Use, list[Item]] = field(default_factory=dict)

    @cached_property
    def elsewhere(self) -> set[Use]:
        """Those that have a line on the checklist or the turn track."""
        timed = (each.item for each in self.timed)
        entries = (*self.before_deployment, *self.in_deployment, *self.after_deployment, *timed)
        return {line_behind(each).use for each in entries}


def placed_lines(model: Model, scenario: Definition, uses: list[Use]) -> Placed:
    placer = _Placer(model, scenario)
    for use in uses:
        for part in use.parts:
            for node in part.body:
                placer.place(Line(use, part, node))
    return placer.placed


def texts_in(node: ast.Node) -> list[ast.Note]:
    """The `text` lines directly under a line, or the line itself if it is one."""
    lines = ast.only(ast.Note, (node, *getattr(node, "body", ())))
    return [each for each in lines if each.keyword.text == "text"]


def overridden_by(model: Model, lines: ast.Lines) -> set[object]:
    targets = (it for line in ast.only(ast.Overrides, lines) for it in line.targets)
    return {model.meanings[each.name] for each in targets}


def is_in_setup(moment: object, edge: str) -> bool:
    if not isinstance(moment, ast.Moment):
        return isinstance(moment, ast.Setup) and edge == "start of"
    return bool(moment.phase and moment.phase.text == "setup" and moment.edge.text == edge)


class _Placer:
    def __init__(self, model: Model, scenario: Definition) -> None:
        self.model, self.scenario, self.placed = model, scenario, Placed()

    def place(self, line: Line) -> None:
        node, placed = line.node, self.placed
        # A text that names its own moment goes there, whatever line it stands in.
        if moments := [note.moment for note in texts_in(node) if note.moment]:
            for said in english.said(self.model, line.part, [node], line.use.words):
                if said.moment in moments and isinstance(said.moment, ast.Moment):
                    self._at(
                        said.moment, item_of(self.model, said.sentence, line), dates_of(said.moment)
                    )
        if line.use.is_bookkeeping:
            return
        match node:
            case ast.Setup():
                placed.before_deployment.append(line)
            case ast.Timed():
                self._timed(line, node)
            case ast.Hook() | ast.Action():
                self._clause(line, node)
            case ast.Input():
                placed.to_agree += [] if english.is_hidden(node) else [node]
            case ast.Require() if line.use.role == "scenario":
                placed.to_agree += self._items(line)
            case ast.Ends() | ast.Part():
                placed.checks[node] = self._items(line)
            case ast.Require() | ast.Overrides() | ast.State() | ast.Value() | ast.Lasts():
                self._among_the_rules(line)
            case ast.Sides() | ast.Team() | ast.Turns() | ast.Initiative() | ast.Note():
                pass  # The head of the sheet has these, and a rule's notes are its summary.
            case ast.SideDeck():
                pass  # The checklist has it, with the changes to the decks.
            case ast.Map() | ast.Army():
                pass  # Each has a section of its own.
            case ast.Fact() | ast.Assume() | ast.Victory() | ast.Report():
                pass  # The victory section and the "Who won?" form have these.
            case ast.Uses():
                pass  # What it brings in is placed in its turn.
            case ast.Let() | ast.Costs() | ast.Always() | ast.BorneBy() | ast.Example():
                pass  # These tell a player at the table nothing more.
            case ast.Play() | ast.DecidedBy() | ast.Broken():
                pass  # No scenario or rule that is free of errors has these.
            case _:
                assert_never(node)

    def _items(self, line: Line) -> list[Item]:
        """What a line says, apart from the texts that name their own moments."""
        moments = [note.moment for note in texts_in(line.node) if note.moment]
        said = english.said(self.model, line.part, [line.node], line.use.words)
        return [item_of(self.model, it.sentence, line) for it in said if it.moment not in moments]

    def _at(self, moment: ast.Moment | ast.ActionEnd, item: Item, dates: Dates) -> None:
        if is_in_setup(moment, "start of"):
            self.placed.before_deployment.append(item)
        elif is_in_setup(moment, "in"):
            self.placed.in_deployment.append(item)
        elif is_in_setup(moment, "end of"):
            self.placed.after_deployment.append(item)
        else:
            self.placed.timed.append(Timed(item, moment, dates))

    def _timed(self, line: Line, node: ast.Timed) -> None:
        moment, role = node.moment, line.use.role
        if is_in_setup(moment, "start of"):
            self.placed.before_deployment.append(line)
            return
        dates = dates_allowed(self.model, node, self.scenario, line.use.values)
        # What the base game or an ability does on every turn would bury the scenario's events.
        is_notable = role == "scenario" or (role == "special" and isinstance(moment, ast.Moment))
        if is_notable or any(dates) or is_in_setup(moment, "end of"):
            for item in self._items(line):
                self._at(moment, item, dates)
        elif self._is_spelt_out(line):
            for item in self._items(line):
                lead = (english.moment(moment),)
                self._add(item._replace(sentence=english.heading(lead, [item.sentence])))

    def _clause(self, line: Line, node: ast.Hook | ast.Action) -> None:
        """A clause that is guarded by `turn == 3` belongs on the track as much as a timed one."""
        if line.use.role == "general":
            return
        dates = dates_allowed(self.model, node, self.scenario, line.use.values)
        if len(dates.turns) == 1:
            self.placed.timed += (Timed(item, None, dates) for item in self._items(line))
        else:
            self._among_the_rules(line)

    def _is_spelt_out(self, line: Line) -> bool:
        """A rule's opening text stands for all of its lines, but a scenario's tells its story."""
        role = line.use.role
        return role == "scenario" or (role != "general" and not notes(line.part.body, "text"))

    def _among_the_rules(self, line: Line) -> None:
        for item in self._items(line) if self._is_spelt_out(line) else ():
            self._add(item)

    def _add(self, item: Item) -> None:
        self.placed.rules.setdefault(item.line.use, []).append(item)
