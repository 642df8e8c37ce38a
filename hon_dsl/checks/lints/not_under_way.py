from collections.abc import Iterator
from dataclasses import dataclass

from hon_dsl.checks.memo import memoized
from hon_dsl.checks.play.context import PackContext
from hon_dsl.checks.play.flow import Procedure, ProgramPoint
from hon_dsl.checks.play.games import AbstractGame, Games, game_lint
from hon_dsl.checks.play.preconditions import Failure, Precondition, Verdict, call_paths, failures
from hon_dsl.checks.queries import find_all
from hon_dsl.diagnostics import Code, Diagnostic
from hon_dsl.model.symbols import Event, Part
from hon_dsl.syntax import ast

CODE = Code(
    "not-under-way",
    "error",
    "A change is to last until the end of an event that is not happening at the time.",
    """
    `until end of fire` means the shot that is under way, so it belongs in a `before`, `after` or
    `instead of` that event, or in an event that one of those raises. Anywhere else, end the change
    with a phase, a turn or the action.
    """,
    bad="""
    scenario "The Ford":
      sides us, germany
      turns 4
      state alert: yes/no = no
      at start of turn 2:
        set alert to yes until end of fire
      victory:
        draw otherwise
    """,
    good="""
    scenario "The Ford":
      sides us, germany
      turns 4
      state alert: yes/no = no
      at start of turn 2:
        set alert to yes until end of turn
      victory:
        draw otherwise
    """,
)


@dataclass(frozen=True)
class _UnderWay(Precondition):
    event: Event

    def is_met_at(self, _context: PackContext, point: ProgramPoint) -> bool:
        return point.procedure.subject is self.event

    def verdict(self, _game: AbstractGame, _root: Procedure | None) -> Verdict:
        return Verdict.UNMET


@game_lint
def check(context: PackContext, games: Games) -> Iterator[Diagnostic]:
    for site, event in _lifetimes(context):
        problem = f"No `{event}` is under way when this change is made"
        advice = (
            f"Make it in `before {event}`, or write `until end of action` or `until end of turn`."
        )
        need = _UnderWay(event)
        in_games = {it.is_certain: it for it in failures(context, games, site, need)}
        if failure := in_games.get(True) or _possible_failure(context, games, site, need):
            where = f" in {failure.game}" if failure.game else ""
            yield failure.report(context, CODE, problem + where, advice)


def _lifetimes(context: PackContext) -> Iterator[tuple[ProgramPoint, Event]]:
    meanings = context.model.meanings
    owners: list[Part | Event] = [*context.parts, *context.events]
    for owner in owners:
        for line, lifetime in _lifetimes_in(owner.node) if owner.node and owner.body else ():
            event = meanings.get(lifetime.name)
            hooked = meanings[line.subject] if isinstance(line, ast.Hook) else owner
            is_elsewhere = isinstance(event, Event) and event is not hooked
            if is_elsewhere and (site := context.flow(owner).points.get(lifetime)):
                yield site, context.model.meaning(lifetime.name, Event)


@memoized
def _lifetimes_in(block: ast.Node) -> list[tuple[ast.Node, ast.Lifetime]]:
    """Each lifetime with its clause. Walking all the bundled rules would slow every check down."""
    lines = (it for it in block.children() if not isinstance(it, ast.Note | ast.Example))
    timed = (line for line in lines if "until" in line.span.text.lower())
    return [(line, each) for line in timed for each in find_all(line, ast.Lifetime)]


def _possible_failure(
    context: PackContext, games: Games, site: ProgramPoint, need: _UnderWay
) -> Failure | None:
    """A path that reaches the site outside the event, in some game at least.

    If other paths come through the event, a test is trusted to tell the two apart.
    """
    subjects = set()

    def note(point: ProgramPoint) -> bool:
        subjects.add(point.procedure.subject)
        return True

    found = list(call_paths(context, site, need, note))
    if need.event in subjects:
        found = list(call_paths(context, site, need, _is_untested))
    for path in found:
        # A pack with no scenario may leave its events for another pack to raise.
        is_started = games or not path[-1].procedure.subject
        if is_started and any(it.procedure.pack is context.pack for it in path):
            return Failure(None, path, False, Verdict.UNMET)
    return None


def _is_untested(point: ProgramPoint) -> bool:
    return point.is_unconditional or not point.procedure.subject
