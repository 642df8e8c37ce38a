"""Has the playtest's player go on with a game that a test has started."""

import copy

from hon_dsl.playtest.goals import Study
from hon_dsl.playtest.ground import Grounds
from hon_dsl.playtest.log import GameLog
from hon_dsl.playtest.player import Player
from hon_dsl.playtest.referee import Referee, Table
from hon_dsl.runtime import Name, Seeded

from . import ROOT
from .artwork import OPEN_GROUND, Artwork
from .books import INPUTS

RULES = ROOT / "rules"


def started(rules, scenario, seed, *, walls=False):
    """A bundled scenario, on the tests' made-up counters."""
    artwork = Artwork()
    drawn = artwork.functions() if walls else OPEN_GROUND
    inputs = INPUTS[scenario] | {"values": INPUTS[scenario]["values"] | drawn}
    game = rules.start(scenario, Seeded(seed), inputs)
    artwork.survey(game)
    return game


def positions(game, seed):
    """The game after each action. With no study of the goals, the players hunt each other."""
    grounds = Grounds.of_game(copy.deepcopy(game))
    players = {side: Player(game, side, Study(), grounds, seed) for side in game.sides}
    log = GameLog(Name("scenario", game.scenario, ""))
    yield from Referee(game, Table(seed, {}), players, log).play()
    assert not log.faults, log.faults[0][0]


def played(game, seed):
    for _ in positions(game, seed):
        pass
    return game
