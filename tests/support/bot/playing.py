"""Plays a game to its result, checks it after each action, and replays it."""

import random
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from hon_dsl.runtime import Action, Game, RefusedError, Rulebook, Seeded, Table

from . import invariants, probes
from .artwork import OPEN_GROUND, Artwork
from .books import INPUTS
from .coverage import Coverage
from .goals import bears
from .player import Player

RULES = Path(__file__).parents[3] / "rules"
MOST_ACTIONS = 3_000
ASK_EVERY = 3
EVENT_EVERY = 12
LIST_ALL_EVERY = 70
ROUTINE = ("deploy", "give_order", "give_bluff", "move", "enter", "finish", "end_phase")
"""Most of a game, and so most of the cost of tracing it."""

Start = Callable[[Table, dict[str, Any]], Game]


@dataclass(frozen=True)
class Style:
    """Each of these makes a game more searching, and slower."""

    walls: bool = False
    patient: bool = False
    """Plays out most of each phase before finishing it."""
    watched: bool = False
    """Traces and probes for the rules that apply."""
    traced_throughout: bool = False
    """When watched, traces the routine actions too."""
    listed_only: bool = False
    """Takes no shortcuts, and now and then asks for the whole list of actions."""


@dataclass
class Tally:
    """What the games of one scenario have come to."""

    coverage: Coverage
    actions: Counter[str] = field(default_factory=Counter)
    results: Counter[str] = field(default_factory=Counter)
    failures: list[str] = field(default_factory=list)


def play(
    rules: Rulebook,
    scenario: str,
    seed: int,
    style: Style,
    tally: Tally,
    start: Start | None = None,
) -> Game:
    """A campaign passes its own `start`."""
    artwork = Artwork()
    drawn = artwork.functions() if style.walls else OPEN_GROUND
    inputs = INPUTS[scenario] | {"values": INPUTS[scenario]["values"] | drawn}
    game = start(Seeded(seed), inputs) if start else rules.start(scenario, Seeded(seed), inputs)
    artwork.survey(game)
    _play_out(game, seed, style, tally)

    replayed = rules.replay(game.record(), Seeded(seed))
    assert replayed.record() == game.record(), "the game differs once it is opened again"
    rules.verify(game.record())
    tally.results[" ".join(filter(None, (game.result.winner, game.result.tier)))] += 1
    return game


def _play_out(game: Game, seed: int, style: Style, tally: Tally) -> None:
    player = Player(game, seed, brisk=not style.patient, shortcuts=not style.listed_only)
    chance = random.Random(seed)
    tally.coverage.note_start(game)
    for number in range(1, MOST_ACTIONS):
        if style.listed_only and number % LIST_ALL_EVERY == 0:
            invariants.check_listing(game)
        _act(game, player, style, tally)
        if style.watched and not game.result and number % ASK_EVERY == 0:
            probes.ask_why(game, tally.coverage)
        if not game.result and number % EVENT_EVERY == 0:
            probes.raise_an_event(game, chance, tally.coverage)
        if game.result:
            tally.coverage.note_rules_in_force(game)
            return
    raise AssertionError(f"no result after {MOST_ACTIONS} actions")


def _worth_tracing(action: Action, style: Style, idle: list[str]) -> bool:
    if action.name == "move" and bears(action.arguments[0]).intersection(idle):
        return True
    return bool(idle) and (style.traced_throughout or action.name not in ROUTINE)


def _act(game: Game, player: Player, style: Style, tally: Tally) -> None:
    for action, listed in player.wishes():
        trace = style.watched and _worth_tracing(action, style, tally.coverage.idle)
        try:
            explanation = game.apply(action, trace=trace)
            invariants.check(game)
        except Exception as error:
            if isinstance(error, RefusedError) and not listed:
                continue
            error.add_note(f"in {action}, in the {game.clock}")
            raise
        tally.actions[action.name] += 1
        tally.coverage.note_action(game, action)
        tally.coverage.note_trace(explanation)
        return
    raise AssertionError(f"no legal action in the {game.clock}")
