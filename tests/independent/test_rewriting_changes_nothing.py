"""Shuffling declarations and files, renaming rules, and formatting change no result."""

import random
import re
from collections import Counter

import pytest
from support import ROOT
from support.independent.comparing import compare
from support.independent.making.packs import random_pack
from support.independent.runs import IS_LONG, checked, checked_pack, seeds
from support.independent.states import state_in
from support.independent.supplies import Supplies
from support.independent.writing import rewriting
from support.independent.writing.packs import Printer

from hon_dsl.runtime import HonError, Seeded

ABOUT_NAMES = {"similar-names"}


def codes(project):
    return Counter(it.code.word for it in project.diagnostics if it.code.word not in ABOUT_NAMES)


def examples(project):
    """Each, with the first word of what failed in it, short of any name in quotes."""
    return Counter(
        (it.example.name, it.failure and re.match(r'[^ "]*', it.failure.span.text)[0])
        for it in project.test()
    )


def seeded_game(pack, rules, seed, name_of=str):
    """Here the order of options and of legal actions decides what happens."""
    story, player, scenario = [], random.Random(seed), pack.scenarios[0]
    try:
        game = rules.start(scenario.name, Seeded(seed), Supplies(pack, seed).as_inputs(scenario))
        while not game.result and len(story) < 25:
            actions = game.actions(name="end_phase" if player.random() < 0.3 else None)
            game.apply(player.choice(actions or [game.action("end_phase")]))
            story.append(state_in(game.view(), name_of))
    except HonError as error:
        story.append(type(error))
    return story


@pytest.mark.parametrize("seed", seeds(4))
def test_a_random_pack(seed, record_property):
    pack, project = checked_pack(seed)
    other, chance = random_pack(seed), random.Random(seed)
    old_names = rewriting.rename(other, chance)
    # Moving a line inside a declaration reorders what a player is offered, and so a seeded game.
    inside_too = seed % 4 == 3
    files = Printer(other, chance, inside_too=inside_too).files()
    rewritten = checked({path: rewriting.reformatted(text) for path, text in files.items()})

    assert codes(rewritten) == codes(project)
    assert examples(rewritten) == examples(project)
    with project.rulebook() as rules, rewritten.rulebook() as other_rules:
        story = seeded_game(pack, rules, seed)
        assert inside_too or seeded_game(other, other_rules, seed, old_names.get) == story
        compare(other, other_rules, seed)
    record_property("rewritten", {"packs": 1, "actions": len(story)})


def test_the_bundled_packs(record_property):
    """Their examples all pass as written. A short run takes only Core."""
    chance, files, count = random.Random(seeds(1)[0]), {}, 0
    for header in sorted(ROOT.glob("rules/*/pack.hon" if IS_LONG else "rules/core/pack.hon")):
        texts = [it.read_text(encoding="utf-8") for it in sorted(header.parent.rglob("*.hon"))]
        count += sum(
            line.lstrip().startswith('example "') for it in texts for line in it.split("\n")
        )
        for name, text in rewriting.dealt_out(texts, chance).items():
            files[f"{header.parent.name}/{name}"] = rewriting.tidied(text)
    project = checked(rewriting.with_rules_renamed(files, chance))

    assert not codes(project)
    outcomes = list(project.test())
    assert [(it.example.name, it.failure) for it in outcomes if it.failure] == []
    assert len(outcomes) >= count > 0
    record_property("rewritten", {"bundled examples": len(outcomes)})
