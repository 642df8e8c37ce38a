"""`hon judge` at a terminal."""

from itertools import product

import pytest
from support import rulebook
from support.files import hon, save
from support.terminal import at_a_terminal

from hon_dsl.authoring.next_fact import Enquiry
from hon_dsl.runtime import FactError

FORD = """\
pack "Test"

scenario "The Ford":
  sides us, germany
  turns 6
  fact held: yes/no "The Americans hold the ford."
  fact crossed: 0..4 "Counters across"
  fact lost: 0..4
  fact net: -4..4 = crossed - lost
  fact rain: yes/no "It rained"
  assume crossed + lost <= 4
  victory:
    us major if held and net >= 1
    us minor if held
    germany otherwise
"""
EARLY = FORD.replace(
    "  victory:", "  ends early if lost == 4\n  victory:\n    us total if held and turn < 3"
)


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save({"ford.hon": FORD})


def test_it_asks_in_the_scenarios_words_and_again_after_a_bad_answer():
    with at_a_terminal("judge", "the ford") as terminal:
        for prompt, typed in [
            ("The Americans hold the ford? (yes or no): ", "1"),
            ("Type yes or no.", ""),
            ("Type yes or no.", "Y"),
            ("Counters across (0 to 4): ", "five"),
            ("Type a number from 0 to 4.", "5"),
            ("crossed cannot be 5", " 2 "),
            ("Lost (0 to 2): ", "3"),
            ("breaks `assume crossed + lost <= 4`", "1"),
        ]:
            terminal.expect(prompt)
            terminal.type(f"{typed}\n")
        status, rest = terminal.finish()
    assert status == 0
    assert "us wins (major)\nDecided by line 13 of ford.hon: US major victory: If “The" in rest
    assert "rained" not in rest


@pytest.mark.parametrize(
    ("key", "status", "said"), [("\x04", 2, "held is missing"), ("\x03", 130, "Stopped.")]
)
def test_giving_up(key, status, said):
    with at_a_terminal("judge", "the ford") as terminal:
        terminal.expect("(yes or no): ")
        terminal.type(key)
        ended, rest = terminal.finish()
    assert ended == status
    assert said in rest and "Traceback" not in rest


def test_json_is_never_kept_waiting():
    with at_a_terminal("judge", "the ford", "--format", "json") as terminal:
        status, rest = terminal.finish()
    assert status == 2
    assert "These facts are missing" in rest


def test_the_deciding_line_stays_off_standard_output():
    run = hon("judge", "the ford", "held=no", "crossed=0", "lost=0", "rain=no", "--path", ".")
    assert run.stdout == "germany wins\n"
    decided, *missed = run.stderr.splitlines()
    assert decided == "Decided by line 15 of ford.hon: Germany victory: If no other line holds."
    assert [each.partition(":")[0] for each in missed] == [
        "  US major victory",
        "  US minor victory",
    ]


def asked(rules, truth, **given):
    name = rules._index.find("The Ford", ("scenario",))
    enquiry, words = (
        Enquiry(rules._index.endings[name], rules._index.scenario(name).layout.turns, given),
        [],
    )
    while question := enquiry.question():
        words.append(question.fact.word)
        enquiry.answer(question.fact, truth[question.fact.word])
    return words, enquiry.result()


@pytest.mark.parametrize(
    ("truth", "given", "words"),
    [
        ({"held": False}, {}, ["held"]),
        ({"held": True, "crossed": 3}, {}, ["held", "crossed"]),
        ({"held": True}, {"net": 2}, ["held"]),
        ({}, {"held": False}, []),
    ],
)
def test_only_what_can_change_the_result_is_asked(truth, given, words):
    with rulebook(FORD.replace('  fact rain: yes/no "It rained"\n', "")) as rules:
        assert asked(rules, truth, **given)[0] == words


def test_the_answers_always_give_the_result_of_all_the_facts():
    compared = 0
    with rulebook(EARLY.replace('  fact rain: yes/no "It rained"\n', "")) as rules:
        for values in product((False, True), range(5), range(5), (2, 6)):
            truth = dict(zip(("held", "crossed", "lost", "turn"), values, strict=True))
            try:
                expected = rules.judge("The Ford", **truth)
            except FactError:
                continue
            assert asked(rules, truth)[1] == expected
            compared += 1
    assert compared == 60
