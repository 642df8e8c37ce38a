"""What the editor remembers between edits changes no result."""

import random
import re

import pytest
from lsprotocol import types

from hon_dsl.diagnostics.render import as_text
from hon_dsl.editor.checking import Checker
from hon_dsl.packs import parse_cache

FILES = {
    "pack.hon": 'pack "Test"\n',
    "words.hon": """
let goal = 2
kind soldier is unit:
  nerve: number = 3
made up "Recruit": soldier, nerve 1
value steady(s: soldier): yes/no = s.nerve > 2
value shaken(s: soldier): yes/no = s.nerve > 4
event wound(target: soldier):
  subtract 1 from target.nerve
card "Flood":
  class "Weather"
""",
    "tough.hon": """
ability "Tough"(n):
  alias "Hardy"
  borne by soldier
  state spare: number = 1
  modify steady(self):
    set to yes
  instead of wound(self):
    only if spare > 0
    subtract 1 from spare
""",
    "drill.hon": """
rule "Drill":
  after wound(target):
    only if steady(target) and target.nerve < 2
    only if not shaken(target) or target.nerve > 3
    add 1 to target.nerve
  example "holds":
    given a: "Recruit", side us, with "Hardy"(2)
    given b: soldier, side them
    when wound(a)
    when us does rally(a)
    then a."Tough".spare == 0 and in_class("Flood", "Weather")
""",
    "ford.hon": """
scenario "Ford":
  sides us, them
  turns 4
  fact crossed: 0..4
  fact twice: 0..8 = crossed * 2
  action rally(s: soldier):
    add 1 to s.nerve
  victory:
    us if crossed >= goal
    them if crossed < 2
  example "two":
    given crossed = 2
    then twice == 4
""",
    "farm.hon": """
scenario "Farm":
  sides us, them
  turns 2
  fact held: yes/no
  victory:
    us if held
    them otherwise
""",
    "valley.hon": """
campaign "Valley":
  play "Ford"
  play "Farm"
  example "held":
    given "Farm".held = yes
    then "Farm".held
""",
    "dry.hon": """
rule "Dry":
  after wound(target):
    only if target.nerve < target.nerve  # hon: silence never-holds because it is switched off
    add 1 to target.nerve
""",
}
TOKEN = re.compile(r'"[^"\n]*"|\w+|[<>]=?')


@pytest.fixture
def texts(tmp_path, monkeypatch):
    monkeypatch.setattr(parse_cache, "_recent_slot", None)
    parse_cache.keep_parses(100)
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    return {tmp_path / name: text for name, text in FILES.items()}


def said(checked):
    return list(map(as_text, checked.diagnostics))


def compared(checker, path, texts):
    checked = checker.current(path, texts)
    assert said(checked) == said(Checker().current(path, texts)), texts[path]
    return checked


def changed(text, chance):
    if chance.random() < 0.3:
        lines = text.split("\n")
        del lines[chance.randrange(len(lines))]
        return "\n".join(lines)
    old = chance.choice(list(TOKEN.finditer(text)) or [re.match("", text)])
    alike = [it for it in TOKEN.findall("".join(FILES.values())) if shape(it) == shape(old[0])]
    return text[: old.start()] + chance.choice(alike or ["x"]) + text[old.end() :]


def shape(token):
    return token.isdigit(), token.isidentifier(), token[:1] == '"'


def test_random_edits_get_the_diagnostics_of_a_cold_check(texts):
    chance, checker, first = random.Random(1), Checker(), dict(texts)
    for _ in range(80):
        path = chance.choice(sorted(texts))
        texts[path] = changed(texts[path], chance)
        checked = compared(checker, path, texts)
        if checked.model.has_errors and chance.random() < 0.8:
            texts = dict(first)
            assert said(checker.current(path, texts)) == []


@pytest.mark.parametrize(
    ("name", "old", "new", "blamed", "code"),
    [
        ("words.hon", "goal = 2", "goal = 3", "ford.hon", "victory-gap"),
        ("words.hon", "nerve: number = 3", "nerve: number", "drill.hon", "missing"),
        ("words.hon", '  class "Weather"', '  class "Mud"', "drill.hon", "unknown-name"),
        ("tough.hon", '  alias "Hardy"\n', "", "drill.hon", "unknown-name"),
        ("tough.hon", "modify steady", "modify shaken", "drill.hon", "never-holds"),
        (
            "ford.hon",
            "rally(s: soldier)",
            "rally(s: soldier, t: soldier)",
            "drill.hon",
            "type-mismatch",
        ),
        ("farm.hon", "held", "kept", "valley.hon", "unknown-name"),
    ],
)
def test_an_edit_can_put_another_file_wrong(texts, tmp_path, name, old, new, blamed, code):
    checker, path = Checker(), tmp_path / name
    assert said(checker.current(path, texts)) == []
    texts[path] = texts[path].replace(old, new)
    found = compared(checker, path, texts).diagnostics
    assert {(it.span.source.name, it.code.word) for it in found} == {(blamed, code)}


async def test_names_in_the_examples_of_another_file_are_found_after_an_edit(edit, tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    words, drill = (edit(FILES[name], name) for name in ("words.hon", "drill.hon"))
    assert await drill.problems() == []
    words.type(FILES["words.hon"].replace("subtract 1", "subtract 2"))
    assert await words.problems() == []
    [found] = await drill.at("when ‸wound").ask("definition")
    assert found.uri == words.uri
    words.type(FILES["words.hon"].replace('"Recruit"', '"R‸ecruit"'))
    assert await words.problems() == []
    [found] = await words.ask("references", context=types.ReferenceContext(False))
    assert found.uri == drill.uri
