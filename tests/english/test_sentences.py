import re

import pytest
from support import ROOT, codes, sound

from hon_dsl import english
from hon_dsl.compilation import Compilation
from hon_dsl.syntax import ast

WORDS = """
kind foot is unit:
  reads "foot soldier", "foot soldiers"
  tired: yes/no = no "whether it is out of breath"
  fed: yes/no = no
    reads "{it} has eaten", "{it} is hungry"
  wounds: number = 0
kind sheep
value pace(u: unit): number = 3
  reads "the pace of {u}"
value sees(u: unit, other: unit): yes/no = yes
  reads "{u} sees {other}"
value quiet: yes/no = yes
  reads "nothing stirs", "something stirs"
value troops: list of foot = every foot
  reads "the soldiers on the march"
value is_shaken(u: unit): yes/no = yes
value alarm_roll: number = 1
state alarms: number = 0 "The alarms raised"
state tally: number = 0
state seen: list of unit = [] "The units seen"
event rally(u: unit)
event shoot(shooter: unit, target: unit):
  reads "{shooter} shoots"
event hurt(u: unit, n: number):
  reads "{u} gets {n} Wound markers"
"""


def lines(sentences, depth=0):
    for each in sentences:
        yield "  " * depth + english.plain(each.words) + (f" <<{each.code}>>" if each.code else "")
        yield from lines(each.parts, depth + 1)


def said(clause, head='ability "A"'):
    indented = clause.replace("\n", "\n  ")
    model = sound(f"{WORDS}{head}:\n  borne by foot\n  let reach = 2\n  {indented}").model
    return "\n".join(lines(english.exact_rule(model, model.packs[0].parts[0])))


@pytest.mark.parametrize(
    ("test", "words"),
    [
        ("quiet", "nothing stirs"),
        ("not quiet", "something stirs"),
        ("not sees(self, self)", "it is not true that this foot soldier sees this foot soldier"),
        ("self.fed", "this foot soldier has eaten"),
        ("self.fed == no", "this foot soldier is hungry"),
        ("not self.tired", "this foot soldier is not “tired”"),
        ("not is_shaken(self)", "“is shaken” is not true for this foot soldier"),
        ("not alarms < reach", "“The alarms raised” is at least 2"),
        ("not (quiet and turn == 2)", "something stirs or the turn is not 2"),
        (
            "quiet or turn > 2 and tally != 1",
            "nothing stirs or (the turn is more than 2 and “tally” is not 1)",
        ),
        (
            "not (quiet or not (turn > 2 or self.fed))",
            "something stirs and (the turn is more than 2 or this foot soldier has eaten)",
        ),
        ("tally - (turn - 1) * 2 == 0", "“tally” − ((the turn − 1) × 2) is 0"),
        ("tally / 2 + 1 == 3", "(“tally” ÷ 2, rounded down) + 1 is 3"),
        ("turn not in 2..4", "the turn is not from 2 to 4"),
        ("self in troops", "this foot soldier is among the soldiers on the march"),
        ("count(every foot) > 1", "the number of foot soldiers in play is more than 1"),
        (
            "count(every sheep) > 1",
            "the number of pieces of the kind “sheep” in play is more than 1",
        ),
        ("phase == supply", "this is the Supply phase"),
    ],
)
def test_a_simple_test_is_put_into_words(test, words):
    lead = "Add 1 to the pace of this foot soldier, if "
    assert said(f"modify pace(self):\n  only if {test}\n  add 1") == f"{lead}{words}."


@pytest.mark.parametrize(
    ("clause", "words"),
    [
        (
            "modify pace(u):\n  at most reach\n  does not stack",
            "Count the pace of a unit as at most 2. Several copies of this count only once.",
        ),
        ("modify quiet:\n  set to no", "Something stirs."),
        (
            "forbid hurt(self)",
            "It is not allowed that this foot soldier gets [any number] Wound markers.",
        ),
        (
            "instead of rally(self)",
            "When it would happen that “rally” happens for this foot soldier, it does not.",
        ),
        (
            "after hurt(u: foot, 2):\n  add 1 to u.wounds until end of turn",
            "After a foot soldier gets 2 Wound markers: Add 1 to “wounds” of that foot soldier, "
            "until the end of the turn.",
        ),
        (
            "modify sees(watcher, other):\n  only if is_shaken(other) and is_shaken(watcher)\n  "
            "set to yes",
            "A unit (the watcher) sees a unit (the other), if “is shaken” is true for the other "
            "and “is shaken” is true for the watcher.",
        ),
        (
            "at end of supply phase, turn 2 or 4:\n  add 1 to alarms",
            "At the end of the Supply phase of turns 2 and 4: Add 1 to “The alarms raised”.",
        ),
        (
            "at end of turn:\n  if roll d6 as alarm_roll() >= 6: rally(self)",
            "At the end of each turn:\n  If a d6 roll + the modifier “alarm roll” is at least 6: "
            "“rally” happens for this foot soldier.",
        ),
        (
            'action rest in supply phase:\n  reads "rest {self}"\n  only if self.fed\n  set '
            "self.tired to no",
            "In the Supply phase, the owner of this foot soldier may rest this foot soldier, if "
            "this foot soldier has eaten: From now on, this foot soldier is not “tired”.",
        ),
    ],
)
def test_a_simple_clause_is_put_into_words(clause, words):
    assert said(clause) == words


@pytest.mark.parametrize(
    "clause",
    [
        "at end of turn:\n  add self to seen",
        "at end of turn:\n  add 1 to tally",
        "at end of turn:\n  let n = turn + 1\n  add n to alarms",
        "modify pace(self):\n  only if any(u.tired for u in troops)\n  add 1",
        # "That unit" could be either, and the phrase for `shoot` has no place for the target.
        "modify sees(a, b):\n  only if is_shaken(b)\n  set to no",
        "forbid shoot(_, self)",
        "forbid shoot(self, _: foot)",
    ],
)
def test_anything_else_is_shown_as_its_steps(clause):
    assert said(clause).endswith(f" <<{clause}>>")


def test_a_guard_covers_only_the_steps_of_its_own_clause():
    text = 'setup:\n  only if quiet\n  tell "Fog."\n  tell "Rain."\nsetup:\n  draw 4 cards'
    assert said(text) == (
        "At set-up:\n  If nothing stirs:\n    Fog.\n    Rain.\n"
        "At set-up: Deal 4 cards to each side."
    )


def test_an_authors_sentence_takes_the_place_of_the_generated_one():
    text = 'modify sees(u, other):\n  text "{u} spots {other} within {reach} of {range}. {x}"'
    text += "\n  set to yes"
    assert said(text, 'ability "A"(range)') == "the unit spots the other within 2 of [range]. {x}"


def test_a_parameter_shows_its_value_where_it_has_one():
    model = sound('rule "R"(who: side):\n  text "{who} deploys first." in setup phase').model
    [found] = english.said(model, model.packs[0].parts[0], arguments={"who": "Germany"})
    assert english.plain(found.sentence.words) == "Germany deploys first."
    assert english.moment(found.moment) == "in the set-up phase"


@pytest.mark.parametrize(
    ("clause", "words"),
    [
        ("at end of turn:\n  bookkeeping\n  add 1 to tally", ""),
        ("after rally(u):\n  only if quiet\n  bookkeeping\n  add u to seen", ""),
        (
            "at end of turn:\n  add 1 to alarms\n  bookkeeping\n  set seen to []",
            "At the end of each turn: Add 1 to “The alarms raised”.",
        ),
        (
            "at end of turn:\n  if quiet:\n    bookkeeping\n    set seen to []\n  else:\n    add "
            "1 to alarms",
            "At the end of each turn:\n  If something stirs: Add 1 to “The alarms raised”.",
        ),
        (
            'at end of turn:\n  source "p. 4"\n  add self to seen\n  bookkeeping\n  add 1 to tally',
            "At the end of each turn: The steps that run <<at end of turn:\n  add self to seen>>",
        ),
    ],
)
def test_bookkeeping_is_never_shown(clause, words):
    assert said(clause) == words


@pytest.mark.parametrize(
    "label", ["At least one tank has exited", "Both snipers are alive", "2 or more are NOT taken."]
)
def test_a_label_is_quoted_and_never_bent(label):
    model = sound(
        f'scenario "S":\n  sides a, b\n  turns 1\n  fact f: yes/no "{label}"\n'
        "  victory:\n    a if not f\n    b otherwise"
    ).model
    part = model.packs[0].parts[0]
    line = ast.only(ast.Victory, part.body)[0].body[0]
    words = english.plain(english.victory_condition(model, part, line).words)
    assert words == f"If “{label}” is not true."


@pytest.mark.parametrize(
    "text",
    [
        'rule "R":\n  box "Core"',
        "kind k:\n  bookkeeping",
        'rule "R":\n  source "p. 4" in setup phase',
        'value v: number = 1\n  text "One." at end of turn',
    ],
)
def test_a_note_in_the_wrong_place_is_an_error(text):
    assert codes(text) == ["misplaced"]


def test_the_moment_of_a_text_is_checked():
    assert codes('rule "R":\n  text "Now." in suply phase') == ["unknown-name"]


def test_names_keep_their_capitals():
    assert english.title_of("ffi_zone_a", ["ffi"]) == "FFI zone A"
    assert english.title_of("has_a_key") == "Has a key"
    sides = ["us", "usa", "ffi", "germany", "red", "free_french"]
    assert " ".join(map(english.side_name, sides)) == "US USA FFI Germany Red Free French"


def test_blanks_that_repeat_do_not_double_at_each_level():
    nested = "twice(" * 40 + "1" + ")" * 40
    model = sound(
        f'value twice(n: number): number = n\n  reads "{{n}} or {{n}}"\nvalue v: number = {nested}'
    ).model
    [meaning] = english.word(model, model.packs[0].vocabulary[1])
    assert nested in meaning.code


def what_players_read(model):
    for pack in model.packs:
        for part in pack.parts:
            shown = (it for it in part.body if not isinstance(it, ast.Fact | ast.Assume))
            yield from (each.sentence for each in english.said(model, part, shown))
        for example in (*pack.examples, *pack.odds):
            yield from english.worked_example(model, example)


@pytest.fixture(scope="module")
def bundled():
    return Compilation.of().model


def test_every_bundled_line_has_a_sentence(bundled):
    shown = list(lines(what_players_read(bundled)))
    assert len(shown) > 500
    assert [each for each in shown if re.search(r"<<|[{}]|\w_\w", each)] == []


def test_no_bundled_text_speaks_of_the_tool(bundled):
    notes = [
        it
        for pack in bundled.packs
        for file in pack.source.files
        for it in file.walk()
        if isinstance(it, ast.Note | ast.Example)
    ]
    texts = [
        *(it.name.text for it in notes if isinstance(it, ast.Example)),
        *(text.text for it in ast.only(ast.Note, notes) for text in it.texts),
    ]
    jargon = r"(?i)\b(encoded|inputs?|(the|an) app|the bearer|keeps? track of|hon)\b|^[a-z-]+-\d+:"
    assert [each for each in texts if re.search(jargon, each)] == []


@pytest.mark.parametrize(
    "path", sorted((ROOT / "tests/examples/good").glob("*.hon")), ids=lambda it: it.stem
)
def test_every_construct_has_words_or_shows_its_steps(path):
    model = Compilation.of(path).model
    meanings = (
        it for pack in model.packs for each in pack.vocabulary for it in english.word(model, each)
    )
    sentences = [*what_players_read(model), *meanings]
    assert sentences
    assert all(each.words or each.code for each in sentences)


def test_a_phrase_with_its_own_or_is_put_in_brackets():
    clause = 'value won: yes/no = yes\n  reads "it rains or snows"\nmodify pace(self):'
    assert "if (it rains or snows) and nothing stirs" in said(
        f"{clause}\n  only if won and quiet\n  add 1"
    )
