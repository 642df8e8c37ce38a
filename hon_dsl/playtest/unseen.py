"""What a scenario provides for, and no game of the playtest saw."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hon_dsl.english import side_name
from hon_dsl.model import Model
from hon_dsl.model.symbols import Definition, every_line
from hon_dsl.runtime import Name, Result, Rulebook
from hon_dsl.runtime.board import distance, positions_of
from hon_dsl.runtime.rules.definitions import Placement
from hon_dsl.runtime.rules.handlers import Clause
from hon_dsl.runtime.tracked import default_of
from hon_dsl.syntax import ast
from hon_dsl.website.scenarios.formulas import victory_lines

from .games import Briefing
from .goals import Goal, Spaces
from .lines import Line, Lines, line_of
from .log import GameLog

_AT_THE_START = (("require", ""), ("at", "start of setup phase"))
"""These run before a game can be watched."""


class Unseen(NamedTuple):
    kind: str
    """`result`, `timed event`, `special rule`, `unit` or `objective`."""
    message: str
    line: Line


def in_words(result: Result) -> str:
    if result.winner in ("draw", "nobody"):
        return "Draw" if result.winner == "draw" else "Nobody wins"
    return f"{side_name(result.winner)}: {result.tier + ' ' if result.tier else ''}victory"


def results(subject: Definition, seen: Sequence[Result]) -> Iterator[Unseen]:
    known = {each[:2] for each in seen}
    lines = list(victory_lines(subject))
    graded = {each.winner.text for each in lines if each.tier}
    for line in lines if seen else ():
        result = Result(line.winner.text, line.tier.text if line.tier else None)
        if result[:2] not in known:
            known.add(result[:2])
            # Or it would read as if that side had never won at all.
            if result.winner in graded:
                result = result._replace(tier=result.tier or "plain")
            yield Unseen("result", f"No game ended in “{in_words(result)}”.", line_of(line))


class InPlay:
    """Goes through the games of one scenario that reached their end."""

    def __init__(
        self,
        model: Model,
        rules: Rulebook,
        lines: Lines,
        briefing: Briefing,
        logs: Sequence[GameLog],
    ) -> None:
        self._definitions = {each.identity: each for each in model.definitions}
        self._scenario = self._definitions[briefing.scenario]
        self._source = self._scenario.node.span.source
        self._index = rules._index
        self._class = self._index.scenario(briefing.scenario)
        self._lines = lines
        self._study = briefing.study
        self._logs = logs
        self._applied = {where for each in logs for where in each.applied}
        self._visited = {spot for each in logs for spot in each.visited}
        maps = ast.only(ast.Map, self._scenario.body)
        self._map = [line for each in maps for line in each.body]

    def __iter__(self) -> Iterator[Unseen]:
        if self._logs:
            yield from results(self._scenario, [each.result for each in self._logs if each.result])
            yield from self._clauses()
            yield from self._rules()
        if self._logs and self._class.layout.board.spaces:
            yield from self._units()
            yield from self._objectives()

    def _watched(self, name: Name) -> list[Clause]:
        packs = self._index.seen_from(self._scenario.pack.name)
        clauses = self._index.clauses_of.get(name, ())
        return [
            it for it in clauses if it.pack in packs and (it.keyword, it.key) not in _AT_THE_START
        ]

    def _clauses(self) -> Iterator[Unseen]:
        for clause in self._watched(self._scenario.identity):
            if clause.where not in self._applied and (line := self._lines.at(clause.where)):
                if clause.keyword == "at":
                    yield Unseen("timed event", f"`{line.text}` never happened.", line)
                else:
                    yield Unseen("special rule", f"`{line.text}` {self._fate(clause)}.", line)

    def _fate(self, clause: Clause) -> str:
        if clause.keyword == "forbid":
            return "never stopped anything that the player tried"
        if clause.keyword != "action":
            return "never applied"
        helps = [it for (_, key), it in self._study.verdicts.items() if key == clause.key]
        return "was never taken" + ", since it only harms its side" * (
            bool(helps) and not any(helps)
        )

    def _rules(self) -> Iterator[Unseen]:
        """Those that the scenario asks for, and any of the author's own that are in its games."""
        asked_for = self._asked_for()
        fielded = {name for each in self._logs for name in each.fielded}
        for name in sorted(fielded & self._definitions.keys() - {self._scenario.identity}):
            definition, clauses = self._definitions[name], self._watched(name)
            # A rule that is always in force may be meant for another scenario of its pack.
            is_shared = name.kind == "rule" and definition.node.span.source is not self._source
            is_special = name in asked_for or (
                definition.pack is self._scenario.pack and not is_shared
            )
            if not is_special or len(clauses) < len(self._index.clauses_of.get(name, ())):
                continue
            idle = [each for each in clauses if each.where not in self._applied]
            if idle and idle == clauses:
                said = f"The {name.kind} “{name.name}” never came into play."
                yield Unseen("special rule", said, line_of(definition.node))
            elif definition.pack is self._scenario.pack:
                for line in (self._lines.at(it.where) for it in idle if it.keyword == "at"):
                    if line:
                        said = f"`{line.text}`, of “{name.name}”, never happened."
                        yield Unseen("timed event", said, line)

    def _asked_for(self) -> set[Name]:
        name = self._scenario.identity
        packs = self._index.seen_from(name.pack)
        armies = (it for army in self._scenario.armies.values() for it in every_line(army))
        bought = {each.option.identity for each in armies if each.option}
        return bought | {each.name for each in self._index.uses(name, packs)}

    def _units(self) -> Iterator[Unseen]:
        always = set.intersection(*(each.stayed_off for each in self._logs))
        lines = {
            (army.side.text, line.name): line.node
            for army, held in self._scenario.armies.items()
            for line in every_line(held)
            if line.keyword == "unit"
        }
        for (side, name), count in sorted(Counter(each[:2] for each in always).items()):
            node = lines.get((side, name), self._scenario.node)
            copies = f" ×{count}" if count > 1 else ""
            said = f"{name}{copies} ({side_name(side)}) never got onto the board."
            yield Unseen("unit", said, line_of(node))

    def _objectives(self) -> Iterator[Unseen]:
        placed = ast.only(ast.Placement, self._map)
        told: set[ast.Node] = set()
        for number, spaces in self._study.objectives.items():
            if not any(space in spaces for _, space in self._visited):
                told.add(node := placed[number])
                said = f"Nobody reached {_called(self._class.layout.placements[number])}."
                yield Unseen("objective", said, line_of(node))
        for side in self._class.layout.sides:
            goals = [each for each in self._study.goals if each.side == side]
            missed: dict[tuple[str, ast.Node], bool] = {}
            # A place that the scenario names says more than a bare space.
            for goal in [it for it in goals if self._named(it.spaces)] or goals:
                if goal.gain == max(it.gain for it in goals) or self._named(goal.spaces):
                    place = self._named(goal.spaces) or (str(goal.spaces[0]), self._scenario.node)
                    missed[place] = missed.get(place, True) and not self._was_reached(goal)
            for (name, line), is_missed in missed.items():
                if is_missed and line not in told:
                    said = f"No unit of {side_name(side)} reached {name}, where it would score."
                    yield Unseen("objective", said, line_of(line))

    def _was_reached(self, goal: Goal) -> bool:
        if goal.actions and not goal.is_aimed:
            return any(each.actions[it] for each in self._logs for it in goal.actions)
        return any((goal.side, space) in self._visited for space in goal.spaces)

    def _named(self, spaces: Spaces) -> tuple[str, ast.Node] | None:
        """The piece or the zone that these spaces belong to."""
        layout, nodes = self._class.layout, ast.only(ast.Placement, self._map)
        for number, touching in self._study.objectives.items():
            if not set(spaces).isdisjoint(touching):
                return _called(layout.placements[number]), nodes[number]
        fields = {each.word: each.python_name for each in self._class.all_attributes()}
        for zone in ast.only(ast.Zone, self._map):
            drawn = default_of(self._class, fields[zone.name.text])
            if isinstance(drawn, tuple) and set(drawn).issuperset(spaces):
                return f"the zone `{zone.name.text}`", zone
        for placed, node in zip(layout.placements, nodes, strict=True):
            if distance(positions_of(placed.at), spaces) <= 1:
                return _called(placed), node
        return None


def _called(placed: Placement) -> str:
    """One that has no name of its own goes by its kind."""
    kind = placed.counter.kind
    is_nameless = kind is not None and placed.name == kind.word
    name = f"the {placed.name.replace('_', ' ')}" if is_nameless else f"“{placed.name}”"
    return f"{name} at {positions_of(placed.at)[0]}"
