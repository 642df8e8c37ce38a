"""What has to hold after every action."""

from collections import defaultdict
from itertools import combinations

from hon_dsl.runtime import Game
from hon_dsl.runtime.tracked import fields_of


def check(game: Game) -> None:
    _no_negative_markers(game)
    _no_overfull_space(game)


def check_listing(game: Game) -> None:
    by_name = {each for name in game.action_names for each in game.actions(name=name)}
    assert by_name == set(game.actions()), "the whole list differs from the lists by name"


def _no_negative_markers(game: Game) -> None:
    for piece in game.pieces:
        for holder in (piece, *piece.rule_instances):
            for word, amount in fields_of(holder).items():
                if word.endswith("markers") or word == "suppressed":
                    assert amount >= 0, f"{holder} has {amount} {word}"
        assert getattr(piece, "steps", 1) > 0, f"{piece} is in play with no step left"


def _no_overfull_space(game: Game) -> None:
    occupants = defaultdict(list)
    for unit in game.value("units"):
        for space in unit.spaces:
            assert game.board.on_map(space), f"{unit} is off the map"
            occupants[space].append(unit)
    for space, units in occupants.items():
        for one, other in combinations(units, 2):
            # Either may have been the one that came second.
            allowed = game.value("shares_with", one, other) or game.value("shares_with", other, one)
            assert allowed, f"{one} and {other} share {space}"
