"""Takes a checked project through all that follows a check."""

import json
import random
from collections import Counter
from contextlib import contextmanager

from hon_dsl.runtime import HonError, Seeded

_PYTHONS_OWN = (TypeError, AttributeError, NameError, KeyError, ValueError, AssertionError)


def build_and_run(project, inputs, seed):
    """`inputs` gives those of a scenario. Making the site's pages puts every line into English."""
    folders = project._folders(None)
    for path, source in folders["generated"].items():
        if path.endswith(".py"):
            compile(source, path, "exec")
    tally = Counter(built=1, examples=len(list(project.test())))
    with project.rulebook() as rules:
        for scenario in rules.scenarios:
            with _only_hon_errors(tally):
                _play(
                    rules, rules.start(scenario, Seeded(seed), inputs(scenario) or {}), seed, tally
                )
    return tally


@contextmanager
def _only_hon_errors(tally):
    try:
        yield
    except HonError as error:
        assert not isinstance(error.__cause__ or error.__context__, _PYTHONS_OWN)
        tally["refusals and errors in play"] += 1


def _play(rules, game, seed, tally):
    player = random.Random(seed)
    for _ in range(20):
        if game.result:
            break
        action = game.action("end_phase")
        if player.random() < 0.6:
            with _only_hon_errors(tally):
                action = player.choice(game.actions() or [action])
        with _only_hon_errors(tally):
            str(game.why(action))
            str(game.apply(action, trace=player.random() < 0.3))
            tally["actions"] += 1
    json.dumps([game.view(side) for side in game.sides])
    try:
        rules.verify(game.record())
        replayed = rules.replay(json.loads(json.dumps(game.record())), Seeded(seed))
    except HonError as error:
        raise AssertionError("The record does not replay.") from error
    assert replayed.record() == game.record()
    tally["games"] += 1
