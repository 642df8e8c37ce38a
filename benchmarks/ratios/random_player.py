"""A random player, run as a script so that it can also be timed on release 0.1.

It reads a job as JSON, and prints the number of actions and their processor time.
"""

import json
import random
import sys
import time
from typing import Any

from hon_dsl.runtime import Action, Game, Seeded


def from_the_list(game: Game, chance: random.Random) -> Action:
    return chance.choice(game.actions())


def in_stages(game: Game, chance: random.Random) -> Action:
    stage = game.choose()
    while stage.action is None:
        stage = stage.pick(chance.choice(stage.options))
    return stage.action


def play(job: dict[str, Any]) -> tuple[int, float]:
    from hon_rules import RULES  # type: ignore[attr-defined]

    choose = {it.__name__: it for it in (from_the_list, in_stages)}[job["player"]]
    actions, seconds = 0, 0.0
    for scenario, inputs in job["inputs"].items():
        for seed in job["seeds"]:
            game, chance = RULES.start(scenario, Seeded(seed), inputs), random.Random(seed)
            began = time.process_time()
            while not game.result:
                game.apply(choose(game, chance))
                actions += 1
            seconds += time.process_time() - began
    return actions, seconds


if __name__ == "__main__":
    print(json.dumps(play(json.load(sys.stdin))))
