"""Whether a game can get to a line without what that line needs, and whether it has to."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from hon_dsl.diagnostics import Code, Diagnostic, Note
from hon_dsl.model.graph import Owner, Permission
from hon_dsl.model.symbols import Definition, Event, Fact, Input, Value
from hon_dsl.syntax import ast

from .flow import ROLL, Clause, Spot
from .games import Game
from .in_force import Forces

MAY_FAIL = Code(
    "may-fail",
    "warning",
    "A line stops the game with an error, in some games at least.",
    """
    The line needs something that the game may lack: a rule in force, a piece, a space on the map,
    an attribute, or an event under way. Whether the game gets that far, or has it after all,
    depends on the play, or on the counters, terrain and decks that an app supplies. A mistake of
    the same sort that stops every game is an error with a code of its own.
    """,
    bad="""
    rule "Alarm":
      state raised: yes/no = no

    scenario "The Ford":
      sides us, germany
      turns 4
      after hit:
        set "Alarm".raised to yes
      victory:
        draw otherwise
    """,
    good="""
    rule "Alarm":
      state raised: yes/no = no

    scenario "The Ford":
      sides us, germany
      turns 4
      uses rule "Alarm"
      after hit:
        set "Alarm".raised to yes
      victory:
        draw otherwise
    """,
)


class Standing(Enum):
    MET = "met"
    DOUBTFUL = "doubtful"
    UNMET = "unmet"


@dataclass(frozen=True)
class Need:
    """Something that a line cannot do without."""

    def is_met_at(self, forces: Forces, spot: Spot) -> bool:
        """Whether any game that gets to this spot has it."""
        return False

    def standing(self, game: Game, root: Clause | None) -> Standing:
        """As that clause starts. With none, at the start of the game."""
        raise NotImplementedError

    def may_be_missing_for(self, game: Game, definition: Definition) -> bool:
        return game.expects(definition)


Route = list[Spot]
"""From the line that has the need, through its callers, to what the clock or a player starts."""


class Failure(NamedTuple):
    game: Game | None
    route: Route
    is_certain: bool
    standing: Standing

    def report(self, forces: Forces, code: Code, problem: str, advice: str) -> Diagnostic:
        """On the pack's own line that is nearest to the one that fails."""
        site, game = self.route[0], self.game
        own = next((it.node for it in self.route if it.clause.pack is forces.pack), None)
        if own is None:
            assert game
            lines = (game.written.get(it.clause.definition) for it in self.route)
            own = next(filter(None, lines), game.scenario.node.name)
        notes = () if own is site.node else (Note(site.node.span, "It fails here."),)
        outcome = "so every game of it stops" if self.is_certain else "so a game can stop"
        message = f"{problem}, {outcome} {'' if notes else 'here '}with an error."
        return Diagnostic(code if self.is_certain else MAY_FAIL, own.span, message, advice, notes)


def demands(forces: Forces, wanted: Callable[[ast.Expr], object]) -> Iterator[Spot]:
    """The spots of the expressions that the model has noted, and that pass the test."""
    for expr, owner in forces.model.graph.demands.items():
        if forces.sees(owner) and wanted(expr) and (spot := forces.flow(owner).spots.get(expr)):
            yield spot


def failures(
    forces: Forces, games: dict[Definition, Game], site: Spot, need: Need
) -> Iterator[Failure]:
    """One for each game that can get to the site without what it needs."""
    roots = {it[-1].clause.definition for it in routes(forces, site, need, lambda _: True)}
    homes = {site.clause.definition} if _is_scenario(site.clause.definition) else roots
    tried: Iterable[Game] = games.values()
    if all(map(_is_scenario, homes)):
        tried = sorted((games[it] for it in homes if it and it in games), key=str)
    for game in tried:
        forces.budget.spend()
        if roots and need.standing(game, None) is not Standing.MET:
            yield from _in_game(game, site, need)


def _is_scenario(definition: Definition | None) -> bool:
    return bool(definition and definition.kind == "scenario")


def _in_game(game: Game, site: Spot, need: Need) -> Iterator[Failure]:
    def may_run(spot: Spot) -> bool:
        home = spot.clause.definition
        return game.may_reach(spot.clause.node) and (
            not home or need.may_be_missing_for(game, home)
        )

    for route in routes(game.forces, site, need, lambda spot: must_run(game, spot)):
        if (
            route[-1].clause.subject is None
            and need.standing(game, route[-1].clause) is Standing.UNMET
        ):
            yield Failure(game, route, True, Standing.UNMET)
            return
    for route in routes(game.forces, site, need, may_run):
        owner = getattr(route[-1].clause.subject, "owner", None)
        if (
            owner in (None, game.scenario)
            and (standing := need.standing(game, route[-1].clause)) is not Standing.MET
        ):
            yield Failure(game, route, False, standing)
            return


def routes(forces: Forces, site: Spot, need: Need, runs: Callable[[Spot], bool]) -> Iterator[Route]:
    """The shortest from each clause that can start it all, by spots that run and lack the need."""
    came_from: dict[Hashable, tuple[Spot, Hashable]] = {}
    pending: list[tuple[Spot, Hashable]] = [(site, None)]
    for spot, callee in pending:
        forces.budget.spend()
        subject = spot.clause.subject
        if subject in came_from or not runs(spot) or need.is_met_at(forces, spot):
            continue
        callers = _callers(forces, subject) if subject else []
        if subject:
            came_from[subject] = spot, callee
            pending += ((each, subject) for each in callers)
        if subject is None or _is_left_to_apps(subject, callers):
            route = [spot]
            while callee:
                spot, callee = came_from[callee]
                route.append(spot)
            forces.budget.spend(len(route))
            yield route[::-1]


def _is_left_to_apps(subject: Hashable, callers: list[Spot]) -> bool:
    """An event that no step raises, or a scenario's value, which a campaign may read."""
    if isinstance(subject, Value):
        return _is_scenario(subject.owner) and not subject.parameters
    return isinstance(subject, Event) and bool(subject.pack) and not callers


def _callers(forces: Forces, subject: Hashable) -> list[Spot]:
    owners: Iterable[Owner]
    if isinstance(subject, Fact):
        members = subject.owner.members.values()
        owners = [*subject.owner.parts, *(it for it in members if isinstance(it, Value))]
    elif subject is ROLL:
        owners = [*forces.parts, *(it for pack in forces.packs for it in pack.vocabulary)]
    else:
        called = subject.event if isinstance(subject, Permission) else subject
        owners = forces.model.graph.callers.get(called, [])  # type: ignore[call-overload]
    forces.budget.spend(len(owners))
    flows = map(forces.flow, filter(forces.sees, owners))
    return [spot for flow in flows for spot in flow.calls.get(subject, ())]


def must_run(game: Game, spot: Spot) -> bool:
    """Whether it is reached in every game, or whenever its clause's subject is called on."""
    forces, clause = game.forces, spot.clause
    node, subject = clause.node, clause.subject
    if (
        not spot.is_sure
        or isinstance(spot.node, ast.Draw | ast.Reroll)
        or isinstance(subject, Input)
    ):
        return False
    if clause.definition and not (
        game.starts_with(clause.definition)
        if isinstance(node, ast.Require)
        else game.lasts(clause.definition, setup=isinstance(node, ast.Setup))
    ):
        return False
    keyword = node.keyword.text if isinstance(node, ast.Hook) else ""
    if keyword in ("allow", "instead of"):
        return False
    if isinstance(subject, Permission):
        return not (keyword and ast.only(ast.Guard, subject.event.body))
    if isinstance(subject, Event | Value):
        forces.budget.spend(len(hooks := forces.hooks.get(subject, [])))
        if isinstance(subject, Event):
            return not (ast.only(ast.Guard, subject.body) or any(map(_may_prevent, hooks)))
        # A base is not worked out when a `set` applies.
        return bool(keyword) or not any(map(_may_prevent, hooks))
    return bool(subject) or game.must_reach(node)


def _may_prevent(hook: ast.Hook) -> bool:
    stages = (each.keyword.text for each in ast.only(ast.Stage, hook.body))
    return hook.keyword.text in ("forbid", "instead of") or "set" in stages


def named_before(forces: Forces, spot: Spot) -> Iterator[object]:
    """The declarations, texts and words in the tests and steps that lead up to a spot.

    A clause that has asked about something, or has just brought it, is trusted to have it.
    """
    meanings, pending, seen = forces.model.meanings, list(spot.preceding()), set()
    for root in pending:
        for node in root.walk():
            forces.budget.spend()
            meaning = meanings.get(node, getattr(node, "text", None))
            yield meaning
            if (
                isinstance(meaning, Value)
                and isinstance(meaning.node, ast.Value)
                and meaning not in seen
            ):
                seen.add(meaning)
                pending.append(meaning.node.base)
