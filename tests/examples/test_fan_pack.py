"""A newcomer's pack, on top of the bundled core rules."""

from pathlib import Path

from support import failures, project
from support.files import hon

from hon_dsl.runtime import Seeded

PACK = Path(__file__).with_name("fan-pack")


def test_it_is_tidy_and_clean_and_passes_its_examples():
    assert hon("fmt", "--check", str(PACK)).exit_code == 0
    assert "Proved for 3 scenarios" in hon("check", "--strict", str(PACK)).stderr
    run = hon("test", "--strict", str(PACK))
    assert run.exit_code == 0
    assert "9 passed, 0 failed" in run.output


def test_a_piece_is_told_that_an_action_is_its_sides():
    checked = project("""
        rule "Resting":
          action rest(u: unit) in activation phase:
            tell "It rests."
          example "by the piece":
            given squad: unit at (1, 1), side us
            when squad does rest(squad)
            then squad.in_play
        """)
    [failure] = failures(checked).values()
    assert "rest is an action of the side, us, and not of squad" in str(failure)


def test_a_zone_and_a_lasting_effect_are_put_into_english():
    def shown(name):
        return " ".join(hon("show", name, "--path", str(PACK)).stdout.split())

    assert "among “Flats”" in shown("The Rising Tide")
    assert "Give Rattled to that unit, until the end of the next turn" in shown("Bagpipes")


def test_a_game_shows_a_parameter_in_what_it_tells_the_players():
    checked = project("""
        rule "Tide"(height, who: side):
          setup:
            tell "It is {height} deep for {who}, {unknown}."
        scenario "S":
          sides us, germany
          turns 1
          uses rule "Tide"(3, germany)
          victory:
            draw otherwise
        """)
    with checked.rulebook() as rules:
        game = rules.start("S", Seeded(1))
    assert [each.text for each in game.messages] == ["It is 3 deep for germany, {unknown}."]


def test_a_note_between_two_events_does_not_change_what_is_legal():
    checked = project("""
        event open_door
        event enter:
          only if turn > 1
        rule "R":
          action go by initiative:
            open_door()
            bookkeeping
            enter()
          example "too early":
            given sides blue, red
            when blue does go()
            then refused
        """)
    assert [each.failure for each in checked.test()] == [None]
