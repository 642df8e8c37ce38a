from typing import get_args

import pytest
from support import codes, failures, project, report, sound

from hon_dsl.model.placement import HOMES
from hon_dsl.syntax import ast

SPEED = """
    pack "{name}"{requires}
    ability "Swift"
    value speed: number = {speed}
"""


def pack(name, speed, requires=""):
    header = f':\n      requires "{requires}"' if requires else ""
    return SPEED.format(name=name, speed=speed, requires=header)


def user(*lines, requires='"A", "B"'):
    return "\n".join([f'pack "User":\n  requires {requires}', *lines])


def test_two_required_packs_with_one_name_is_an_error_that_shows_both():
    checked = project(pack("A", 1), pack("B", 2), user('rule "R":\n  uses ability "Swift"'))
    [error] = checked.diagnostics
    assert error.code.word == "ambiguous-name"
    assert {note.span.source.name for note in error.notes} == {"0.hon", "1.hon"}
    assert '"A"."Swift"' in error.help


def test_a_pack_can_be_named_for_quoted_names_and_for_words():
    uses = 'rule "R":\n  uses ability "B"."Swift"'
    example = 'example "e":\n  then "A".speed == 1 and "B".speed == 2'
    assert not failures(sound(pack("A", 1), pack("B", 2), user(uses, example)))


def test_the_pack_that_requires_the_other_wins():
    example = 'example "e":\n  then speed == 2'
    assert not failures(sound(pack("A", 1), pack("B", 2, "A"), user(example)))


def test_a_packs_own_names_shadow_the_rest():
    own = 'value speed: number = 3\nvalue abs: number = 4\nexample "e":\n  then speed + abs == 7'
    assert not failures(sound(pack("A", 1), pack("B", 2), user(own)))


def test_requires_is_transitive_but_not_backwards():
    reads = "value mine: number = speed"
    assert codes(pack("A", 1), 'pack "B":\n  requires "A"', user(reads, requires='"B"')) == []
    assert codes('pack "B"\n' + reads, user("value speed: number = 1", requires='"B"')) == [
        "unknown-name"
    ]


@pytest.mark.parametrize("written", ["Püppchen 43", "puppchen43", "PÜPPCHEN-43!", "Dolly"])
def test_case_accents_spacing_punctuation_and_aliases_match(written):
    assert (
        codes(f'ability "Püppchen 43":\n  alias "Dolly"\nrule "R":\n  uses ability "{written}"')
        == []
    )


def test_a_ligature_matches_its_letters():
    assert codes('card "Manœuvre"\nrule "R":\n  uses card "manoeuvre"') == []


def test_an_exact_spelling_beats_a_loose_one_of_the_packs_own():
    checked = sound(
        'pack "A"\nability "Charge"',
        user('ability "Charge!"', 'rule "R":\n  uses ability "Charge"', requires='"A"'),
    )
    rule = next(each for each in checked.model.definitions if each.kind == "rule")
    assert [each.identity for each in checked.model.graph.uses(rule)] == [
        ("ability", "Charge", "A")
    ]


def test_names_are_scoped_by_kind():
    scenario = (
        'scenario "Gate":\n  uses rule "Gate"\n  sides a, b\n  turns 1\n  victory:\n    a otherwise'
    )
    assert codes(f'rule "Gate"\n{scenario}') == []


def test_two_given_packs_of_one_name():
    assert codes('pack "A"', 'pack "A"') == ["duplicate-name"]


def test_a_missing_pack_is_one_error_not_one_for_each_name():
    assert codes(user('rule "R":\n  uses ability "Swift"', requires='"Nowhere"')) == [
        "unknown-name"
    ]


def test_a_ring_of_packs_is_shown_as_a_path():
    checked = project(*(f'pack "{a}":\n  requires "{b}"' for a, b in ("AB", "BC", "CA")))
    [error] = checked.diagnostics
    assert '"A" -> "B" -> "C" -> "A"' in error.message


def test_a_tangle_is_one_report():
    names = [f'"R{n}"' for n in range(10)]
    rules = (f"rule {a}:\n  uses rule {', '.join(b for b in names if b != a)}" for a in names)
    assert codes("\n".join(rules)) == ["dependency-cycle"]


def test_build_order_uses_and_used_by():
    checked = sound(
        pack("B", 1),
        pack("A", 2, "B"),
        user('rule "R":\n  modify speed:\n    add 1', requires='"A"'),
    )
    model = checked.model
    assert [each.name for each in model.packs] == ["B", "A", "User"]
    rule = next(each for each in model.definitions if each.kind == "rule")
    [speed] = model.graph.uses(rule)
    assert (speed.key, model.graph.reasons(rule, speed)) == ("A.speed", ["hooks"])
    assert model.graph.used_by(speed) == [rule]


def test_a_missing_requires_is_named():
    checked = project(
        'scenario "S":\n  uses option "Camo"\n  sides a, b\n  turns 1\n  victory:\n    a otherwise'
    )
    assert 'Add `requires "Carentan"`' in report(checked)


def test_a_file_beside_a_one_file_pack_is_told_how_to_join_it():
    checked = project(
        **{"main.hon": 'pack "P"\ncard "Ace"', "r.hon": 'rule "R":\n  uses card "Ace"'}
    )
    assert "header in pack.hon" in report(checked)


def test_what_a_misplaced_line_would_have_declared_is_no_further_mistake():
    assert codes(pack("A", 1), 'pack "P"\nrequires "A"\nvalue x: number = speed') == ["syntax"]
    extension = 'extend ability "Swift":\n  state used: number = 0\n  modify speed: add used'
    assert codes(pack("A", 1), user(extension, requires='"A"')) == ["misplaced"]


def test_what_is_added_to_an_unknown_value_is_no_further_mistake():
    assert codes('rule "R":\n  modify arrivals:\n    add [1, 2]') == ["unknown-name"]


def test_how_a_name_was_typed_does_not_make_it_ambiguous():
    declared = 'card "Café d\'or - 1"\ncard "Cafe dor 1"\nrule "R":\n  setup:\n'
    assert codes(declared + '    remove "Cafe\u0301 d’or\u00a0– 1" from both decks') == []
    assert codes(declared + '    remove "CAFE DOR 1" from both decks') == ["ambiguous-name"]


HOLDERS = """
    pack "{name}"
    ability "Camo":
      state markers: number = {figure}
    rule "Orders":
      always
      let limit = {figure}
      state passed: number = {figure}
      value reach(n: number): number = n + {figure}
    scenario "Ford":
      sides us, them
      turns 1
      victory:
        draw otherwise
"""
RIVALS = [HOLDERS.format(name=name, figure=figure) for name, figure in (("A", 1), ("B", 2))]


def reading(test):
    given = 'given u: unit, side us, with "A"."Camo", with "B"."Camo"'
    return user(f'example "e":\n  {given}\n  then {test}')


@pytest.mark.parametrize(
    "word", ['u.§"Camo".markers', '§"Orders".passed', '§"Orders".limit', '§"Orders".reach(0)']
)
def test_a_word_of_a_rule_that_two_packs_offer_needs_the_pack(word):
    [error] = project(*RIVALS, reading(f"{word.replace('§', '')} == 1")).diagnostics
    assert error.code.word == "ambiguous-name"
    one, other = (word.replace("§", f'"{name}".') for name in "AB")
    assert one.removeprefix("u.").removesuffix("(0)") in error.help
    assert not failures(sound(*RIVALS, reading(f"{one} == 1 and {other} == 2")))


def test_a_campaign_can_name_the_pack_of_a_result():
    play = 'campaign "C":\n  play "B"."Ford"\n  example "e":\n    given "B"."Ford".winner = us'
    assert not failures(sound(*RIVALS, user(play, '    then "B"."Ford".winner == us')))


@pytest.mark.parametrize(
    ("word", "said"),
    [
        ('"C"."Orders".passed', 'no required pack called "C"'),
        ('"A"."Order".passed', 'called "Order"'),
        ('"A"."Orders".past', 'of rule "Orders" called `past`'),
        ('"A"."B".turn', 'called "B"'),
        ('u."A"."B".price', 'called "B"'),
    ],
)
def test_each_part_of_a_long_name_can_be_wrong(word, said):
    [error] = project(*RIVALS, reading(f"{word} == 1")).diagnostics
    assert said in error.message


@pytest.mark.parametrize(
    "line", ['initiative "Test".us', 'at end of "Test".supply phase: tell "Dusk."']
)
def test_a_side_or_a_phase_has_no_pack(line):
    scenario = 'scenario "S":\n  sides us, them\n  turns 1\n  victory:\n    draw otherwise\n  '
    assert codes(scenario + line) == ["syntax"]


def test_a_roll_can_be_tested_for_a_value_that_stands_in_a_rule():
    rules = """
        rule "Gale":
          always
          value gust: number = 1
          before roll(r):
            only if r is gust
            add 10 to r.bonus
        rule "Calm":
          always
          after roll(r):
            only if r is "Gale".gust
            add 100 to r.bonus
        event blow:
          let r = roll d6 as "Gale".gust()
          let plain = roll d6
        example "e":
          given rolls 2, 2
          when blow()
          then totals == [113, 2]
    """
    assert not failures(sound(rules))


TWINS = """
pack "{}"
kind boat
terms tide: ebb, flood
value depth: number = 1
state wind: number = 0
event sink
card "Ace":
  class "High"
ability "Row"
option "Rope"
rule "Rain"
formation "Crew":
  unit "Rower"
made up "Rower": unit
"""
IN_A_SCENARIO = 'scenario "S":\n  sides a, b\n  turns 1\n  victory:\n    draw otherwise\n  '


@pytest.mark.parametrize(
    "line",
    [
        'example "e":\n  given u: @"Rower" at (1, 1)\n  then u.name == "Rower"',
        'made up "Mine": @"Rower"',
        "value v(b: @boat): number = 1",
        "value v: @tide = @ebb",
        "value v: number = @depth + @wind",
        "event e:\n  @sink()",
        'value v(u: unit): yes/no = u has @"Row"',
        'rule "R":\n  uses rule @"Rain"',
        'rule "R":\n  setup: remove @"Ace" from both decks',
        f'{IN_A_SCENARIO}army a:\n    formation @"Crew":\n      option @"Rope"',
    ],
)
def test_whatever_two_packs_offer_is_named_in_the_error_and_its_advice_works(line):
    def with_(prefix):
        own = 'pack "Own":\n  requires "One", "Two"\n' + line.replace("@", prefix)
        return project(TWINS.format("One"), TWINS.format("Two"), own)

    found = with_("").diagnostics
    assert {each.code.word for each in found} == {"ambiguous-name"}
    assert "0x" not in report(with_("")) and all('`"One".' in each.help for each in found)
    assert report(with_('"One".')) == ""


def test_two_packs_may_put_cards_in_one_class():
    own = 'pack "Own":\n  requires "One", "Two"\n'
    own += 'rule "R":\n  setup: remove all "High" cards from both decks'
    assert report(project(TWINS.format("One"), TWINS.format("Two"), own)) == ""


def test_every_line_of_a_definition_has_its_homes():
    assert set(HOMES) == {*get_args(ast.Member), ast.Odds}


def test_a_qualified_name_is_also_looked_for_in_what_that_pack_requires():
    low = 'pack "Low"\nvalue depth: number = 1\nvalue height: number = 1\n'
    high = 'pack "High":\n  requires "Low"\nvalue height: number = 2\n'
    aside = 'pack "Aside"\n'
    mine = 'pack "Mine":\n  requires "High", "Aside"\nvalue depth: number = 3\n'
    mine += 'example "E":\n  then {}\n'
    holds = '"High".depth == 1 and "High".height == 2 and "Low".height == 1 and depth == 3'
    assert failures(sound(low, high, aside, mine.format(holds))) == {}
    assert codes(low, high, aside, mine.format('"Aside".depth == 1')) == ["unknown-name"]


@pytest.mark.parametrize(
    "line",
    [
        'ability "A"(n, m: number or none)\nmade up "U": unit, with "A"',
        'ability "A"(m: number or none, n)\nmade up "U": unit, with "A"(1)',
        'rule "R"(m: number or none)\nrule "S":\n  uses rule "R"',
    ],
)
def test_only_the_last_parameters_of_what_is_borne_may_be_left_out(line):
    assert codes(line) == ["type-mismatch"]
