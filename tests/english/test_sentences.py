import re

import pytest
from support import ROOT, sound

import hon_dsl
from hon_dsl import english
from hon_dsl.syntax import ast

WORDS = """
kind foot is unit:
  reads "foot soldier"
  tired: yes/no = no "whether it is out of breath"
  cart: unit or none = none "the cart that it rides in"
  wounds: number = 0 "its Wound markers"
value pace(u: unit): number = 3
  reads "the pace of {u}"
value sees(u: unit, other: unit): yes/no = yes
  reads "{u} sees {other}"
value quiet: yes/no = yes
  reads "nothing stirs", "something stirs"
value troops: list of foot = every foot
  reads "the soldiers on the march"
value bare(u: unit): yes/no = yes
event hurt(u: unit, n: number):
  reads "{u} gets {n} Wound markers"
event rest(u: unit):
  reads "{u} is rested"
"""


def said(clause):
    indented = clause.replace("\n", "\n  ")
    model = sound(f'{WORDS}ability "A":\n  borne by foot\n  let reach = 2\n  {indented}')._model
    return "\n".join(english.as_lines(english.exact_rule(model, model.packs[0].parts[0])))


@pytest.mark.parametrize(
    ("test", "words"),
    [
        ("u.tired", "it is out of breath"),
        (
            "not (u.tired or sees(u, self))",
            "it is not out of breath and does not see this foot soldier",
        ),
        ("not quiet", "something stirs"),
        ("not bare(u)", "“bare” for the foot soldier does not hold"),
        (
            "not distance(self, u) > reach",
            "this foot soldier is within 2 spaces of the foot soldier",
        ),
        ("u.cart is none", "it rides in no cart"),
        ("u.cart == self", "it rides in this foot soldier"),
        ("u.wounds > 0", "it has Wound markers"),
        ("not u.wounds >= 2", "the number of the foot soldier's Wound markers is less than 2"),
        (
            "not any(x.tired for x in troops)",
            "there is no soldier on the march that is out of breath",
        ),
        (
            "any(sees(self, x) for x in troops)",
            "there is a soldier on the march that this foot soldier sees",
        ),
        ("all(x.tired for x in troops)", "each soldier on the march is out of breath"),
        (
            "not all(x.tired for x in troops)",
            "there is a soldier on the march that is not out of breath",
        ),
        ("turn >= 3 and phase != supply", "it is turn 3 or later and it is not the Supply phase"),
        (
            "(pace(u) + 1) * 2 > 7 - (1 - turn)",
            "(the pace of the foot soldier plus 1) times 2 is more than "
            "(7 minus (1 minus the turn))",
        ),
    ],
)
def test_a_guard(test, words):
    sentence = said(f"forbid rest(u: foot):\n  only if {test}")
    assert sentence == f"A foot soldier cannot be rested if {words}."


@pytest.mark.parametrize(
    ("clause", "words"),
    [
        ("modify pace(self):\n  add reach", "The pace of this foot soldier goes up by 2."),
        ("forbid rest", "No unit can be rested."),
        (
            "after rest(self): hurt(self, 1)",
            "After this foot soldier is rested, this foot soldier gets 1 Wound marker.",
        ),
        (
            "instead of hurt(self, n): hurt(self, n + 1)",
            "When this foot soldier would get any number of Wound markers, "
            "this foot soldier gets as many Wound markers as (the number plus 1) instead.",
        ),
        (
            "at end of turn 3:\n  for each u in troops: rest(u)",
            "At the end of turn 3, each soldier on the march is rested.",
        ),
    ],
)
def test_a_clause(clause, words):
    assert said(clause) == words


def test_blanks_that_repeat_do_not_double_at_each_level():
    nested = "twice(" * 40 + "1" + ")" * 40
    model = sound(
        f'value twice(n: number): number = n\n  reads "{{n}} or {{n}}"\nvalue v: number = {nested}'
    )._model
    assert len(english.plain(english.word(model, model.packs[0].vocabulary[1]).words)) < 1000


def everything(model):
    for pack in model.packs:
        for part in pack.parts:
            yield from english.exact_rule(model, part)
            clock = (it for it in part.body if isinstance(it, ast.Setup | ast.Timed | ast.Fact))
            yield from (english.clause(model, part, line) for line in clock)
        yield from (english.word(model, each) for each in pack.vocabulary)
        for example in pack.examples:
            yield from english.worked_example(model, example)


def test_no_bundled_sentence_shows_code_or_a_seam():
    lines = list(english.as_lines(everything(hon_dsl.check()._model)))
    seam = re.compile(
        r"[{}_=<>\[\]]|\b(?:the|an?) (?:the|an?|any) |\b(\w\w+) \1\b|\(\)| ,|  \w.*  |do not can"
    )
    assert len(lines) > 5000
    assert [line for line in lines if seam.search(line.strip().replace("had had", ""))] == []


@pytest.mark.parametrize(
    "path", sorted((ROOT / "tests/examples/good").glob("*.hon")), ids=lambda it: it.stem
)
def test_every_construct_has_words(path):
    sentences = list(everything(hon_dsl.check(path)._model))
    assert sentences
    assert all(each.words for each in sentences)
