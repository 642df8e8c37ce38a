import json
from fractions import Fraction

import icepool
import pytest
from icepool import d6
from support import project, sound
from support.files import hon, save

from hon_dsl.compilation import Compilation
from hon_dsl.examples import percent

RULES = """
state score: number = 0
event throw(count: number):
  let dice = roll (count) d6
  add sum(dice.faces) to score
event best_of(count: number):
  set score to roll (count) d6
event explode:
  let die = roll d6
  add die.face to score
  if die.face == 6 and score < 18:
    explode()
event for_ever:
  if roll d6 == 1:
    for_ever()
event refuse:
  only if score < 6 else "too high"
event pick:
  choose exactly 2 n: number as picked in [1, 2, 3, 4] at random
  set score to sum(picked)
"""


def outcome(*lines, more=""):
    block = "".join(f"  {each}\n" for each in lines)
    [only] = sound(f'{RULES}{more}odds "T":\n{block}').odds()
    return only


def chances(*lines, more=""):
    found = outcome(*lines, more=more)
    assert found.failure is None
    return [list(row.chances) for row in found.odds.rows]


def of(die):
    return die.probability(True)


def test_sums_agree_with_icepool():
    found = chances(
        'vary n in 1..3 "Dice"', 'vary needed in [4, 9] "Needed"', "when throw(n)",
        'chance "A" if score >= needed', 'chance "B" if score == needed',
    )  # fmt: skip
    rows = [(n @ d6, needed) for n in (1, 2, 3) for needed in (4, 9)]
    assert found == [[of(die >= needed), die.probability(needed)] for die, needed in rows]


def test_falls_of_different_lengths_are_weighed():
    found = chances('vary k in [3, 8, 17] "K"', "when explode()", 'chance "A" if score >= k')
    assert found == [[of(d6.explode(depth=2) >= k)] for k in (3, 8, 17)]


def test_a_chance_is_read_where_it_stands():
    found = chances(
        "when throw(1)", 'chance "A" if score > 4', "when throw(1)", 'chance "B" if score > 4'
    )
    assert found == [[of(d6 > 4), of(2 @ d6 > 4)]]


def test_given_dice_fall_first():
    found = chances("given rolls 4", "when best_of(2)", 'chance "A" if score == 4')
    assert found == [[of(d6 <= 4)]]


def test_draws_are_without_replacement():
    total = icepool.Deck([1, 2, 3, 4]).deal(2).sum()
    assert chances("when pick()", 'chance "A" if score == 5') == [[total.probability(5)]]


@pytest.mark.parametrize(
    ("lines", "happened"),
    [
        (["when throw(1)", "when refuse()"], "too high (0.hon:17) (the dice: 6)"),
        (['vary n in 1..2 "Dice"', "when throw(n)", "then score < 8"], "(Dice: 2; the dice: 2, 6)"),
        (["when throw(101)"], "Use fewer dice"),
        (["when for_ever()"], "the dice: 1, 1, 1"),
    ],
)
def test_a_failure_says_how_the_dice_fell(lines, happened):
    assert happened in outcome(*lines, 'chance "A" if yes').failure.happened


def test_level_rules_that_change_the_odds():
    more = 'rule "X":\n  after throw: set score to 1\nrule "Y":\n  after throw: set score to 2\n'
    found = outcome('uses rule "X", "Y"', "when throw(1)", 'chance "A" if score == 1', more=more)
    assert "were level" in found.failure.happened


@pytest.mark.parametrize(
    ("chance", "text"),
    [("0", "0%"), ("1", "100%"), ("1/16", "6.3%"), ("1/9999", "<0.1%"), ("9998/9999", ">99.9%")],
)
def test_percent(chance, text):
    assert percent(Fraction(chance)) == text


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (['chance "A" if yes'], "Nothing happens here."),
        (["when throw(1)"], "This asks for no chance."),
        (['chance "A" if yes', "when throw(1)"], "Nothing has been tried yet."),
        (["when throw(1)", "given rolls 1", 'chance "A" if yes'], "this is too late"),
        (["when throw(1)", 'chance "A" if 3'], "A test"),
        (["when throw(1)", 'chance "A" if yes', 'chance "A" if no'], "is there twice"),
        (['vary n in 3 "N"', "when throw(n)", 'chance "A" if yes'], "What varies"),
        (['vary n in [score] "N"', "when throw(n)", 'chance "A" if yes'], "fixed before the game"),
        (['vary n in [] "N"', "when throw(n)", 'chance "A" if yes'], "This list is empty."),
        (['vary n in 1..101 "N"', "when throw(1)", 'chance "A" if yes'], "more than 100 rows"),
    ],
)
def test_mistakes(lines, message):
    [found] = project(RULES + 'odds "T":\n' + "".join(f"  {it}\n" for it in lines)).diagnostics
    assert message in found.message


def test_the_command(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    block = 'rule "Luck":\n  odds "T":\n    vary n in 1..2 "Dice"\n    when best_of(n)\n'
    save({"a.hon": f'pack "A"\n{RULES}{block}    chance "A six" if score == 6\n'})
    assert hon("odds", "luck").stdout.splitlines()[:4] == [
        "Luck: T",
        "  Dice   A six",
        "  1      16.7% (1/6)",
        "  2      30.6% (11/36)",
    ]
    [table] = json.loads(hon("odds", "T", "--format", "json").stdout)
    assert table["rows"][1] == {"values": ["2"], "chances": [[11, 36]]}
    misspelt = hon("odds", "Lock")
    assert (misspelt.exit_code, 'Did you mean "Luck"?' in misspelt.stderr) == (2, True)


def test_the_bundled_odds_agree_with_icepool():
    found = {
        each.example.part.definition.name: [list(row.chances) for row in each.odds.rows]
        for each in Compilation.of().odds()
    }

    def attack(score, defence):
        return [of(score < defence), of(score.map(lambda it: defence <= it < 2 * defence)),
                of(score >= 2 * defence)]  # fmt: skip

    def sixes(dice):
        return dice @ d6.map(lambda it: int(it == 6))

    def two_shots(one, other):
        """At least one hits a defence of 5, and both do."""
        hits = sum((d6 + bonus).map(lambda it: int(it >= 5)) for bonus in (one, other))
        return [of(hits >= 1), of(hits >= 2)]

    lead = d6.highest(2) - d6
    trodden = [
        d6.map(lambda it, bonus=bonus: 0 if it == 1 else it + bonus) for bonus in range(1, 5)
    ]
    deadly = [d6.map(lambda it, faces=faces: it in faces) for faces in ([6], [2, 6], [2, 3, 4, 6])]
    assert found == {
        "Engineer": [[of(d6 > 1), of(d6 <= 1)]],
        "Demolition": [[of(sixes(n) >= 1)] for n in range(1, 5)],
        "Buildings": [[of(sixes(n) >= k) for k in (1, 2, 3)] for n in (1, 2, 3)],
        "Fire": [attack(d6 + bonus, defence) for defence in (4, 5, 6) for bonus in range(1, 5)],
        "Mines": [[*attack(score, 4), of(d6 <= 1)] for score in trodden],
        "Assault": [[of(lead > -k), lead.probability(-k), of(lead < -k)] for k in range(-2, 4)],
        "Damage": [[1 - of(each), of(each)] for each in deadly],
        "Templates": [[of(d6 >= 5), of(d6 < 5)]],
        "Suppression (5+)": [[of(d6 >= 5)]],
        "Flail": [[of(d6 >= 5)]],
        "American way of life": [[of(d6.highest(2) + 2 >= n)] for n in range(5, 9)],
        "Booby Trap": [[of(d6 >= 3), of(d6 >= 5)]],
        "Don't Stop!": [[of(d6 <= 2)]],
        "Geballte Ladung": [[of(d6 + 4 >= n), of(d6 + 4 >= 2 * n)] for n in range(4, 8)],
        "Hit and Run": [[of(d6 + speed > d6 + 3)] for speed in range(3, 7)],
        "Mine": [[of(d6 >= 5)]],
        "Panzerfaust": [[of(d6 + 4 >= n)] for n in range(7, 11)],
        "Sticky Bomb": [[of(d6 + worth >= 8)] for worth in range(2, 9)],
        "Second Chance": [[of(d6 + 2 >= n)] for n in range(5, 9)],
        "Dual Weapon": [[of(d6.highest(2) + bonus >= 6)] for bonus in range(1, 5)],
        "Fire on the Move": [[of(d6 + 3 - penalty >= 5)] for penalty in range(3)],
        "Flamethrower": [attack(d6 + 5, n)[1:] for n in range(5, 9)],
        "Howitzer": [two_shots(bonus, bonus) for bonus in range(1, 5)],
        "Machine Gunner": [two_shots(share, 4 - share)[::-1] for share in range(1, 4)],
        "Opportunity Fire": [[of(d6 + bonus >= 5)] for bonus in range(1, 5)],
        "Sniper": [
            [of(it <= 1), of(it.map(lambda n: n in (2, 3, 6))), of(it >= 4)] for it in (d6, d6 - 2)
        ],
        "Suppressive Fire": [
            [of(d6 + 2 * bonus >= n), of(d6 + 2 * bonus >= 2 * n)]
            for n in (4, 5, 6)
            for bonus in range(1, 5)
        ],
        "Assault on the Move": [[of(lead > n), of(lead < n)] for n in range(3)],
        "Brutal Assault": [[of(d6 + n > d6 + 1), of(d6 + n < d6 + 1)] for n in range(1, 5)],
        "Distracting Fire": [[of(d6 >= n)] for n in range(2, 7)],
        "Double Fire": [two_shots(bonus, bonus) for bonus in range(1, 4)],
        "Jury-Rigged": [[of(d6 >= n)] for n in range(2, 7)],
        "Paint Shell Rounds": [[of(d6 <= 1), of(d6 > 1)]],
        "Piercing": [[of(d6 + 1 < 6), of(d6 + 1 >= 6)]],
        "Pursuit": [[of(lead > 0), of(lead < 0)]],
    }
