from collections.abc import Iterator
from dataclasses import dataclass

from hon_dsl.checks.memo import memoized
from hon_dsl.checks.play.flow import Clause, Spot
from hon_dsl.checks.play.games import Game, on_games
from hon_dsl.checks.play.in_force import Forces
from hon_dsl.checks.play.needs import Failure, Need, Standing, failures, routes
from hon_dsl.checks.queries import inside
from hon_dsl.diagnostics import Code, Diagnostic
from hon_dsl.model.symbols import Definition, Event, Part
from hon_dsl.syntax import ast

CODE = Code(
    "not-under-way",
    "error",
    "Every game makes a change last until the end of an event that is not happening.",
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
class _UnderWay(Need):
    event: Event

    def is_met_at(self, _forces: Forces, spot: Spot) -> bool:
        return spot.clause.subject is self.event

    def standing(self, _game: Game, _root: Clause | None) -> Standing:
        return Standing.UNMET


@on_games
def check(forces: Forces, games: dict[Definition, Game]) -> Iterator[Diagnostic]:
    for site, event in _lifetimes(forces):
        problem = f"No `{event}` is under way when this change is made"
        advice = (
            f"Make it in `before {event}`, or write `until end of action` or `until end of turn`."
        )
        need = _UnderWay(event)
        in_games = {it.is_certain: it for it in failures(forces, games, site, need)}
        if failure := in_games.get(True) or _likely(forces, site, need, has_games=bool(games)):
            where = f" in {failure.game}" if failure.game else ""
            yield failure.report(forces, CODE, problem + where, advice)


def _lifetimes(forces: Forces) -> Iterator[tuple[Spot, Event]]:
    meanings = forces.model.meanings
    owners: list[Part | Event] = [*forces.parts]
    owners += (it for pack in forces.packs for it in pack.vocabulary if isinstance(it, Event))
    for owner in owners:
        for line, lifetime in _written_in(owner.node) if owner.node and owner.body else ():
            event = meanings.get(lifetime.name)
            hooked = meanings[line.subject] if isinstance(line, ast.Hook) else owner
            is_elsewhere = isinstance(event, Event) and event is not hooked
            if is_elsewhere and (site := forces.flow(owner).spots.get(lifetime)):
                yield site, forces.model.meaning(lifetime.name, Event)


@memoized
def _written_in(block: ast.Node) -> list[tuple[ast.Node, ast.Lifetime]]:
    """Each with its clause. Walking through all the bundled rules would slow every check down."""
    lines = (it for it in block.children() if not isinstance(it, ast.Note | ast.Example))
    timed = (line for line in lines if "until" in line.span.text.lower())
    return [(line, each) for line in timed for each in inside(line, ast.Lifetime)]


def _likely(forces: Forces, site: Spot, need: _UnderWay, *, has_games: bool) -> Failure | None:
    """Where the event is sometimes under way, any test on the way may be there to tell when."""
    subjects = set()

    def note(spot: Spot) -> bool:
        subjects.add(spot.clause.subject)
        return True

    found = list(routes(forces, site, need, note))
    if need.event in subjects:
        found = list(routes(forces, site, need, lambda it: it.is_sure or not it.clause.subject))
    for route in found:
        # A pack with no scenario may leave its events for another pack to raise.
        is_started = has_games or not route[-1].clause.subject
        if is_started and any(it.clause.pack is forces.pack for it in route):
            return Failure(None, route, False, Standing.UNMET)
    return None
