"""A line that is worded as in a rulebook is mended, or is told what to say instead."""

import pytest
from support import codes, project, report

from hon_dsl.diagnostics.fixes import edited

SOUND = """\
pack "Ferry"
extend kind unit:
  wet: yes/no = no
ability "Wader":
  state used: yes/no = no
  state dips: number = 2
  action rest in supply phase:
    only if self.wet and self has "Wader" and not used
    set used to yes until end of next turn
    add 1 to dips
  example "resting":
    given u: unit at (1, 1), side us, with "Wader"
    given rolls 3, 4
    when u does rest()
    then refused
scenario "The Ferry":
  sides us, germany
  turns 6
  map:
    row "A1", "A2"
    zone bank on (1, 6) to (14, 7)
    place piece "Boat" at (1, 1)
  army us:
    tile "Platoon" costs 100:
      unit "Squad" x2, with "Wader"
  at end of supply phase, turn 3 or 4 or 5:
    tell "Dusk, and he is in bed."
  at start of turn:
    if (1, 1) not in bank:
      tell "Dry."
    draw 2 cards
  fact crossed: 0..4
  fact score: 0..8 = crossed * 2
  victory:
    us major if score >= 6
    germany minor otherwise
"""


def the_error(right, wrong):
    assert right in SOUND
    text = SOUND.replace(right, wrong, 1)
    checked = project(text)
    assert len(checked.diagnostics) == 1, report(checked)
    return text, checked.diagnostics[0], report(checked)


def test_the_file_is_sound():
    assert codes(SOUND) == []


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("us major if", "us wins major if"),
        ("germany minor otherwise", "otherwise germany wins minor"),
        *(("turn 3 or 4 or 5", f"turn{it}") for it in ("s 3 to 5", " 3-5", " 3..5", " 3, 4 and 5")),
        ("start of turn", "start of every turn"),
        ("until end of next turn", "until the end of the next turn"),
        ("us, germany", "us and germany"),
        ("rolls 3, 4", "rolls 3 and 4"),
        ("costs 100", "costs 100 points"),
        ("rest()", "rest"),
        ("not in bank", "is not in bank"),
        ("used: yes/no =", "used ="),
        ("dips: number =", "dips ="),
        (">= 6", "at least 6"),
        ("add 1 to", "add +1 to"),
        ("draw 2 cards", "each player draws 2 cards"),
    ],
)
def test_what_has_one_meaning_is_mended(right, wrong):
    text, error, _ = the_error(right, wrong)
    [fix] = error.fixes
    assert fix.certain
    assert edited(text, fix.edits) == SOUND


@pytest.mark.parametrize(
    ("right", "wrong", "said"),
    [
        ("us major if", "us and germany if", "one winner"),
        ("3 or 4 or 5", "3 to 900", "only if turn >= 3"),
        ("3 or 4 or 5", "5 to 3", "only if turn >= 3"),
        ("start of turn", "start of the last turn", "turn == last_turn"),
        ("until end of next turn", "for 2 turns", "until end of next turn"),
        ("at start of turn", "on turn 3", "`at start of turn 3:`"),
        ("next turn", "next supply phase", "only with `turn`"),
        ("x2, with", "x2 with", "A comma comes before"),
        ('unit "Squad" x2', '2 x unit "Squad"', "after the name"),
        ("self has", "self does not have", "`not self has"),
        ("self.wet", "self is not wet", "`not self.wet`"),
        ("crossed * 2", "(5 if crossed > 1)", "then 5 else 0"),
        ("crossed * 2", "6 / (0 if crossed > 1 else 1)", "then 0 else 1)"),
        ("crossed * 2", "(-5 if crossed > 1 else -2)", "then -5 else -2)"),
        ("crossed * 2", "8 - 5 if crossed > 1 else crossed + 1", "then 5 else …)"),
        ("add 1 to dips", "add 2 for each unit", "add 2 * count("),
        ("score: 0..8 =", "score =", "needs its range"),
        ("crossed: 0..4", "crossed: us/germany", "terms crossed_state"),
        ("add 1 to dips", 'choose way in ["Up", "Down"]', "choose pick: text"),
        ("add 1 to dips", "once per game if dips > 0", "a line of its own"),
        ("at start of turn", "when a unit is hit", "after hit(self)"),
        ("turns 6", "turns 6\n  allies us, germany", "team allies: us, uk"),
        ("(1, 6) to (14, 7)", "rows 6 to 7", "two of its corners"),
        ('"Boat" at (1, 1)', '"Boat" in bank', "not in a zone"),
        ('"Boat" at (1, 1)', '"Boat" at bank', "not in a zone"),
    ],
)
def test_the_rest_is_told_what_to_write(right, wrong, said):
    _, error, shown = the_error(right, wrong)
    assert said in shown
    assert not any(fix.certain for fix in error.fixes)
