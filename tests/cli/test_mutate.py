import pytest
from click.testing import CliRunner

from hon_dsl.cli import main

RULES = """pack "P"
let reach = 2
kind soldier is unit:
  steps: number = 2
value armour(u: unit): number = 3
event heal(target: unit):
  only if target is soldier
  only if target.steps < 5
  add 1 to target.steps
  tell "Healed."
ability "Medic":
  modify armour(u):
    only if distance(self, u) <= reach
    add 1
  example "e":
    given medic: soldier at (1, 1), with "Medic"
    given near: soldier at (3, 1)
    given far: soldier at (5, 1)
    when heal(near)
    then near.steps == 3 and armour(near) == 4 and armour(far) == 3
"""


@pytest.fixture
def mutate(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*flags, rules=RULES):
        (tmp_path / "a.hon").write_text(rules, encoding="utf-8")
        return CliRunner().invoke(main, ["test", "--mutate", *flags], catch_exceptions=False)

    return run


def missed(run):
    return [line for line in run.stdout.splitlines() if "missed" in line]


def test_it_lists_the_changes_that_no_example_notices(mutate):
    run = mutate()
    assert missed(run) == [
        "a.hon:2:13: missed: 2 becomes 3",
        "a.hon:8:3: missed: this guard is dropped",
        "a.hon:8:24: missed: < becomes <=",
        "a.hon:8:26: missed: 5 becomes 6",
        "a.hon:10:3: missed: this effect is dropped",
    ]
    assert "caught 8 of 13 changes (61.5%). The checker rejected 1 more." in run.stderr
    assert run.exit_code == 0


def test_a_sharper_example_catches_more(mutate):
    assert "a.hon:2:13" not in mutate(rules=RULES.replace("(5, 1)", "(4, 1)")).stdout


def test_a_sample_is_seeded(mutate):
    runs = [mutate("--sample", "6", "--seed", seed) for seed in "112"]
    assert "Trying 6 changes" in runs[0].stderr
    assert runs[0].output == runs[1].output != runs[2].output


def test_nothing_is_tried_while_an_example_fails(mutate):
    run = mutate(rules=RULES.replace("== 4", "== 5"))
    assert (run.exit_code, "Trying" in run.stderr) == (1, False)
