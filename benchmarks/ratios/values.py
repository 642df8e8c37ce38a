"""One value with three modifiers in force."""

from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import hon_dsl
from hon_dsl.runtime import Seeded
from hon_dsl.runtime.rules.handlers import Value

from .measuring import Row, least, per_item

# With no header, the file sees every bundled pack.
_RULES = """
kind runner:
  stride: number = 4
  tired: yes/no = yes
  load: number = 4
value pace(r: runner): number = r.stride

ability "Fleet":
  borne by runner
  modify pace(self):
    add 2

rule "Fatigue":
  modify pace(r):
    only if r.tired
    subtract 1

rule "Burden":
  modify pace(r):
    only if r.load > 2
    subtract r.load - 2

scenario "Race":
  sides us, germany
  turns 1
  uses rule "Fatigue", "Burden"
  map:
    row "C1-A"
  setup:
    create runner "Runner" at (1, 1), side us, with "Fleet"
  victory:
    draw otherwise
"""

_UNRELATED = """
value other_{n}: number = 0
rule "Other {n}":
  always
  modify other_{n}:
    add 1
"""


@dataclass
class Runner:
    stride: int = 4
    tired: bool = True
    load: int = 4
    abilities: frozenset[str] = frozenset({"Fleet"})


def by_hand(in_force: set[str], runner: Runner) -> int:
    pace = runner.stride
    if "Fleet" in runner.abilities:
        pace += 2
    if "Fatigue" in in_force and runner.tired:
        pace -= 1
    if "Burden" in in_force and runner.load > 2:
        pace -= runner.load - 2
    return pace


def _race(stack: ExitStack, file: Path, text: str) -> dict[str, Any]:
    from support.artwork import OPEN_GROUND
    from support.books import INPUTS

    file.write_text(text, encoding="utf-8")
    rules = stack.enter_context(hon_dsl.check(file).rulebook())
    made_up = INPUTS["Watch Your Step!"]
    wanted = ("anti_", "ground_", "obscurement")
    values = {word: it for word, it in made_up["values"].items() if word.startswith(wanted)}
    inputs = {
        "counters": made_up["counters"],
        "values": values | OPEN_GROUND,
        "terrain": [],
        "decks": {"us": [], "germany": []},
    }
    game = rules.start("Race", Seeded(1), inputs)
    # Outside an action nothing renews the budget.
    game._engine.steps_left = 10**9
    engine = game._engine
    pace = rules._index.find_word("pace", engine.packs)
    assert isinstance(pace, Value)
    return {"engine": engine, "pace": pace.read, "runner": game.piece("Runner")}


def value(folder: Path) -> Iterator[Row]:
    unrelated = "".join(_UNRELATED.format(n=n) for n in range(1000))
    with ExitStack() as stack:
        plain = _race(stack, folder / "plain.hon", _RULES)
        crowded = _race(stack, folder / "crowded.hon", _RULES + unrelated)
        own = {"by_hand": by_hand, "in_force": {"Fatigue", "Burden"}, "runner": Runner()}
        statements = {
            "kept": ("pace(engine, runner)", plain),
            "plain": ("engine.memo.forget() or pace(engine, runner)", plain),
            "crowded": ("engine.memo.forget() or pace(engine, runner)", crowded),
            "hand": ("by_hand(in_force, runner)", own),
        }
        assert {eval(code, names) for code, names in statements.values()} == {3}
        loop = "for _ in range(100)"
        timers = {name: per_item(it[0], loop, it[1], 100) for name, it in statements.items()}
        times = least(25, timers)
    hand = "hand-written Python"
    yield Row("one value with three modifiers, kept", hand, times["kept"], times["hand"], None)
    yield Row("the same, worked out afresh", hand, times["plain"], times["hand"], None)
    yield Row("afresh, with 1,000 more rules", "without", times["crowded"], times["plain"], 1.05)
