from collections.abc import Iterator
from dataclasses import dataclass

from hon_dsl.checks.play.flow import Clause, Spot
from hon_dsl.checks.play.games import Game, on_games
from hon_dsl.checks.play.in_force import Forces
from hon_dsl.checks.play.needs import MAY_FAIL as MAY_FAIL
from hon_dsl.checks.play.needs import Failure, Need, Standing, demands, failures, named_before
from hon_dsl.diagnostics import Code, Diagnostic
from hon_dsl.model.symbols import Definition, Member
from hon_dsl.syntax import ast

CODE = Code(
    "not-in-force",
    "error",
    "Every game reads or changes the state of something that is not in it.",
    """
    A rule or card has its state only while it is in force, and naming it does not put it in force.
    A `uses` line does, in the scenario or in anything that is in force itself. Likewise, an
    option's state is on the pieces that bear the option.
    """,
    bad="""
    rule "Alarm":
      state level: number = 0

    scenario "The Ford":
      sides us, germany
      turns 4
      setup:
        set "Alarm".level to 2
      victory:
        draw otherwise
    """,
    good="""
    rule "Alarm":
      state level: number = 0

    scenario "The Ford":
      sides us, germany
      turns 4
      uses rule "Alarm"
      setup:
        set "Alarm".level to 2
      victory:
        draw otherwise
    """,
)


@dataclass(frozen=True)
class _InForce(Need):
    holder: Definition

    def is_met_at(self, forces: Forces, spot: Spot) -> bool:
        home = spot.clause.definition
        if home is self.holder or self.holder in forces.always:
            return True
        # Going through all that uses it takes longer, and is seldom needed.
        if home and self.holder in forces.used_directly(home):
            return True
        users = forces.users_of(self.holder)
        return home in users or any(each in users for each in named_before(forces, spot))

    def standing(self, game: Game, root: Clause | None) -> Standing:
        if self.holder in (game.certain_before(root) if root else game.at_start):
            return Standing.MET
        return Standing.DOUBTFUL if game.allows(self.holder) else Standing.UNMET

    def may_be_missing_for(self, game: Game, definition: Definition) -> bool:
        return definition in game.expected_without(self.holder)


@dataclass(frozen=True)
class _Borne(Need):
    holder: Definition
    bearer: ast.Expr

    def is_met_at(self, forces: Forces, spot: Spot) -> bool:
        is_any_bearer = spot.clause.definition is self.holder and not isinstance(
            self.bearer, ast.Call
        )
        return is_any_bearer or self.holder in named_before(forces, spot)

    def standing(self, game: Game, _root: Clause | None) -> Standing:
        if game.setup.has_unlisted:
            return Standing.MET
        if piece := game.piece_meant(self.bearer):
            has_it = any(each.definition is self.holder for each in piece.bears)
            if not (has_it or game.forces.granted & {self.holder, None}):
                return Standing.UNMET
        if self.holder in game.written:
            return Standing.MET
        return Standing.DOUBTFUL if game.allows(self.holder) else Standing.UNMET


@on_games
def check(forces: Forces, games: dict[Definition, Game]) -> Iterator[Diagnostic]:
    def holder_of(expr: ast.Node) -> Definition | None:
        member = forces.model.meanings.get(expr.name if isinstance(expr, ast.Field) else expr)
        # Any counter may print an ability.
        is_known = isinstance(member, Member) and member.owner.kind in ("rule", "card", "option")
        return member.owner if member and is_known else None

    for site in demands(forces, holder_of) if games else ():
        holder = holder_of(site.node)
        assert holder
        if isinstance(site.node, ast.Field):
            for failure in failures(forces, games, site, _Borne(holder, site.node.owner)):
                problem = f"In {failure.game}, nothing gives this piece the {holder}"
                advice = f'Add `option "{holder.name}"` to the army, or test for it with `has`.'
                yield failure.report(forces, CODE, problem, advice)
        elif not holder.bearer:
            for failure in failures(forces, games, site, _InForce(holder)):
                yield _report(forces, failure, holder)


def _report(forces: Forces, failure: Failure, holder: Definition) -> Diagnostic:
    problem = f"Nothing puts the {holder} in force in {failure.game}"
    if failure.standing is Standing.DOUBTFUL:
        problem = f"The {holder} is not sure to be in force by then in {failure.game}"
    own = (it.clause.definition for it in failure.route if it.clause.pack is forces.pack)
    user = next(filter(None, own), None)
    given = f"({', '.join(map(str, holder.parameters))})" if holder.parameters else ""
    line = f'uses {holder.kind} "{holder.name}"{given}'
    if user and user in forces.with_used({holder: None}):
        # That would make a cycle.
        user = None
    return failure.report(forces, CODE, problem, f"Add `{line}` to the {user or 'scenario'}.")
