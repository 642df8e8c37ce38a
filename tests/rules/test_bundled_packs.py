import random
import re

import pytest
from support import ROOT, failures, report

from hon_dsl.compilation import Compilation
from hon_dsl.model.symbols import notes
from hon_dsl.runtime import HonError
from hon_dsl.runtime.judging import judge


@pytest.fixture(scope="module")
def bundled():
    return Compilation.of()


def test_they_check_with_no_warning(bundled):
    assert report(bundled) == ""


def test_their_examples_pass(bundled):
    assert {name: (it.expected, it.happened) for name, it in failures(bundled).items()} == {}


def test_every_declaration_has_a_source_and_a_text(bundled):
    lacking = [
        str(each)
        for each in bundled.model.definitions
        if each.kind != "card" and not (notes(each.body, "source") and notes(each.body, "text"))
    ]
    assert lacking == []


def test_the_compiler_knows_no_rule_by_name(bundled):
    names = {each.name for each in bundled.model.definitions}
    names |= {each.name for each in bundled.model.packs} - {"Core"}
    pattern = re.compile("|".join([r"\bmines?\b", *(f'"{re.escape(each)}"' for each in names)]))
    files = [ROOT / "grammar" / "hon.lark", *(ROOT / "hon_dsl").rglob("*.py")]
    found = {path.name: pattern.findall(path.read_text(encoding="utf-8")) for path in files}
    assert {name: words for name, words in found.items() if words} == {}


def test_the_short_cut_of_judge_answers_as_the_long_way_does(bundled):
    def answer(ask, *arguments, **facts):
        try:
            return ask(*arguments, **facts)
        except HonError as error:
            return str(error)

    chance, decided = random.Random(1), 0
    with bundled.rulebook() as rules:
        for scenario in rules.scenarios:
            name = rules._index.find(scenario, ("scenario",))
            endings, turns = rules._index.endings[name], rules._index.scenario(name).layout.turns
            due = [it for it in endings.facts.values() if not it.formula]
            for _ in range(200):
                facts = {
                    it.word: chance.choice(it.options if chance.random() < 0.95 else [-99, 1, True])
                    for it in due
                    if chance.random() < (0.1 if it.word in ("turn", "part") else 0.99)
                }
                expected = answer(judge, endings, turns, facts)
                assert answer(rules.judge, scenario, **facts) == expected
                decided += rules._last_turns[scenario].result(facts) is not None
    assert decided > 1000
