"""Wrote `tests/runtime/games-of-0.1.json.xz`. It runs in a checkout of release 0.1:

PYTHONPATH=.:tests python -P record_with_0_1.py games-of-0.1.json.xz
"""

import copy
import json
import lzma
import random
import sys
from collections import Counter

from hon_dsl.runtime import RefusedError, Seeded
from hon_rules import RULES
from support.bot.artwork import OPEN_GROUND, Artwork
from support.bot.books import INPUTS
from support.bot.player import Player

SEEDS = range(1, 9)
MOMENTS = [*(f"end of {it} phase" for it in ("order", "activation", "supply")), "end of turn"]


def positions(scenario, seed):
    artwork = Artwork()
    drawn = artwork.functions() if seed % 4 == 0 else OPEN_GROUND
    inputs = INPUTS[scenario] | {"values": INPUTS[scenario]["values"] | drawn}
    game = RULES.start(scenario, Seeded(seed), inputs)
    artwork.survey(game)
    player = Player(game, seed, brisk=False, shortcuts=True)
    while not game.result:
        for action, _ in player.wishes():
            try:
                game.apply(action)
            except RefusedError:
                continue
            break
        yield game


def pending(game):
    for each in game._engine.lifetimes.pending:
        if hasattr(each, "bearing"):
            yield f"grant until {each.until}"
        else:
            about = getattr(each.holder, "about", None)
            yield f"{about.name if about else ''}.{each.field} until {each.until}"


def as_changes_end(game):
    """The view after each moment at which timed changes end, with nothing else happening."""
    twin, views = copy.deepcopy(game), {}
    for moment in MOMENTS:
        before = twin.view()
        twin._engine.lifetimes.expire(twin._engine, moment)
        if (after := twin.view()) != before:
            views[moment] = after
    return views


def stops():
    kinds = Counter()
    for scenario in INPUTS:
        taken = set()
        for seed in SEEDS:
            chance = random.Random(seed)
            for game in positions(scenario, seed):
                phase = "over" if game.result else game.clock.phase.value
                is_due = game.result or chance.random() < 0.04
                marks = {(phase, seed in (4, 8))} if is_due else set()
                if is_due and any(game._engine.cards.discarded.values()):
                    marks.add((phase, "cards"))
                if is_due and game.clock.part > 1:
                    marks.add("part 2")
                rare = {it for it in pending(game) if kinds[it] < 2 and (it, seed) not in taken}
                if rare or marks - taken:
                    taken |= marks | {(it, seed) for it in rare}
                    kinds.update(rare)
                    yield {"record": game.record(), "as_changes_end": as_changes_end(game)}
    print(*sorted(kinds.items()), sep="\n")


if __name__ == "__main__":
    with lzma.open(sys.argv[1], "wt", preset=9) as file:
        json.dump(list(stops()), file)
