from collections.abc import Iterator
from dataclasses import dataclass

from hon_dsl.checks.play.context import PackContext
from hon_dsl.checks.play.flow import Procedure, ProgramPoint
from hon_dsl.checks.play.games import AbstractGame, Games, game_lint
from hon_dsl.checks.play.preconditions import Precondition, Verdict, failures
from hon_dsl.checks.queries import fixed_value
from hon_dsl.diagnostics import Code, Diagnostic, did_you_mean
from hon_dsl.model import builtins
from hon_dsl.syntax import ast

CODE = Code(
    "no-such-piece",
    "error",
    "A rule looks for a piece by a name that no piece of the scenario has.",
    """
    A rule can be used by any scenario, so its `named("…")` is checked against each one that uses
    it. Outside a scenario, the name has to be spelt exactly as the army or the map spells it.
    """,
    bad="""
    rule "Ambushed":
      setup:
        discard(named("Sasha"))

    scenario "The Ford":
      sides us, germany
      turns 4
      uses rule "Ambushed"
      army us:
        unit "Sacha"
      victory:
        draw otherwise
    """,
    good="""
    rule "Ambushed":
      setup:
        discard(named("Sasha"))

    scenario "The Ford":
      sides us, germany
      turns 4
      uses rule "Ambushed"
      army us:
        unit "Sasha"
      victory:
        draw otherwise
    """,
)


@dataclass(frozen=True)
class _Named(Precondition):
    name: str

    def is_met_at(self, context: PackContext, point: ProgramPoint) -> bool:
        return self.name in context.mentioned_before(point)

    def verdict(self, game: AbstractGame, _root: Procedure | None) -> Verdict:
        setup = game.setup
        if self.name in setup.named or setup.has_unlisted:
            return Verdict.MET
        game.context.budget.spend(len(game.created))
        created = [each for each in game.created if each.name == self.name]
        if any(each in game.reachable for each in created):
            return Verdict.MET
        # An app may give a name to what the tiles' artwork shows.
        is_possible = setup.has_board or any(map(game.allows, created))
        return Verdict.DOUBTFUL if is_possible else Verdict.UNMET


@game_lint
def check(context: PackContext, games: Games) -> Iterator[Diagnostic]:
    model = context.model

    def name_in(expr: ast.Node) -> str | None:
        if isinstance(expr, ast.Call) and model.meanings[expr.name] is builtins.VALUES["named"]:
            return str(fixed_value(model, expr.arguments[0]) or "")
        return None

    for site, name in context.demands(name_in) if games else ():
        for failure in failures(context, games, site, _Named(name)):
            assert failure.game
            context.budget.spend(len(known := failure.game.setup.named))
            problem = f'{failure.game} has no piece called "{name}"'
            advice = did_you_mean(name, known, '"') or "Add it to an army or to the map."
            yield failure.report(context, CODE, problem, advice)
