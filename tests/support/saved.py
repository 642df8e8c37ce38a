"""For the tests of saved games."""

import json

from . import project

BRISK = ("end_phase", "finish", "hold")


def rulebook(*texts):
    """Warnings are allowed: an author who is in the middle of an edit has some."""
    return project(*texts).rulebook()


def play_out(game, chance, *, brisk=False, until=lambda game: False):
    """Chooses at random, in stages. A brisk player mostly ends phases."""
    while not (game.result or until(game)):
        stage = game.choose()
        quick = [each for each in BRISK if each in stage.options]
        if brisk and quick and chance.random() < 0.8:
            stage = stage.pick(quick[0])
        while stage.action is None:
            stage = stage.pick(chance.choice(stage.options))
        game.apply(stage.action)
    return game


def _rewritten(record, change):
    def visit(value):
        if isinstance(value, dict):
            value = {key: visit(value[key]) for key in reversed(value)}
        elif isinstance(value, list):
            value = [visit(each) for each in value]
        return change(value)

    return json.dumps(visit(record), ensure_ascii=False)


def _is_number(value):
    return type(value) in (int, float)


def through_javascript(record):
    """Every number is a double, and a whole one is written with no point."""
    return _rewritten(record, lambda it: int(float(it)) if _is_number(it) and it % 1 == 0 else it)


def through_a_language_of_floats(record):
    return _rewritten(record, lambda it: float(it) if _is_number(it) else it)


def through_php(record):
    return _rewritten(record, lambda it: [] if it == {} else it)
