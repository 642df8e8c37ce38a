"""Slips with scores, sides, teams and campaigns get one message, which names the cause."""

import pytest
from support import codes, project, report

SOUND = """
ability "Wader":
  lasts until end of phase
  action dip:
    once per turn
    tell "Splash."
scenario "Hill":
  sides us, uk, germany
  team allies: us, uk
  turns 3
  state vp(s: side): number = 0 "Points"
  fact lost(s: side): 0..3 "Lost"
  at end of turn:
    add 1 to vp(initiative)
  victory:
    most vp wins, then fewest lost
    draw otherwise
campaign "Week":
  sides allies, germany
  state points(s: side): number = 0 "Points"
  play "Hill" x2:
    add 3 to points(winner)
  victory:
    most points wins
    nobody otherwise
"""


def test_the_text_without_a_slip_is_clean():
    assert codes(SOUND) == []


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("vp(initiative)", "vp", "Each side has its own `vp`"),
        ("vp(initiative)", "vp.us", "as in `vp(us)`"),
        ("vp(initiative)", "vp(germny)", "Did you mean `germany`"),
        ("vp(initiative)", "lost(us)", "Declare it with `state`"),
        ("most vp wins", "most vq wins", "do not each have a `vq`"),
        ("most vp wins", "most vp by 2 wins", "has no tie to break"),
        ("most vp wins", "highest vp wins", "`most` or `fewest`"),
        ("lost(s: side)", "lost(u: unit)", "The only thing that a fact can take is a side"),
        ("lost(s: side): 0..3", "lost(s: side): 0..", "at least 0"),
        ("team allies: us, uk", "team allies: us, uk, us", "The team of `us`"),
        ("once per turn", "once per round", "Nothing counts uses by the round"),
        ("end of phase", "end of action", "only for the phase or the turn"),
        ('tell "Splash."', "add 1 to last_turn", "Only a scenario's own clauses"),
        ("sides allies, germany", "sides us, germany", "`allies` can win"),
        ("add 3 to points(winner)", 'tell "Well done."', "can only change its own states"),
        ('"Hill" x2', '"Hill" x99', "from 1 to 50 times"),
        ("most points wins", 'allies if "Hill".winner == allies', "decided on its own states"),
        (
            "  victory:\n    most points",
            '  decided by "Hill"\n  victory:\n    most points',
            "one game cannot",
        ),
        ('  play "Hill"', '  decided by most wins\n  play "Hill"', "`most points wins`"),
        ("vp(initiative)", "vp(allies)", "the total of its sides'"),
        ("points(winner)", "points(us)", "This campaign has no side `us`"),
        ('tell "Splash."', "add 1 to vp(self.side)", 'It belongs to the scenario "Hill"'),
        ('tell "Splash."', 'only if "Hill".vp(self.side) > 0', "only the lines in there"),
        ("at end of turn:", "at end of game:", "Only a campaign"),
    ],
)
def test_a_slip_gets_one_error(old, new, said):
    assert old in SOUND
    checked = project(SOUND.replace(old, new, 1))
    errors = [each for each in checked.diagnostics if each.is_error]
    assert len(errors) == 1 and said in report(checked), report(checked)


def test_the_tie_that_nobody_settled_is_found_and_spelt_for_judge():
    [gap] = project(SOUND.replace("    draw otherwise\n", "")).diagnostics
    assert gap.code.word == "victory-gap" and dict(gap.witness)["vp.germany"] == 0
    [gap] = project(SOUND.replace("    nobody otherwise\n", "")).diagnostics
    assert "the campaign ends with points.allies = 0" in gap.message
    assert dict(gap.witness) == {"points.allies": 0, "points.germany": 0}


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("let r = roll 2 as luck", "A roll looks like"),
        ("let n = count(u in every unit where)", "A selection looks like"),
        ("set initiative to us until end turn", "A lifetime looks like"),
        ("let n = if yes then 1", "A choice of amounts"),
    ],
)
def test_help_shows_the_construct_that_is_wrong_and_not_the_line(line, said):
    assert said in report(project(SOUND.replace('tell "Splash."', line)))


def test_an_ending_may_count_over_a_list_of_facts():
    line = (
        "germany if count(n in [lost(us), lost(uk)] where n == 3) == 2 and vp(germany) > vp(allies)"
    )
    assert codes(SOUND.replace("    draw otherwise", f"    {line}\n    draw otherwise")) == []
