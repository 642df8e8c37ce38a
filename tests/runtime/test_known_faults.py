"""Faults that users of other rules engines report."""

import itertools
import random
import re

import pytest
from support import failures, project, rulebook, skirmish, sound

from hon_dsl.runtime import RuleError, Scripted, Seeded

BASE = """
kind soldier is unit:
  steps: number = 1
kind tank is unit
state log: list of number = []
value defence(u: unit): number = 4
event hit(target: soldier):
  subtract 1 from target.steps
  if target.steps == 0:
    discard(target)
event ping
event pong
"""


def scenario(*lines):
    body = "".join(f"  {line}\n" for line in (*lines, "sides us, germany", "turns 1", "victory:"))
    return f'scenario "S":\n{body}    us otherwise\n'


def level_rules(*names):
    return [
        f'rule "{name}":\n  always\n  after ping: add {n * 10} + roll d6 to log\n'
        f"  action go_{n}(s: side): ping()\n"
        for n, name in enumerate(names, 1)
    ]


def outcomes(files):
    with rulebook(**{"pack.hon": 'pack "P"', **files}) as rules:
        games = [rules.start("S", Seeded(seed)) for seed in range(8)]
        for game in games:
            game.apply(game.actions()[0])
        return [(game.record()["steps"][1]["action"], game.value("log")) for game in games]


def test_neither_the_order_of_files_nor_the_names_of_rules_change_a_result():
    results = []
    for names in itertools.permutations(["Alpha", "Mike", "Zulu"]):
        texts = [BASE, scenario(), *level_rules(*names)]
        random.Random(str(names)).shuffle(texts)
        results.append(outcomes({f"{n}.hon": text for n, text in enumerate(texts)}))
        results.append(outcomes({"all.hon": "".join(texts)}))
    assert all(each == results[0] for each in results)
    assert len({tuple(n // 10 for n in log) for _, log in results[0]}) > 1


def test_level_triggers_are_a_recorded_choice():
    with rulebook(BASE + scenario() + "".join(level_rules("A", "B"))) as rules:
        game = rules.start("S", Scripted(dice=[1, 2], answers=["B"]))
        game.happen("ping")
        assert game.value("log") == (21, 12)
        assert game.record()["steps"][-1]["answers"][0] == {"rule": "B", "pack": "Test"}


def test_two_sets_that_clash_are_an_error_that_names_both():
    sets = "".join(f'rule "{n}":\n  always\n  modify defence: set to {n}\n' for n in (1, 2))
    checked = project(BASE + sets + scenario("map:", "  place tank"))
    assert "set-clash" in [each.code.word for each in checked.diagnostics]
    with checked.rulebook() as rules:
        game = rules.start("S", Seeded())
        with pytest.raises(RuleError, match=r'"\d" .* sets defence to \d, but "\d" .*`overrides`'):
            game.value("defence", game.pieces[0])


def test_a_rule_that_replaces_an_event_with_itself_does_so_once():
    assert not failures(
        sound(
            BASE
            + """
rule "Echo":
  instead of hit(target):
    add 1 to log
    hit(target)
  example "e":
    given a: soldier, steps 3
    when hit(a)
    when hit(a)
    then log == [1, 1] and a.steps == 1
"""
        )
    )


def test_two_bodyguards_who_cover_each_other_come_to_rest():
    assert not failures(
        sound(
            BASE
            + """
ability "Cover":
  borne by soldier
  instead of hit(target):
    only if target != self
    add 1 to log
    hit(self)
  example "e":
    given a: soldier, steps 3, with "Cover"
    given b: soldier, steps 3, with "Cover"
    when hit(a)
    then log == [1, 1] and a.steps + b.steps == 5
"""
        )
    )


def test_triggers_that_set_each_other_off_are_named_in_the_error():
    loop = 'rule "A":\n  always\n  after ping: pong()\nrule "B":\n  always\n  after pong: ping()\n'
    with rulebook(BASE + loop + scenario()) as rules, pytest.raises(RuleError) as failure:
        rules.start("S", Seeded()).happen("ping")
    chain = r'ping -> "A" \(0.hon:\d+\) -> pong -> "B" \(0.hon:\d+\) -> ping'
    assert re.search(chain, str(failure.value))
    assert len(str(failure.value)) < 400


@pytest.mark.parametrize(
    "steps",
    [
        "repeat 1000000000 times: add 0 to n",
        "set n to sum(sum(a for a in 1..9000 if a > b) for b in 1..9000)",
        "repeat 900 times:\n      repeat 900 times: pong()",
    ],
)
def test_long_work_runs_out_of_budget(steps):
    rule = f'state n: number = 0\nrule "Long":\n  always\n  after ping:\n    {steps}\n'
    with rulebook(BASE + rule + scenario()) as rules:
        game = rules.start("S", Seeded())
        with pytest.raises(RuleError, match=r'more than 1,000,000 steps.*ping -> "Long"'):
            game.happen("ping")


def test_a_number_cannot_grow_without_end():
    rule = "state n: number = 2\nevent boom:\n  repeat 50 times: set n to n * n\n"
    with rulebook(BASE + rule + scenario()) as rules, pytest.raises(RuleError, match="A number"):
        rules.start("S", Seeded()).happen("boom")


def test_one_blast_that_kills_three_runs_the_rules_of_all_three():
    assert not failures(
        sound(
            BASE
            + """
event blast:
  for each u in every soldier:
    hit(u)
  pong()
ability "Last words":
  after discard(dead):
    add 10 * self.position.column + dead.position.column to log
  after pong: add self.position.column to log
  example "each of them sees all three die, and then they are gone":
    given a: soldier at (1, 1), with "Last words"
    given b: soldier at (2, 1), with "Last words"
    given c: soldier at (3, 1), with "Last words"
    when blast()
    then log == [11, 21, 31, 12, 22, 32, 13, 23, 33, 1, 2, 3]
    when pong()
    then count(log) == 12 and a.position == nowhere
"""
        )
    )


def test_no_randomness_escapes_the_seed(rules, monkeypatch):
    def play(seed):
        return skirmish.play_out(skirmish.start(rules, Seeded(seed)), 0).record()

    state = random.getstate()
    records = [play(seed) for seed in (1, 2, 1)]
    assert random.getstate() == state
    assert records[0] == records[2] != records[1]
    # With a table that knows no chance, nothing else may reach for any.
    monkeypatch.setattr(random, "Random", None)
    assert rules.replay(records[0], Scripted()).record() == records[0]


def test_a_seed_gives_the_same_dice_on_every_machine(rules):
    game = skirmish.start(rules, Seeded(1944))
    for _ in range(3):
        game.apply(game.actions("us")[0])
    assert [step["answers"] for step in game.record()["steps"][-3:]] == [[5], [1], [5]]


def test_twenty_modifiers_are_no_cycle_and_two_kinds_no_clash():
    twenty = "".join(f'rule "R{n}":\n  always\n  modify defence: add 1\n' for n in range(20))
    assert not failures(
        sound(
            BASE
            + twenty
            + """
rule "Foot":
  always
  modify defence(u: soldier): set to 5
rule "Tracks":
  always
  modify defence(u: tank): set to 9
example "e":
  given a: soldier
  given b: tank
  then defence(a) == 25 and defence(b) == 29
"""
        )
    )


EXTENDED = """
pack "Base"
state log: list of number = []
event ping
ability "A":
  after ping: add 1 to log
  after ping:
    only if 2 in log
    add 9 to log
ability "B":
  after ping: add 5 to log
"""
EXTENDING = """
pack "More":
  requires "Base"
extend ability "A":
  after ping: add 2 to log
example "the declaration goes on into its extension, and a missed turn stays missed":
  given u: unit, side us, with "A", with "B"
  given first "A"
  when ping()
  then log == [1, 2, 5]
example "no question":
  given u: unit, side us, with "A"
  when ping()
  then log == [1, 2]
"""


def test_an_extension_runs_after_what_it_extends():
    assert failures(sound(EXTENDED, EXTENDING)) == {}


def test_copies_of_a_line_do_not_multiply_the_prices_under_it():
    text = """
    option "Rope"
    scenario "S":
      sides us, germany
      turns 2
      army us costs 35:
        tile "Section" x2 costs 20:
          unit "Team" x2 costs 10:
            option "Rope" costs 5
      victory:
        draw otherwise
      example "every copy bears it, and the first pays":
        then [p.price for p in every piece] == [20, 15, 0, 0, 0, 0]
        then all(u has "Rope" for u in every unit)
    """
    assert failures(sound(text)) == {}
