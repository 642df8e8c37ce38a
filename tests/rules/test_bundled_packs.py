import re

import pytest
from support import ROOT, failures, report

from hon_dsl.compilation import Compilation
from hon_dsl.model.symbols import Event, notes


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
    # The migration of saved games has a frozen list of the timed changes of release 0.1.
    files.remove(ROOT / "hon_dsl" / "runtime" / "records" / "release_0_1" / "timed_changes.py")
    found = {path.name: pattern.findall(path.read_text(encoding="utf-8")) for path in files}
    assert {name: words for name, words in found.items() if words} == {}


def test_every_event_says_what_it_does(bundled):
    words = (each for pack in bundled.model.packs for each in pack.vocabulary)
    assert [it.word for it in words if isinstance(it, Event) and not notes(it.body, "text")] == []
