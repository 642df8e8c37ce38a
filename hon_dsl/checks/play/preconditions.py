"""Whether a game can get to a line without what that line needs, and whether it has to."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from hon_dsl.checks.queries import is_scenario
from hon_dsl.diagnostics import Code, Diagnostic, Note
from hon_dsl.model.graph import Owner, Permission
from hon_dsl.model.symbols import Definition, Event, Fact, Input, Value
from hon_dsl.syntax import ast

from .context import PackContext
from .effects import ROLL
from .flow import Procedure, ProgramPoint
from .games import AbstractGame, Games

MAY_FAIL = Code(
    "may-fail",
    "warning",
    "A line needs something that some games lack, and stops those games with an error.",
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


class Verdict(Enum):
    MET = "met"
    DOUBTFUL = "doubtful"
    UNMET = "unmet"


@dataclass(frozen=True)
class Precondition:
    """Something that a line cannot do without."""

    def is_met_at(self, context: PackContext, point: ProgramPoint) -> bool:
        """Whether it holds in every game that gets to this point."""
        return False

    def verdict(self, game: AbstractGame, root: Procedure | None) -> Verdict:
        """Whether it holds as `root` starts to run or, for None, as the game starts."""
        raise NotImplementedError

    def may_be_missing_for(self, game: AbstractGame, definition: Definition) -> bool:
        return game.expects(definition)


_Filter = Callable[[ProgramPoint], bool]
CallPath = list[ProgramPoint]
"""A line with a precondition, then its callers, up to one that the clock or a player starts."""


class Failure(NamedTuple):
    game: AbstractGame | None
    path: CallPath
    is_certain: bool
    verdict: Verdict

    def report(self, context: PackContext, code: Code, problem: str, advice: str) -> Diagnostic:
        """Reports the failure on the pack's own line that is nearest to the one that fails."""
        site, game = self.path[0], self.game
        own = next((it.node for it in self.path if it.procedure.pack is context.pack), None)
        if own is None:
            assert game
            lines = (game.reachable.get(it.procedure.definition) for it in self.path)
            own = next(filter(None, lines), game.scenario.node.name)
        notes = () if own is site.node else (Note(site.node.span, "It fails here."),)
        outcome = "so every game of it stops" if self.is_certain else "so a game can stop"
        message = f"{problem}, {outcome} {'' if notes else 'here '}with an error."
        return Diagnostic(code if self.is_certain else MAY_FAIL, own.span, message, advice, notes)


def failures(
    context: PackContext, games: Games, site: ProgramPoint, need: Precondition
) -> Iterator[Failure]:
    """Yields a failure for each game that can get to the site without what it needs."""
    roots = {it[-1].procedure.definition for it in call_paths(context, site, need, lambda _: True)}
    homes = {site.procedure.definition} if is_scenario(site.procedure.definition) else roots
    tried: Iterable[AbstractGame] = games.values()
    if all(map(is_scenario, homes)):
        tried = sorted((games[it] for it in homes if it and it in games), key=str)
    for game in tried:
        context.budget.spend()
        if roots and need.verdict(game, None) is not Verdict.MET:
            yield from _in_game(game, site, need)


def _in_game(game: AbstractGame, site: ProgramPoint, need: Precondition) -> Iterator[Failure]:
    def may_run(point: ProgramPoint) -> bool:
        home = point.procedure.definition
        is_reached = game.may_reach(point.procedure.node)
        return is_reached and (not home or need.may_be_missing_for(game, home))

    for path in call_paths(game.context, site, need, lambda point: _must_run(game, point)):
        root = path[-1].procedure
        if root.subject is None and need.verdict(game, root) is Verdict.UNMET:
            yield Failure(game, path, True, Verdict.UNMET)
            return
    for path in call_paths(game.context, site, need, may_run):
        root = path[-1].procedure
        is_ours = getattr(root.subject, "owner", None) in (None, game.scenario)
        if is_ours and (verdict := need.verdict(game, root)) is not Verdict.MET:
            yield Failure(game, path, False, verdict)
            return


def call_paths(
    context: PackContext, site: ProgramPoint, need: Precondition, runs: _Filter
) -> Iterator[CallPath]:
    """The shortest path to the site from each root, by points that run and leave the need open."""
    came_from: dict[Hashable, tuple[ProgramPoint, Hashable]] = {}
    pending: list[tuple[ProgramPoint, Hashable]] = [(site, None)]
    for point, callee in pending:
        context.budget.spend()
        subject = point.procedure.subject
        if subject in came_from or not runs(point) or need.is_met_at(context, point):
            continue
        callers = _callers(context, subject) if subject else []
        if subject:
            came_from[subject] = point, callee
            pending += ((each, subject) for each in callers)
        if subject is None or _is_left_to_apps(subject, callers):
            path = [point]
            while callee:
                point, callee = came_from[callee]
                path.append(point)
            context.budget.spend(len(path))
            yield path[::-1]


def _is_left_to_apps(subject: Hashable, callers: list[ProgramPoint]) -> bool:
    """Whether it is an event that no step raises, or a scenario's value, which campaigns read."""
    if isinstance(subject, Value):
        return is_scenario(subject.owner) and not subject.parameters
    return isinstance(subject, Event) and bool(subject.pack) and not callers


def _callers(context: PackContext, subject: Hashable) -> list[ProgramPoint]:
    owners: Iterable[Owner]
    if isinstance(subject, Fact):
        members = subject.owner.members.values()
        owners = [*subject.owner.parts, *(it for it in members if isinstance(it, Value))]
    elif subject is ROLL:
        owners = [*context.parts, *(it for pack in context.packs for it in pack.vocabulary)]
    else:
        called = subject.event if isinstance(subject, Permission) else subject
        owners = context.model.graph.callers.get(called, [])  # type: ignore[call-overload]
    context.budget.spend(len(owners))
    flows = map(context.flow, filter(context.sees, owners))
    return [point for flow in flows for point in flow.calls.get(subject, ())]


def _must_run(game: AbstractGame, point: ProgramPoint) -> bool:
    """Whether a point is reached in every game, or whenever its procedure's subject is called."""
    context, procedure = game.context, point.procedure
    node, subject = procedure.node, procedure.subject
    # A step such as `draw` may call its event no times.
    may_skip = isinstance(point.node, ast.Effect) and not isinstance(point.node, ast.Raise)
    if may_skip or not point.is_unconditional or isinstance(subject, Input):
        return False
    if procedure.definition and not (
        game.starts_with(procedure.definition)
        if isinstance(node, ast.Require)
        else game.lasts(procedure.definition, setup=isinstance(node, ast.Setup))
    ):
        return False
    keyword = node.keyword.text if isinstance(node, ast.Hook) else ""
    if keyword in ("allow", "instead of"):
        return False
    if isinstance(subject, Permission):
        return not (keyword and ast.only(ast.Guard, subject.event.body))
    if isinstance(subject, Event | Value):
        context.budget.spend(len(hooks := context.hooks.get(subject, [])))
        if isinstance(subject, Event):
            return not (ast.only(ast.Guard, subject.body) or any(map(_may_prevent, hooks)))
        # A base is not worked out when a `set` applies.
        return bool(keyword) or not any(map(_may_prevent, hooks))
    return bool(subject) or game.must_reach(node)


def _may_prevent(hook: ast.Hook) -> bool:
    stages = (each.keyword.text for each in ast.only(ast.Stage, hook.body))
    return hook.keyword.text in ("forbid", "instead of") or "set" in stages
