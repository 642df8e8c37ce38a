"""No example can run on, or fill the memory."""

import pytest
from support import failures, project

from hon_dsl.examples import budget

WORDS = """
state n: number = 1
state xs: list of number = []
value size(ys: list of number): number = count(ys)
value twice(m: number): number = m + m
value scaled: number = 1
event idle
ability "Triple":
  modify scaled: multiply by 3
"""
STEPS, NUMBER, LIST = "1,000,000 steps", "A number may be", "A list may hold"


def failure_of(*steps):
    body = "".join(f"  {step}\n" for step in steps)
    return failures(project(f'{WORDS}event go:\n{body}example "e":\n  when go()\n  then yes'))["e"]


@pytest.mark.parametrize(
    "step",
    [
        "add n to n",
        "subtract -n from n",
        "set n to n + n",
        "set n to n * 2 + 1",
        "set n to twice(n)",
        "set n to sum([n, n])",
        "set n to first([n + n])",
    ],
)
def test_a_number_cannot_grow_without_end(step):
    assert NUMBER in failure_of(f"repeat 100 times: {step}").happened


def test_nor_can_a_modified_value():
    steps = "create u: unit", 'repeat 50 times: grant "Triple" to u', "set n to scaled"
    assert NUMBER in failure_of(*steps).happened


def test_a_list_of_lists_counts_all_that_it_holds():
    doubling = (f"let a{level + 1} = [a{level}, a{level}]" for level in range(40))
    assert LIST in failure_of("let a0 = 1..100000", *doubling, "if a40 == a40: idle()").happened


@pytest.mark.parametrize(
    "step",
    [
        "set n to count(1..100000)",
        "set n to count(xs - [0])",
        "set n to count(xs + xs)",
        "set n to count(distinct(xs))",
        "set n to size(xs)",
        "set n to sum(xs)",
        "if 0 in xs: idle()",
        "if xs == xs: idle()",
    ],
)
def test_work_on_a_long_list_is_charged(step):
    """The loop alone fits the budget."""
    steps = "set xs to 1..100000", f"repeat 950000 times:\n    {step}"
    assert STEPS in failure_of(*steps).happened


@pytest.mark.parametrize(
    "step",
    [
        "set n to count(around((9, 9), 30))",
        "set n to count(line((1, 1), (21, 21)))",
        "set n to distance(spaces, spaces)",
        "set n to count(routes(yes for a, b from (1, 1) within 30))",
        "set n to 1 until end of turn",
        "let r = roll 1000000000 d6",
    ],
)
def test_other_costly_work_is_charged(step):
    assert STEPS in failure_of(f"repeat 995000 times:\n    {step}").happened


def test_taking_one_long_list_from_another_fits_the_budget():
    test = "(1..60000) - (2..60000) + [2, 1, 2, 3, 3, 3] - [2, 3, 3, 4, 5] == [1, 1, 2, 3]"
    assert failures(project(f'example "e":\n  then {test}')) == {}


def test_a_trace_and_its_lines_are_cut_short(monkeypatch):
    monkeypatch.setattr(budget, "LONGEST_TRACE", 300)
    failure = failure_of(
        "set n to size(1..9000) / 1", "repeat 5000 times: idle()", "set n to 1 / 0"
    )
    assert 300 <= len(failure.trace) < 500
    assert failure.trace[-1].text == "The trace stops here."
    test = failures(project('example "e":\n  given xs = 1..9000\n  then xs == []'))["e"]
    assert len(test.happened) < 1100


def test_the_examples_of_a_file_share_a_budget(monkeypatch):
    monkeypatch.setattr(budget, "STEPS_A_FILE", 2500)
    lines = "  then count(n for n in 1..1000) > 0\n"
    files = {
        "p/pack.hon": 'pack "P"\n' + "".join(f'example "{each}":\n{lines}' for each in "abcd"),
        "p/x.hon": f'example "lines":\n{lines * 3}',
        "p/y.hon": f'example "other":\n{lines}',
    }
    failed = failures(project(**files))
    assert list(failed) == ["c", "d", "lines"]
    assert "2,500 steps" in failed["d"].expected


def test_a_loop_that_has_paid_is_still_stopped_by_the_clock(monkeypatch):
    seconds = iter(range(1000))
    monkeypatch.setattr(budget, "processor_time", lambda: next(seconds))
    assert "20 seconds" in failure_of("repeat 900000 times: set n to 1").expected


def test_a_division_by_zero_in_the_example_itself_is_a_failure():
    failed = failures(project('example "e":\n  then 1 / (turn - 1) == 1'))
    assert failed["e"].happened == "This divides by zero."
