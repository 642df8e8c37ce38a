import re

import pytest
from support import ROOT, sound

from hon_dsl import english
from hon_dsl.compilation import Compilation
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
value late: yes/no = yes
  reads "the scouts have won the race"
value spare: list of foot = every foot
  reads "the soldiers that have a ration"
value rations: number = 1
  reads "how many rations a soldier eats"
value route: list of space = []
value is_shaken(u: unit): yes/no = yes
value sniper_bonus(u: unit): number = 1
value luck(u: unit): number = 0
event rally(u: unit)
event hurt(u: unit, n: number):
  reads "{u} gets {n} Wound markers"
event rest(u: unit):
  reads "{u} is rested"
"""


def said(clause):
    indented = clause.replace("\n", "\n  ")
    model = sound(f'{WORDS}ability "A":\n  borne by foot\n  let reach = 2\n  {indented}').model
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
        ("not bare(u)", "it does not count as “bare”"),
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
        ("not late", "the scouts have not won the race"),
        ("u in spare", "it is a soldier that has a ration"),
        ("all(x.tired for x in spare)", "each soldier that has a ration is out of breath"),
        (
            "rations >= 2 and rations <= 4",
            "the number of rations that a soldier eats is from 2 to 4",
        ),
        ("pace(u) == 3 or pace(u) == 5", "the pace of the foot soldier is 3 or 5"),
        ("count(route) > 2", "the number of spaces in the route is more than 2"),
        ("first(route) in u.spaces", "it covers the first space of the route"),
        ("u.wounds == 1", "it has exactly 1 Wound marker"),
        ("turn < 3", "it is before turn 3"),
        ('u.group == ""', "the foot soldier's group is blank"),
        (
            "on_map(offset(u.position, -1, 0))",
            "the position 1 to the left of the foot soldier's position is on the map",
        ),
        (
            "abs(pace(u) - 1) + 2 > 3",
            "(the difference between the pace of the foot soldier and 1) plus 2 is more than 3",
        ),
        ("not is_shaken(u)", "it is not shaken"),
        ("sniper_bonus(u) > 1", "the sniper bonus of the foot soldier is more than 1"),
        (
            "u.tired and (late or quiet)",
            "it is out of breath and either the scouts have won the race or nothing stirs",
        ),
        (
            "u.tired and turn == 2",
            "the foot soldier is out of breath and it is turn 2",
        ),
        (
            "first(troops).wounds == 3",
            "the number of Wound markers of the first of the soldiers on the march is 3",
        ),
        (
            "distance(u, self) <= pace(u)",
            "the distance from the foot soldier to this foot soldier is at most "
            "the pace of the foot soldier",
        ),
        (
            "sum(pace(x) for x in troops) - 1 > 9",
            "(the total of the pace of each soldier on the march) minus 1 is more than 9",
        ),
        (
            "any(on_map(item(route, n)) for n in 1..3)",
            "there is a number N from 1 to 3 where space N of the route is on the map",
        ),
        (
            "u.tired != self.tired",
            "exactly one of two things is true "
            "(the foot soldier is out of breath; this foot soldier is out of breath)",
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
        ("forbid rally(self)", "“Rally” cannot happen for this foot soldier."),
        (
            "modify sees(u, self):\n  only if late and pace(u) > 1\n  set to quiet",
            "If the scouts have won the race and the pace of a unit is more than 1, then the unit "
            "sees this foot soldier when, and only when, nothing stirs.",
        ),
        (
            'action nap:\n  reads "take a nap"\n  rest(self)',
            "At any time, the owner of this foot soldier may take a nap, "
            "if this foot soldier can be rested:\n  - This foot soldier is rested.",
        ),
        (
            "after rest(self):\n  let dice = roll 2 d6 as luck(self)\n"
            "  if dice.total > 5: rally(self)",
            "After this foot soldier is rested:\n"
            "  1. Make the luck of this foot soldier "
            "(2 d6; its result is the highest die plus modifiers).\n"
            "  2. If the result of the roll is more than 5, “rally” happens for this foot soldier.",
        ),
        (
            'state fed: list of unit = [] "the units that have eaten"\n'
            "at end of turn: set fed to []",
            "At the end of each turn, clear the list of units that have eaten.",
        ),
        (
            "after rest(self): set self.cart to none",
            "After this foot soldier is rested, from now on, this foot soldier rides in no cart.",
        ),
        ("forbid draw_card(s):\n  only if s == self.side", "The owner cannot draw a card."),
        ("forbid rest", "No unit can be rested."),
        (
            "after rest(self): hurt(self, 1)",
            "After this foot soldier is rested, this foot soldier gets 1 Wound marker.",
        ),
        (
            "instead of hurt(self, n): hurt(self, n + 1)",
            "When this foot soldier would get any number of Wound markers (N), "
            "this foot soldier gets as many Wound markers as (N plus 1) instead.",
        ),
        (
            "instead of rest(self):\n  if turn == 1: hurt(self, 1)",
            "When this foot soldier would be rested, do this instead:\n"
            "  - If it is turn 1, this foot soldier gets 1 Wound marker.",
        ),
        (
            "at end of turn 3:\n  for each u in troops: rest(u)",
            "At the end of turn 3, each soldier on the march is rested.",
        ),
    ],
)
def test_a_clause(clause, words):
    assert said(clause) == words


def scenario_line(facts, line):
    model = sound(
        f'scenario "S":\n  sides allies, axis, us\n  turns 3\n  {facts}\n  {line}\n'
        "  victory:\n    axis otherwise"
    ).model
    part = model.packs[0].parts[0]
    return english.plain(english.clause(model, part, part.body[-2]).words)


@pytest.mark.parametrize(
    ("fact", "test", "words"),
    [
        ('n: 0..3 "Zone A: units held"', "n == 1", "“Zone A: units held” is 1"),
        ('n: 0..3 "Zone A; units held"', "n == 1", "“Zone A; units held” is 1"),
        ('n: 0..3 "How many got away?"', "n == 1", "the answer to “How many got away?” is 1"),
        (
            'n: 0..3 "The tanks lost, wrecks included"',
            "n == 1",
            "the number of tanks lost (wrecks included) is 1",
        ),
        ('b: yes/no "Bridge down"', "not b", "“Bridge down” is not true"),
        ('b: yes/no "Did he escape?"', "not b", "the answer to “Did he escape?” is no"),
        ('b: yes/no "The Allies hold the farm"', "not b", "the Allies do not hold the farm"),
        ("us_score: 0..3", "us_score == 1", "the US score is 1"),
        ("losses_of_axis: 0..3", "losses_of_axis == 1", "the number of losses of Axis is 1"),
        ("us_won: yes/no", "us_won", "“US won” is true"),
        ("bridge_blown: yes/no", "not bridge_blown", "the bridge is not blown"),
    ],
)
def test_a_fact_keeps_all_of_its_label(fact, test, words):
    ending = scenario_line(f"fact {fact}", f"ends at once if {test}")
    assert ending == f"The game ends at once if {words}."


def test_an_assumption_that_denies_is_not_turned_inside_out():
    facts = "fact bridge_blown: yes/no\n  fact farm_taken: yes/no"
    assert scenario_line(facts, "assume not (bridge_blown and farm_taken)") == (
        "It cannot be that the bridge is blown and the farm is taken."
    )


def test_a_side_with_a_plural_name_takes_a_plural_verb():
    assert scenario_line("", "at end of turn 1: draw 1 card for allies") == (
        "At the end of turn 1, the Allies draw 1 card."
    )


def lines_of_the_last_word(text):
    model = sound(WORDS + text).model
    return list(english.as_lines([english.word(model, model.packs[0].vocabulary[-1])]))


def test_a_long_list_is_laid_out_as_steps():
    assert lines_of_the_last_word(
        "value slow: list of number = [pace(x) + least\n"
        "  for least in [rations + sniper_bonus(first(spare))]\n"
        "  for x in troops if not x.tired and pace(x) < least]\n"
        '  reads "the slow paces"'
    ) == [
        "The slow paces are found like this:",
        "  1. “The least” means the number of rations that a soldier eats plus the sniper bonus of "
        "the first of the soldiers that have a ration.",
        "  2. Take each soldier on the march.",
        "  3. Keep it only if that soldier is not out of breath and the pace of that soldier is "
        "less than the least.",
        "  4. Each time, list the pace of that soldier plus the least.",
    ]


def test_cases_within_cases_are_nested():
    value = "value odds: number = if late then (if quiet then 1 else 2) else 3"
    assert lines_of_the_last_word(value)[1:] == [
        "  - If the scouts have won the race:",
        "     - If nothing stirs: 1.",
        "     - Otherwise: 2.",
        "  - Otherwise: 3.",
    ]


def test_a_name_with_a_comma_is_quoted_among_others():
    model = sound('rule "Mud, Mud"\nrule "Fog"\nrule "All":\n  uses rule "Mud, Mud", "Fog"').model
    [sentence] = english.exact_rule(model, model.packs[0].parts[-1])
    assert english.plain(sentence.words) == "The rules “Mud, Mud” and Fog also apply."


def test_a_worked_example():
    model = sound(f"""{WORDS}rule "R":
  action march(u: foot, path: list of space such as [route], days: number in 1..2):
    reads "march {{u}} along {{path}} for {{days}} days"
    let r = roll d6
    add r.total + days + count(path) to u.wounds
  forbid rest
  example "e":
    given scouts: foot at (1, 1), side allies, wounds 1
    when rest(scouts)
    then refused
    then not happened rest(_) and not quiet
    given rolls 4
    when allies does march(scouts, [], 1)
    then totals == [4] and scouts.wounds == 6
""").model
    assert list(english.as_lines(english.worked_example(model, model.packs[0].examples[0]))) == [
        "Scouts is a foot soldier at (1, 1), belonging to the Allies, with 1 wound.",
        "Scouts would be rested.",
        "Result: that is not allowed.",
        "Result: no unit is rested and something stirs.",
        "The die will show 4.",
        "The Allies choose to march Scouts along an empty path for 1 day.",
        "Result: the roll comes to 4 and Scouts has exactly 6 Wound markers.",
    ]


def test_a_side_agrees_with_its_verb_and_keeps_its_capitals():
    assert english.plain(english.result("allies", None)) == "the Allies win"
    assert english.side_does("allies", "removes") == "Allies remove"
    assert english.side_does("us", "removes") == "US removes"
    assert english.title_of("ffi_zone_a_open", ["ffi"]) == "FFI zone A open"
    assert english.title_of("has_a_key") == "Has a key"


def test_blanks_that_repeat_do_not_double_at_each_level():
    nested = "twice(" * 40 + "1" + ")" * 40
    model = sound(
        f'value twice(n: number): number = n\n  reads "{{n}} or {{n}}"\nvalue v: number = {nested}'
    ).model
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
    lines = list(english.as_lines(everything(Compilation.of().model)))
    seam = re.compile(
        r"[{}_=<>\[\]]|\b(?:the|an?) (?:the|an?|any) |\b(\w\w+) \1\b|\(\)| ,|  \w.*  |do not can"
    )
    assert len(lines) > 5000
    assert [line for line in lines if seam.search(line.strip().replace("had had", ""))] == []


@pytest.mark.parametrize(
    "path", sorted((ROOT / "tests/examples/good").glob("*.hon")), ids=lambda it: it.stem
)
def test_every_construct_has_words(path):
    sentences = list(everything(Compilation.of(path).model))
    assert sentences
    assert all(each.words for each in sentences)
