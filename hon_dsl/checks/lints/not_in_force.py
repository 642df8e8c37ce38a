from collections.abc import Iterator
from dataclasses import dataclass

from hon_dsl.checks.play.context import PackContext
from hon_dsl.checks.play.flow import Procedure, ProgramPoint
from hon_dsl.checks.play.games import AbstractGame, Games, game_lint
from hon_dsl.checks.play.preconditions import Failure, Precondition, Verdict, failures
from hon_dsl.diagnostics import Code, Diagnostic
from hon_dsl.model.symbols import Definition, Member
from hon_dsl.syntax import ast

CODE = Code(
    "not-in-force",
    "error",
    "Every game uses the state of a rule, card or option that is not in that game.",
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
class _InForce(Precondition):
    holder: Definition

    def is_met_at(self, context: PackContext, point: ProgramPoint) -> bool:
        home = point.procedure.definition
        if home is self.holder or self.holder in context.always:
            return True
        # Finding all the holder's users is slow, so the usual case is tried first.
        if home and self.holder in context.used_directly(home):
            return True
        users = context.users_of(self.holder)
        return home in users or any(each in users for each in context.mentioned_before(point))

    def verdict(self, game: AbstractGame, root: Procedure | None) -> Verdict:
        if self.holder in (game.certain_before(root) if root else game.at_start):
            return Verdict.MET
        return Verdict.DOUBTFUL if game.allows(self.holder) else Verdict.UNMET

    def may_be_missing_for(self, game: AbstractGame, definition: Definition) -> bool:
        return definition in game.expected_without(self.holder)


@dataclass(frozen=True)
class _HasOption(Precondition):
    holder: Definition
    bearer: ast.Expr

    def is_met_at(self, context: PackContext, point: ProgramPoint) -> bool:
        is_own = point.procedure.definition is self.holder
        is_any_bearer = is_own and not isinstance(self.bearer, ast.Call)
        return is_any_bearer or self.holder in context.mentioned_before(point)

    def verdict(self, game: AbstractGame, _root: Procedure | None) -> Verdict:
        if game.setup.has_unlisted:
            return Verdict.MET
        if piece := game.resolve_piece(self.bearer):
            has_it = any(each.definition is self.holder for each in piece.bears)
            if not (has_it or game.context.granted & {self.holder, None}):
                return Verdict.UNMET
        if self.holder in game.reachable:
            return Verdict.MET
        return Verdict.DOUBTFUL if game.allows(self.holder) else Verdict.UNMET


@game_lint
def check(context: PackContext, games: Games) -> Iterator[Diagnostic]:
    def holder_of(expr: ast.Node) -> Definition | None:
        member = context.model.meanings.get(expr.name if isinstance(expr, ast.Field) else expr)
        # An ability's state is not checked, since any counter may print the ability.
        is_known = isinstance(member, Member) and member.owner.kind in ("rule", "card", "option")
        return member.owner if member and is_known else None

    for site, holder in context.demands(holder_of) if games else ():
        if isinstance(site.node, ast.Field):
            for failure in failures(context, games, site, _HasOption(holder, site.node.owner)):
                problem = f"In {failure.game}, nothing gives this piece the {holder}"
                advice = f'Add `option "{holder.name}"` to the army, or test for it with `has`.'
                yield failure.report(context, CODE, problem, advice)
        elif not holder.bearer:
            for failure in failures(context, games, site, _InForce(holder)):
                yield _report(context, failure, holder)


def _report(context: PackContext, failure: Failure, holder: Definition) -> Diagnostic:
    problem = f"Nothing puts the {holder} in force in {failure.game}"
    if failure.verdict is Verdict.DOUBTFUL:
        problem = f"The {holder} is not sure to be in force by then in {failure.game}"
    own = (it.procedure.definition for it in failure.path if it.procedure.pack is context.pack)
    user = next(filter(None, own), None)
    given = f"({', '.join(map(str, holder.parameters))})" if holder.parameters else ""
    line = f'uses {holder.kind} "{holder.name}"{given}'
    if user and user in context.uses_closure({holder: None}):
        # The holder uses this declaration, so a `uses` line there would make a cycle.
        user = None
    return failure.report(context, CODE, problem, f"Add `{line}` to the {user or 'scenario'}.")
