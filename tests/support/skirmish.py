"""The skirmish pack, with made-up inputs."""

import random
from pathlib import Path

from hon_dsl.runtime import Seeded

TEXT = Path(__file__).with_name("skirmish.hon").read_text(encoding="utf-8")


def inputs(**changes):
    return {
        "counters": {
            "Ranger": {"kind": "soldier", "steps": 2, "abilities": [["Marksman", 1], "Calm"]},
            "Jäger": {"kind": "soldier", "steps": 2},
        },
        "values": {"in_sight": lambda a, b: (a.column, b.column) != (3, 7)},
        "terrain": [],
        "decks": {side: ["Ace", "Deuce", "Trey"] for side in ("us", "germany")},
        **changes,
    }


def start(rules, table=None, *, phases=2):
    """By default, in the first Activation phase."""
    game = rules.start("Duel", table or Seeded(1), inputs())
    for _ in range(phases):
        game.apply(game.action("end_phase"))
    return game


def play_out(game, seed):
    player = random.Random(seed)
    while not game.result:
        game.apply(player.choice(game.actions()))
    return game
