"""The random packs of a default run use each of the constructs that they are meant to."""

import re
from functools import cache

import pytest
from support.independent.making.packs import random_pack
from support.independent.runs import PACKS_COMPARED
from support.independent.writing.packs import Printer

CONSTRUCTS = {
    "a state that takes a side": r"^  state \w+\(\w+: side\)",
    "a reported fact that takes a side": r"^  fact \w+\(\w+: side\): \S+$",
    "a computed fact that takes a side": r"^  fact \w+\(\w+: side\): \S+ =",
    "an input that takes a side": r"^  input \w+\(\w+: side\)",
    "a score with a floor": r"^  state .*, at least 0",
    "a change for a computed side": r"^ +add .* to \w+\(.*\.side\)",
    "a change for nobody": r"^ +(add|subtract) .* (to|from) \w+\(nobody\)",
    "a score of nobody's that is read": r"^ +(add|subtract|only if) .*\w\(nobody\) ",
    "the sides gone through in an ending": r"^(  ends|    \w+ if) .*\(\w+\(\w+\) for \w+ in ",
    "most": r"^    most \w+ wins",
    "fewest": r"^    fewest \w+ wins",
    "a lead with a tier": r" by \d wins (minor|major|total)",
    "two tie-breaks": r" wins.*, then .*, then ",
    "a ranking with a condition": r" wins.* if ",
    "victory lines for each side": r"^    for each \w+ in sides:\n      \w+ (\w+ )?if ",
    "a team": r"^  team ",
    "allied": r"\ballied\(",
    "a fact that is a side": r"^  fact \w+: side$",
    "a fact that is a term": r"^  fact \w+: (?!side$)[^\W\d]\w*$",
    "remainder": r"\bremainder\(",
    "report": r"^  report ",
    "once per turn": r"once per turn",
    "once per phase": r"once per phase",
    "once per game": r"once per game",
    "a change until the end of the phase": r"^ +(set|add|subtract) .* until end of phase",
    "a change to the last turn": r"(to|from|set) last_turn( to .*)?$",
    "a die that is set": r"set \w+\.face to",
    "a change to the number of dice": r"(to|from|set) \w+\.dice\b",
    "bring_back": r"^ +bring_back\(",
    "an ability's parameter that may be left out": r'^ability ".*: number or none\)',
    "lasts until end of phase": r"lasts until end of phase",
    "lasts until end of turn": r"lasts until end of turn",
    "a value that reads self": r"^  value .*\bself\b",
    "one `with` for two abilities": r'with "[^"]*", "',
    "shuffle_in": r"^ +shuffle_in\(",
    "a game that is played three times": r"^  play .* x3:",
    "a campaign's score": r"^  at end of game:",
}


@cache
def all_the_text():
    packs = map(random_pack, range(PACKS_COMPARED))
    return "\n".join(text for it in packs for text in Printer(it).files().values())


@pytest.mark.parametrize("construct", CONSTRUCTS)
def test_some_pack_has_it(construct):
    assert re.search(CONSTRUCTS[construct], all_the_text(), re.MULTILINE)
