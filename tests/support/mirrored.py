"""Five scenarios that look the same from either side, for measuring the playtest's player."""

import random
from collections import Counter
from contextlib import contextmanager

from hon_dsl.playtest.games import Games
from hon_dsl.playtest.playtest import prepared
from hon_dsl.playtest.report import Share

from . import sound

SIDES = ("us", "germany")

CARDBOARD = """
counter "Squad": infantry, steps 2, printed_movement 3, printed_defence 4, combat_lost 1,
    against_infantry 2, against_light_vehicles 1, against_heavy_vehicles none, with "Assault"
counter "Officer": character, steps 2, printed_movement 3, printed_defence 5, combat_lost 0,
    against_infantry 1, against_light_vehicles 0, against_heavy_vehicles none, with "Order"(2)
counter "Lead Squad": "Squad", with "Assault", "Order"(1)
counter "Car": light_vehicle, size 1, steps 1, printed_movement 4, printed_defence 6,
    against_infantry 2, against_light_vehicles 2, against_heavy_vehicles none
counter "Hedgerow": hedgerow, cover 1, sight_across blocked, sight_penalty 0
counter "Thicket": thicket, cover 1, sight_across obscured, sight_penalty 1

deck "Drill deck" for us, germany:
  card "Courage" x8

face "Field":
  hedgerow on (4, 2) to (4, 3), (6, 6) to (7, 6)
  thicket on (3, 5) to (4, 5), (6, 1)
"""

_SCENARIO = """
pack "Mirrored":
  requires "Core"

scenario "{name}":
  sides us, germany
  turns {turns}
  initiative {initiative}
  map:
    row "Field", "Field" turned 180
    zone west for us on (1, 1) to (2, 7)
    zone east for germany on (13, 1) to (14, 7)
{pieces}
  army us:
{us}
  army germany:
{germany}
  setup:
    draw 2 cards
{ending}
"""

_ARMY = """\
    unit "Officer" costs 30
    tile "Platoon" costs {price}:
      unit "Lead Squad" x{leads}
      unit "Squad" x{squads}
    unit "Car" costs 40"""

KINDS = {
    "hold": (
        '    place crossroads: objective "Crossroads" at (7.5, 4)',
        """\
  fact holds(s: side): yes/no = crossroads.holder == s "Holds the crossroads"
  victory:
    most holds wins
    draw otherwise""",
    ),
    "exit": (
        """\
    place exit "East road" at (14, 4), side us
    place exit "West road" at (1, 4), side germany""",
        """\
  fact exited(s: side): 0..8 = units_exited(s) "Units that got through"
  victory:
    most exited wins
    draw otherwise""",
    ),
    "kill": (
        "",
        """\
  fact led(s: side): yes/no = any(u is character and u.side == s for u in every unit) "Has a leader"
  ends at once if not led(us) or not led(germany)
  victory:
    most led wins
    draw otherwise""",
    ),
    "escort": (
        "",
        """\
  value far_end(s: side): list of space = if s == us then east else west
  fact arrived(s: side): yes/no = any(
      u is character and u.side == s and distance(u, far_end(s)) == 0
      for u in units) "Its officer has arrived"
  ends early if arrived(us) or arrived(germany)
  victory:
    most arrived wins
    draw otherwise""",
    ),
    "points": (
        """\
    place objective "North farm" at (7.5, 1)
    place objective "South farm" at (7.5, 7)""",
        """\
  state earned(s: side): number = 0 "Points for farms", at least 0
  at end of turn:
    for each goal in every objective:
      add 10 to earned(controller(goal))
  fact score(s: side): number = earned(s) + points_killed(s) "Points"
  victory:
    most score wins
    draw otherwise""",
    ),
}


def text(kind, initiative="us", stronger=None):
    """The stronger side has eight units and four orders, in place of six and three."""
    pieces, ending = KINDS[kind]
    armies = {
        side: _ARMY.format(leads=1 + more, squads=3 + more, price=80 + 40 * more)
        for side, more in ((each, int(each == stronger)) for each in SIDES)
    }
    lines = {"pieces": pieces, "ending": ending, "initiative": initiative, "turns": 7}
    return _SCENARIO.format(name=kind.title(), **lines, **armies) + CARDBOARD


@contextmanager
def playtest_of(checked, seed=1):
    [subject] = [it for it in checked.model.definitions if it.kind == "scenario" and it.pack.given]
    with prepared(checked.model, subject, seed) as test:
        yield test


class AtRandom:
    """Takes any one of the actions that the game lists for its side."""

    def __init__(self, game, side, seed):
        self._game, self._side, self._chance = game, side, random.Random(seed)

    def wishes(self, *, is_to_play):
        if is_to_play and (legal := self._game.actions(self._side)):
            yield self._chance.choice(legal)

    def look_again(self):
        pass

    def answer(self, question):
        if question.several:
            return self._chance.sample(question.options, question.several[0])
        return self._chance.choice(question.options)


class _Match(Games):
    at_random = None

    def player(self, game, side, seed):
        if side == self.at_random:
            return AtRandom(game, side, seed)
        return super().player(game, side, seed)


def wins(kind, games, *, at_random=None, stronger=None):
    """Each side has the initiative first in half of the games."""
    won = Counter()
    for first, initiative in enumerate(SIDES):
        with playtest_of(sound(text(kind, initiative, stronger))) as test:
            match = _Match(test.rules, test.briefings[0])
            match.at_random = at_random
            for seed in range(first, games, 2):
                _, log = match.play(seed)
                assert not log.faults, log.faults[0][0]
                won[log.result.winner] += 1
    return won


def share(won, side):
    """Of the games that had a winner."""
    return Share(won[side], sum(won[each] for each in SIDES))
