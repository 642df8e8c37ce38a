"""Listing and applying actions, against release 0.1 and with ten times the units."""

import copy
import io
import json
import os
import random
import resource
import subprocess
import sys
import tarfile
from collections.abc import Callable, Iterator
from pathlib import Path

import hon_dsl
from hon_dsl.runtime import Game, Rulebook, Seeded

from .measuring import HON, ROOT, Row, least, of_call

_RELEASE_0_1 = "03e8c4d"
_SCENARIOS = ("Watch Your Step!", "Juno Beach", "Hostages")
_SEEDS = [1, 2, 3]
_OLD = "release 0.1, which lists all"

_CROWD = """
scenario "{count}":
  sides us, germany
  turns 3
  map:
{rows}
    zone north for us on (1, 1) to (42, 14)
    zone south for germany on (1, 29) to (42, 42)
  army us:
    unit "Leader" x3
    unit "Squad" x{others}
  army germany:
    unit "Leader" x3
    unit "Squad" x{others}
  victory:
    draw otherwise
"""


def _timer(checkout: Path, player: str) -> Callable[[], float]:
    """For the seconds that one action takes, with the collector on as in any app."""
    from support.artwork import OPEN_GROUND
    from support.books import INPUTS

    inputs = {it: INPUTS[it] | {"values": INPUTS[it]["values"] | OPEN_GROUND} for it in _SCENARIOS}
    job = json.dumps({"player": player, "seeds": _SEEDS, "inputs": inputs})
    command = (sys.executable, "-P", Path(__file__).with_name("random_player.py"))

    def seconds() -> float:
        environment = os.environ | {"PYTHONPATH": str(checkout)}
        said = subprocess.check_output(command, input=job, text=True, env=environment)
        actions, total = json.loads(said)
        return float(total / actions)

    return seconds


def _playtest() -> float:
    """The seconds of one action, counting the whole command with all its processes."""
    actions, before = 0, resource.getrusage(resource.RUSAGE_CHILDREN)
    for each in _SCENARIOS:
        command = (*HON, "playtest", each, "--path", str(ROOT / "rules"), "--format", "json")
        said = subprocess.check_output(command, stderr=subprocess.DEVNULL)
        actions += json.loads(said)["actions"]
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return (after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime) / actions


def random_players(folder: Path) -> Iterator[Row]:
    archive = subprocess.check_output(("git", "archive", _RELEASE_0_1), cwd=ROOT)
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    times = least(
        3,
        {
            "old": _timer(folder, "from_the_list"),
            "list": _timer(ROOT, "from_the_list"),
            "stages": _timer(ROOT, "in_stages"),
        },
    )
    yield Row(
        "an action of a random player who lists all", _OLD, times["list"], times["old"], 1 / 3
    )
    yield Row("the same, choosing in stages", _OLD, times["stages"], times["old"], 1 / 10)
    yield Row("an action of `hon playtest`", _OLD, _playtest(), times["old"], 1 / 5)


def _in_each_phase(rules: Rulebook, count: int) -> dict[str, Game]:
    from support.books.common import squad

    ground = {"ground_for_infantry": "easy", "ground_for_vehicles": "easy", "ground_cover": 0}
    inputs = {
        "counters": {"Leader": squad(["Order", 1]), "Squad": squad()},
        "values": {"obscurement": 0, **ground, "wall_between": False, "line_of_sight": "clear"},
        "terrain": [],
        "decks": {"us": [], "germany": []},
    }
    game, stops = rules.start(str(count), Seeded(1), inputs), dict[str, Game]()
    chance = random.Random(1)
    while "supply" not in stops:
        if game.clock.phase not in stops:
            stops[game.clock.phase.value] = copy.deepcopy(game)
        stage = game.choose()
        wishes = ("deploy", "give_order", "hold", "finish", "end_phase")
        stage = stage.pick(next(each for each in wishes if each in stage.options))
        while stage.action is None:
            stage = stage.pick(chance.choice(stage.options))
        game.apply(stage.action)
    return stops


def crowds(folder: Path) -> Iterator[Row]:
    rows = "\n".join("    row " + ", ".join(f'"{y}{x}"' for x in range(6)) for y in "ABCDEF")
    scenarios = (_CROWD.format(count=it, others=it - 3, rows=rows) for it in (15, 150))
    (file := folder / "crowds.hon").write_text(
        'pack "Crowds":\n  requires "Core"\n' + "".join(scenarios), encoding="utf-8"
    )
    with hon_dsl.check(file).rulebook() as rules:
        few, many = _in_each_phase(rules, 15), _in_each_phase(rules, 150)
        for phase in few:
            times = least(3, {"few": _listing(few[phase]), "many": _listing(many[phase])})
            work = f"listing the {phase} phase's actions, with 150 units a side"
            yield Row(work, "with 15", times["many"], times["few"], 12)


def _listing(game: Game) -> Callable[[], float]:
    """A copy has worked nothing out yet."""
    return lambda: of_call(copy.deepcopy(game).actions)
