from collections.abc import Iterator
from dataclasses import dataclass

from hon_dsl.checks.play.flow import Clause, Spot
from hon_dsl.checks.play.games import Game, on_games
from hon_dsl.checks.play.in_force import Forces
from hon_dsl.checks.play.needs import Need, Standing, demands, failures, named_before
from hon_dsl.checks.queries import fixed_value
from hon_dsl.diagnostics import Code, Diagnostic, did_you_mean
from hon_dsl.model import builtins
from hon_dsl.model.symbols import Definition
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
class _Named(Need):
    name: str

    def is_met_at(self, forces: Forces, spot: Spot) -> bool:
        return self.name in named_before(forces, spot)

    def standing(self, game: Game, _root: Clause | None) -> Standing:
        setup = game.setup
        if self.name in setup.named or setup.has_unlisted:
            return Standing.MET
        game.forces.budget.spend(len(game.created))
        created = [each for each in game.created if each.name == self.name]
        if any(each in game.written for each in created):
            return Standing.MET
        # An app may give a name to what the tiles' artwork shows.
        is_possible = setup.has_board or any(map(game.allows, created))
        return Standing.DOUBTFUL if is_possible else Standing.UNMET


@on_games
def check(forces: Forces, games: dict[Definition, Game]) -> Iterator[Diagnostic]:
    def name_in(expr: ast.Node) -> object:
        if (
            isinstance(expr, ast.Call)
            and forces.model.meanings[expr.name] is builtins.VALUES["named"]
        ):
            return fixed_value(forces.model, expr.arguments[0])
        return None

    for site in demands(forces, name_in) if games else ():
        name = str(name_in(site.node))
        for failure in failures(forces, games, site, _Named(name)):
            assert failure.game
            forces.budget.spend(len(known := failure.game.setup.named))
            problem = f'{failure.game} has no piece called "{name}"'
            advice = did_you_mean(name, known, '"') or "Add it to an army or to the map."
            yield failure.report(forces, CODE, problem, advice)
