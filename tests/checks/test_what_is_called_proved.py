"""A proof says what it rests on, and what was not proved fails."""

import pytest
import z3
from support import project, report
from support.files import findings, hon, save

from hon_dsl.checks.logic import session, solver
from hon_dsl.checks.prover.summary import summary_of

POINTS = ("state points: number = 0", "at end of turn: add 1 to points")
BY_RANGE = ["us if vp in 6..10", "germany if vp in 0..5"]


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def scenario(*lines, victory):
    body = [*lines, "victory:", *(f"  {each}" for each in victory)]
    head = 'pack "P"\nscenario "S":\n  sides us, germany\n  turns 6\n'
    return head + "".join(f"  {each}\n" for each in body)


@pytest.mark.parametrize(
    ("lines", "victory", "kept"),
    [
        (["fact vp: 0..10 = points"], ["us if vp > 5", "germany if vp <= 5"], None),
        (["fact vp: 0..10 = points"], BY_RANGE, "`vp` within 0..10"),
        (["fact vp: 0..10 = max(0, min(10, points))"], BY_RANGE, None),
        (["fact vp: 0..10 = min(10, count(every unit) + abs(points))"], BY_RANGE, None),
        (["fact n: 0..5 = points", "fact vp: 0..10 = 2 * n"], BY_RANGE, "`n` within 0..5"),
        (["fact n: 1..5 = points"], ["us if 9 / n > 2", "draw otherwise"], "`n` within 1..5"),
        (["fact vp: 0..20", "fact n: 0..9 = points", "assume vp <= 10"], BY_RANGE, None),
        (
            ["fact vp: 0..20", "fact n: 0..10 = points", "assume vp <= n"],
            BY_RANGE,
            "`n` within 0..10 and `assume vp <= n` true",
        ),
        (
            ["fact won: yes/no = points > 3", "ends early if won", "assume turn >= 3"],
            ["us if turn >= 3"],
            "`assume turn >= 3` true",
        ),
    ],
)
def test_the_summary_names_what_the_rules_could_break(lines, victory, kept):
    checked = project(scenario(*POINTS, *lines, victory=victory))
    assert not checked.has_errors, report(checked)
    stated = [each.partition(" keeps ")[2] for each in summary_of(checked.model).conditions]
    assert stated == ([f"{kept}."] if kept else [])


def test_a_check_and_an_archive_both_say_it():
    save({"s.hon": scenario(*POINTS, "fact vp: 0..10 = points", victory=BY_RANGE)})
    said = '  s.hon:8: "S" is proved only if play keeps `vp` within 0..10.\n  help: '
    assert f"exactly one result.\n{said}" in hon("check").stderr
    assert said in hon("check", "--each").stderr


@pytest.mark.parametrize(
    ("lines", "turn"),
    [
        (["assume turn == 6", "ends early if a == 9"], 1),
        (["assume a >= 2 * turn", "ends early if a == 9"], 5),
        (["assume turn == 6"], None),
        (["assume turn >= 3", "ends early if a == 9 and turn >= 3"], None),
        (["assume turn <= 3", "ends early if a == 9 or turn == 3"], None),
    ],
)
def test_a_turn_on_which_no_facts_fit_is_an_error_if_the_game_can_end_then(lines, turn):
    text = scenario("fact a: 0..9", *lines, victory=["us if a > 8", "germany otherwise"])
    found = [it.message for it in project(text).diagnostics if it.is_error]
    expected = f"The game can end on turn {turn}, but then no facts satisfy this."
    assert found == ([expected] if turn else [])


CUBES = scenario(
    *(f"fact {each}: 1..100000" for each in "abc"),
    victory=[
        f"{side} if a*a*a + b*b*b {sign} c*c*c" for side, sign in (("us", "<"), ("draw", ">"))
    ],
)
SILENCE = "  victory:  # hon: silence victory-unproved because Euler showed it\n"


def test_an_unproved_table_fails_and_a_silence_does_not_prove_it(monkeypatch):
    monkeypatch.setitem(solver._SECONDS_A_FILE, "endings", 0.2)
    save({"s.hon": CUBES})
    assert (hon("check").exit_code, findings()) == (1, [("s.hon", "victory-unproved")])
    save({"s.hon": CUBES.replace("  victory:\n", SILENCE)})
    run = hon("check", "--strict")
    assert run.exit_code == 0 and "Proved" not in run.stderr
    assert 'The prover gave up on "S"' in run.stderr
    run = hon("check", "--each")
    assert run.exit_code == 1 and "its silence does not count" in run.stdout


def test_the_silence_is_kept_on_a_machine_that_finds_the_proof():
    text = scenario("fact a: 0..1", victory=["us if a == 0", "draw otherwise"])
    save({"s.hon": text.replace("  victory:\n", SILENCE)})
    assert hon("check", "--strict", "--fix").exit_code == 0
    assert "Proved for 1" in hon("check").stderr


@pytest.mark.parametrize("is_apart", [False, True])
def test_an_error_of_z3_is_reported_as_that(monkeypatch, is_apart):
    monkeypatch.setattr(session, "_OPTIONS", "(set-option :no_such_option false)")
    monkeypatch.setattr(solver, "_LONGEST_SCRIPT", 0 if is_apart else 10**6)
    save({"s.hon": scenario(victory=["draw otherwise"]).replace("  victory:\n", SILENCE)})
    run = hon("check")
    assert run.exit_code == 1 and findings() == [("s.hon", "solver-failed")]
    assert "no_such_option" in run.stdout and "budget" not in run.stdout


def test_so_is_one_over_a_guard(monkeypatch):
    def fail(*_):
        raise z3.Z3Exception(b"it is broken")

    monkeypatch.setattr(z3, "Z3_eval_smtlib2_string", fail)
    [found] = project(
        'rule "R":\n  at end of turn:\n    only if turn > 1\n    tell "x"'
    ).diagnostics
    assert (found.code.word, found.message[-12:]) == ("solver-failed", "it is broken")
