from collections.abc import Iterator
from dataclasses import dataclass

from hon_dsl.checks.play.flow import Clause, Spot
from hon_dsl.checks.play.games import Game, on_games
from hon_dsl.checks.play.in_force import Forces
from hon_dsl.checks.play.needs import Need, Standing, demands, failures, named_before
from hon_dsl.checks.queries import fixed_positions, inside
from hon_dsl.diagnostics import Code, Diagnostic
from hon_dsl.model import builtins
from hon_dsl.model.symbols import Definition
from hon_dsl.runtime.board import Position
from hon_dsl.syntax import ast

CODE = Code(
    "cannot-place",
    "error",
    "Every game puts a piece where the map has no space.",
    """
    A piece can stand only on the tiles that the map's `row` lines lay out, so a scenario with no
    rows has nowhere to put one. A piece that waits beside the board goes `at nowhere`.
    """,
    bad="""
    scenario "The Ford":
      sides us, germany
      turns 4
      map:
        place objective "The well" at (3, 3)
      victory:
        draw otherwise
    """,
    good="""
    scenario "The Ford":
      sides us, germany
      turns 4
      map:
        row "C1-B"
        place objective "The well" at (3, 3)
      victory:
        draw otherwise
    """,
)


@dataclass(frozen=True)
class _OnMap(Need):
    positions: tuple[Position, ...]

    def is_met_at(self, forces: Forces, spot: Spot) -> bool:
        return builtins.VALUES["on_map"] in named_before(forces, spot)

    def standing(self, game: Game, _root: Clause | None) -> Standing:
        return Standing.UNMET if self.outside(game) else Standing.MET

    def outside(self, game: Game) -> list[Position]:
        game.forces.budget.spend(len(self.positions))
        return [each for each in self.positions if not game.board.on_map(each)]


@on_games
def check(forces: Forces, games: dict[Definition, Game]) -> Iterator[Diagnostic]:
    model = forces.model
    for game in games.values():
        for where in filter(
            None, (it.piece.where for it in inside(game.scenario.node, ast.Placement))
        ):
            if outside := _OnMap(fixed_positions(model, where)).outside(game):
                message = f"The map has no {outside[0]}, so no game of {game} can start."
                yield Diagnostic(CODE, where.span, message, _advice(game))
    # Only the map's own lines have their places among the model's constants.
    for site in (
        demands(forces, lambda it: it not in model.constants and fixed_positions(model, it))
        if games
        else ()
    ):
        assert isinstance(site.node, ast.Expr)
        need, home = _OnMap(fixed_positions(model, site.node)), site.clause.definition
        if home in games and not need.outside(games[home]):
            continue
        for failure in failures(forces, games, site, need):
            assert failure.game
            game = failure.game
            # `off-board` warns of the scenario's own lines.
            if failure.is_certain or not (home is game.scenario and game.setup.has_board):
                problem = f"The map of {game} has no {need.outside(game)[0]}"
                yield failure.report(forces, CODE, problem, _advice(game))


def _advice(game: Game) -> str:
    if game.setup.has_board:
        return "Correct the position, or add the tile that it is on."
    return 'Lay out the scenario\'s tiles under `map:`, with a line like `row "C1-A", "C2-A"`.'
