import pytest

from hon_dsl.examples import Suite
from hon_dsl.model import analyse
from hon_dsl.packs import load_texts

RULES = """
kind soldier is unit:
  input steps: number
state log: list of number = []
event hit(target: soldier):
  only if target.steps > 0 else "it is dead"
  subtract roll d6 from target.steps
event march
ability "Left":
  after march: add 1 to log
ability "Right":
  after march: add 2 to log
ability "Asks":
  after march:
    only if self.side agrees
scenario "S":
  sides us, germany
  turns 2
  fact lost: 0..3
  assume lost != 2
  victory:
    us if lost == 0
    germany major if lost == 1
    draw otherwise
"""
SOLDIER = "given a: soldier, steps 3"


@pytest.mark.parametrize(
    ("lines", "expected", "happened"),
    [
        (
            [SOLDIER, "given rolls 1", "when hit(a)", "then yes and a.steps == 1"],
            "a.steps == 1",
            "a.steps is 2",
        ),
        ([SOLDIER, "when hit(a)", "then yes"], "no more dice", "one more is needed"),
        (
            [SOLDIER, "given rolls 1, 2", "when hit(a)", "then yes"],
            "all the given dice",
            "[2] is left over",
        ),
        (
            [SOLDIER, "given rolls 7", "when hit(a)", "then yes"],
            "to be legal",
            "7 is not from 1 to 6",
        ),
        (["given a: soldier, steps 0", "when hit(a)", "then yes"], "to be legal", "it is dead"),
        ([SOLDIER, "when march()", "then refused"], "a refusal", "it was allowed"),
        (["given a: soldier", "when hit(a)", "then yes"], "no error", "steps of a is needed"),
        (
            [f'{SOLDIER}, side us, with "Asks"', "when march()", "then yes"],
            "no more questions",
            '"Asks" asks us',
        ),
        (
            [f'{SOLDIER}, with "Left", with "Right"', "when march()", "then log == [1, 2]"],
            "log == [1, 2]",
            "were level",
        ),
        (["given lost = 1", "then germany wins"], "germany wins", "germany wins (major), by line"),
        (["given lost = 3", "then us wins"], "us wins", "draw"),
        (["given lost = 2", "then us wins"], "no error", "breaks `assume lost != 2`"),
        (["given lost = 4", "then us wins"], "no error", "lost cannot be 4"),
        (
            ["given lost = 2", "then refused", "given lost = 1", "then refused"],
            "a refusal",
            "allowed",
        ),
        (["then us wins"], "given lost", "needs that fact"),
    ],
)
def test_an_example_fails_and_says_why(lines, expected, happened):
    example = '  example "e":\n' + "".join(f"    {line}\n" for line in lines)
    # `hon test` would stop at the gap in the victory table, which one of these has to reach.
    model = analyse(load_texts({"0.hon": f'pack "Test"{RULES}{example}'}))
    assert not model.diagnostics
    [outcome] = Suite(model, model.packs[0].examples).outcomes()
    failure = outcome.failure
    assert expected in failure.expected
    assert happened in failure.happened
