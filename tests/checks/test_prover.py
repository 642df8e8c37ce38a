import json

import pytest
from click.testing import CliRunner
from support import project, report

from hon_dsl.cli import main


def scenario(*lines, victory):
    body = [*lines, "victory:", *(f"  {each}" for each in victory)]
    return 'pack "P"\nscenario "S":\n  sides us, germany\n  turns 6\n' + "".join(
        f"  {it}\n" for it in body
    )


def findings(*lines, victory):
    return [
        (it.code.word, dict(it.witness))
        for it in project(scenario(*lines, victory=victory)).diagnostics
    ]


WIDE = ("fact a: -100000..100000", "fact b: 1..100000")


def test_one_ending_in_twenty_billion_is_found():
    table = ["us if a + b != 154321", "germany if a + b == 154321 and a - b != 7"]
    assert findings(*WIDE, victory=table) == [("victory-gap", {"turn": 6, "a": 77164, "b": 77157})]


@pytest.mark.parametrize(
    "table",
    [
        ["us if a * 100 / b >= 50", "germany if a * 2 < b"],
        ["us if a / -3 * -3 >= a and b > 9", "germany if b <= 9"],
        ["us if a / 2 * 2 <= a and b > 9", "germany if b <= 9"],
    ],
)
def test_division_rounds_down_over_wide_ranges(table):
    assert findings(*WIDE, victory=table) == []


def test_a_witness_is_as_plain_as_can_be():
    table = ["us if a <= -3 or a >= 4", "germany if b > 6"]
    assert findings(*WIDE, victory=[*table, "draw otherwise"]) == [
        ("victory-conflict", {"turn": 6, "a": -3, "b": 7})
    ]


def test_a_query_on_the_game_is_free_within_its_range():
    fact = "fact left: 0..9 = count(every unit) * 2"
    assert findings(fact, victory=["us if left != 3"]) == [("victory-gap", {"turn": 6, "left": 3})]


def test_an_error_elsewhere_hides_no_proof_and_one_in_the_table_starts_none():
    gap = scenario("fact a: 0..3", "initiative france", victory=["us if a > 0"])
    assert [it.code.word for it in project(gap).diagnostics] == ["unknown-name", "victory-gap"]
    for broken in ("assume a = 1", "assume b > 0", "fact a: 0..1", "fact c: 0..3 = c + a"):
        found = findings("fact a: 0..3", broken, victory=["us if a > 0"])
        assert "victory-gap" not in dict(found), broken


def test_a_division_behind_a_test_is_safe():
    facts = ("fact a: 0..9", "fact b: 0..9")
    assert findings(*facts, victory=["us if b > 0 and a / b > 1", "germany otherwise"]) == []
    assert findings(*facts, "assume b != 0", victory=["us if a / b > 1", "germany otherwise"]) == []
    assert findings(*facts, victory=["us if a / b > 1", "germany otherwise"]) == [
        ("unsafe-formula", {})
    ]


def test_what_an_author_is_told(snapshot):
    text = scenario(
        'fact crossed: 0..4 "Counters on the far bank"',
        'fact lost: 0..4 "Counters eliminated"',
        'fact net: 0..4 = crossed - lost "Net gain"',
        "ends early if lost == 4",
        "ends at once if crossed > 4",
        victory=[
            "us major if crossed >= 2",
            "us minor if crossed >= 3 and turn == 6",
            "draw if crossed == 0 and lost == 0",
            "germany if lost >= 2",
            "nobody if net > 4",
        ],
    )
    assert report(project(text)) == snapshot


def test_a_witness_from_check_is_an_ending_that_judge_cannot_decide(tmp_path):
    path = tmp_path / "s.hon"
    facts = ("fact a: 0..4", "fact held: yes/no", "fact b: 0..8 = a * 2")
    path.write_text(
        scenario(*facts, victory=["us if b > 4 or held", "germany if b < 4 and not held"])
    )
    [gap] = json.loads(CliRunner().invoke(main, ["check", str(path), "--format", "json"]).stdout)
    assert gap["witness"] == {"turn": 6, "a": 2, "held": False, "b": 4}

    def judged(**facts):
        given = [f"{word}={value}" for word, value in facts.items()]
        return CliRunner().invoke(main, ["judge", "S", *given, "--path", str(path)])

    assert judged(**gap["witness"]).exit_code == 1
    assert judged(a=3, held="no").stdout == "us wins\n"


@pytest.mark.parametrize(
    ("formula", "found"),
    [
        ("a in [0, 1]", []),
        ("a not in [2, 1 + 2]", []),
        ("a in [0]", ["victory-gap"]),
        ("a in [0, 1, 2]", ["victory-conflict"]),
    ],
)
def test_a_list_of_numbers_is_no_query_on_the_game(formula, found):
    text = f"""
        scenario "S":
          sides us, germany
          turns 3
          fact a: 0..3
          fact few: yes/no = {formula}
          victory:
            us if a > 1
            germany if few
        """
    assert [each.code.word for each in project(text).diagnostics] == found
