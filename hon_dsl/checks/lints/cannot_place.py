from collections.abc import Iterator
from dataclasses import dataclass

from hon_dsl.checks.play.context import PackContext
from hon_dsl.checks.play.flow import Procedure, ProgramPoint
from hon_dsl.checks.play.games import AbstractGame, Games, game_lint
from hon_dsl.checks.play.preconditions import Precondition, Verdict, failures
from hon_dsl.checks.queries import find_all, fixed_positions
from hon_dsl.diagnostics import Code, Diagnostic
from hon_dsl.model import builtins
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
class _OnMap(Precondition):
    positions: tuple[Position, ...]

    def is_met_at(self, context: PackContext, point: ProgramPoint) -> bool:
        return builtins.VALUES["on_map"] in context.mentioned_before(point)

    def verdict(self, game: AbstractGame, _root: Procedure | None) -> Verdict:
        return Verdict.UNMET if self.outside(game) else Verdict.MET

    def outside(self, game: AbstractGame) -> list[Position]:
        game.context.budget.spend(len(self.positions))
        return [each for each in self.positions if not game.board.on_map(each)]


@game_lint
def check(context: PackContext, games: Games) -> Iterator[Diagnostic]:
    model = context.model
    for game in games.values():
        placements = find_all(game.scenario.node, ast.Placement)
        for where in filter(None, (it.piece.where for it in placements)):
            if outside := _OnMap(fixed_positions(model, where)).outside(game):
                message = f"The map has no {outside[0]}, so no game of {game} can start."
                yield Diagnostic(CODE, where.span, message, _advice(game))
    # Only the map's own lines have their places among the model's constants.
    sites = context.demands(lambda it: () if it in model.constants else fixed_positions(model, it))
    for site, positions in sites if games else ():
        need, home = _OnMap(positions), site.procedure.definition
        if home in games and not need.outside(games[home]):
            continue
        for failure in failures(context, games, site, need):
            assert failure.game
            game = failure.game
            # `off-board` warns of the scenario's own lines.
            if failure.is_certain or not (home is game.scenario and game.setup.has_board):
                problem = f"The map of {game} has no {need.outside(game)[0]}"
                yield failure.report(context, CODE, problem, _advice(game))


def _advice(game: AbstractGame) -> str:
    if game.setup.has_board:
        return "Correct the position, or add the tile that it is on."
    return 'Lay out the scenario\'s tiles under `map:`, with a line like `row "C1-A", "C2-A"`.'
