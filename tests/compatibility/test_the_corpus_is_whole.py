"""All that can be written or called is in the corpus of some release."""

import ast as python
import json
import re

import click
import pytest
from support.corpus import FOLDER, RELEASES, commands

import hon_dsl
from hon_dsl import runtime
from hon_dsl.checks import all_codes
from hon_dsl.cli import main
from hon_dsl.compilation import Compilation
from hon_dsl.diagnostics import Source
from hon_dsl.model import builtins
from hon_dsl.syntax import ast, driver, parse
from hon_dsl.syntax.grammar import Rule, grammar


@pytest.fixture(scope="module")
def models():
    return [Compilation.of(each / "packs").model for each in RELEASES]


def test_every_rule_of_the_grammar_is_used(monkeypatch):
    used = set()
    builder = driver.builder
    monkeypatch.setattr(driver, "builder", lambda name: used.add(name) or builder(name))
    for path in FOLDER.glob("*/packs/**/*.hon"):
        parse(Source(path.name, path.name, path.read_text(encoding="utf-8")))
    rules = (it for state in grammar().states for it in state.values() if isinstance(it, Rule))
    names = {each.name for each in rules if each.shape == "node"}
    assert names - used == {"start", "reserved", "broken"}


def test_every_part_of_every_node_and_every_keyword_is_used(models):
    files = [
        it for model in models for pack in model.packs if pack.given for it in pack.source.files
    ]
    # The model has the trees with their shorthand spelt out.
    nodes = [each for file in files for each in parse(file.span.source)[0].walk()]
    filled = {(type(each), field) for each in nodes for field, it in vars(each).items() if it}
    parts = {(type(each), field) for each in nodes for field in vars(each)}
    assert parts - filled == {(ast.File, "unread")}
    text = " ".join(file.span.source.text for file in files)
    words = set(re.findall(r"\w+", re.sub(r'#.*|"[^"\n]*"', "", text)))
    assert [it for it in grammar().literals if it not in (words if it.isalpha() else text)] == []


def test_every_built_in_word_is_used(models):
    words = [*builtins.VALUES.values(), *builtins.EXAMPLE_VALUES.values(), *builtins.KINDS]
    words += [*builtins.EVENTS.values(), *builtins.ATTRIBUTES]
    used = {
        model.meanings.get(node)
        for model in models
        for pack in model.packs
        if pack.given
        for file in pack.source.files
        for node in file.walk()
    }
    assert [each.word for each in words if each not in used] == []


def test_every_command_flag_and_format_is_run():
    lines = [each.arguments for release in RELEASES for each in commands(release)]
    used = {(line[0], word) for line in lines for word in line}
    offered = {(name, name) for name in main.commands}
    for name, command in main.commands.items():
        for parameter in command.params:
            flags = parameter.opts if isinstance(parameter, click.Option) else []
            offered |= {(name, each) for each in (*flags, *getattr(parameter.type, "choices", ()))}
    assert offered - used == set()


def test_every_diagnostic_code_is_shown():
    outputs = (json.loads(each.read_bytes()) for each in FOLDER.glob("*/outputs/mistakes.json"))
    shown = {each["code"] for found in outputs for each in found}
    shown |= {each.arguments[-1] for release in RELEASES for each in commands(release)}
    assert set(all_codes()) - shown == set()


def test_every_public_name_and_member_is_used():
    trees = [python.parse(each.read_bytes()) for each in FOLDER.glob("*/program.py")]
    nodes = [each for tree in trees for each in python.walk(tree)]
    used = {getattr(each, "attr", None) or getattr(each, "id", None) for each in nodes}
    public = {*hon_dsl.__all__, *runtime.__all__}
    for each in (hon_dsl.Project, runtime.Rulebook, runtime.Game, runtime.Campaign):
        public |= {name for name in vars(each) if not name.startswith("_")}
    assert public - used == set()
