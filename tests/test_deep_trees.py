"""Every command copes with the deepest trees allowed, and leaves the recursion limit alone."""

import sys

import pytest
from support.files import hon, save

import hon_dsl

_NESTED = "count(n in 1..1 where n > 0 and not n == 5 + one * -" * 50 + "one" + ")" * 50
_BRANCHES = "".join(f"    else if log == {n}: set log to {n + 1}\n" for n in range(430))
DEEP = f"""pack "Deep"
value one: number = 1
value nested: number = {_NESTED}
state log: number = 0
rule "Long":
  at end of turn:
    only if one > 0{" and one > 0" * 430}
    if log < 0: set log to 0{" + one" * 430}
{_BRANCHES}
scenario "Tall":
  sides a, b
  turns 1
  uses rule "Long"
  fact x: 0..1
  fact y: 0..431 = x{" + x" * 430}
  victory:
    a if y > 0{" and x > 0" * 430}
    b otherwise
  example "e":
    given x = 1
    then nested == 1{" and one > 0" * 430}
    then a wins
"""


@pytest.fixture(autouse=True)
def usual_limit(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save({"deep.hon": DEEP})
    limit = sys.getrecursionlimit()
    assert limit <= 1000
    yield
    assert sys.getrecursionlimit() == limit


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("check deep.hon", "Proved"),
        ("check deep.hon --format sarif", "results"),
        ("fmt deep.hon", "file"),
        ("test deep.hon", "1 passed"),
        ("test deep.hon --mutate --sample 2", "2"),
        ("show Long --path deep.hon", "Long"),
        ("show Tall --path deep.hon", "Tall"),
        ("show nested --path deep.hon", "nested"),
        ("graph deep.hon", "Long"),
        ("judge Tall x=1 --path deep.hon", "wins"),
    ],
)
def test_a_command_runs(command, said):
    run = hon(*command.split())
    assert run.exit_code == 0, run.output
    assert said in run.output


def test_a_program_can_check_play_and_build(tmp_path):
    project = hon_dsl.check("deep.hon")
    assert not project.has_errors
    assert [each.passed for each in project.test()] == [True]
    with project.rulebook() as rules:
        assert rules.judge("Tall", x=0).winner == "b"
    project.build()
    assert (tmp_path / "site" / "html" / "index.html").is_file()
