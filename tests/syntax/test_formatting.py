import random
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import MILL_ROAD, ROOT

from hon_dsl.diagnostics import Source
from hon_dsl.syntax.formatting import formatted
from hon_dsl.syntax.scanner import scan

BUNDLED = sorted((ROOT / "rules").rglob("*.hon"))
SAMPLES = [MILL_ROAD, *sorted((ROOT / "tests/examples/good").glob("*.hon"))]


def laid_out(text):
    return formatted(Source("a.hon", "a.hon", text))


def test_the_one_style():
    untidy = """

# About the pack
PACK   “Odd "2" Inch” :


\tRequires "Core"   # why
Value  gap( u :unit,n:Number ):YES / NO=( -n ≥ - 2×n
 and u . steps in 1 … n or not( u is Vehicle and
   # inside
 f (u)
 ) )
card "A"
card "B"
rule "R" (n):
     text “””
          One

            two
     ”””
     after hit (self) :
         place self at(1,2.5)
         grant "W" (2) × 3 to self


         # the end of the trigger
     # about the set-up
     setup:
         remove "A" ,
           "B" from both decks
  # last"""
    assert (
        laid_out(untidy)
        == '''\
# About the pack
pack "Odd \\"2\\" Inch":
  requires "Core"  # why

value gap(u: unit, n: number): yes/no = (-n >= -2 * n
    and u.steps in 1..n or not (u is vehicle and
      # inside
      f(u)
    ))
card "A"
card "B"
rule "R"(n):
  text """
    One

      two
    """
  after hit(self):
    place self at (1, 2.5)
    grant "W"(2) x3 to self

    # the end of the trigger
  # about the set-up
  setup:
    remove "A",
        "B" from both decks

# last
'''
    )


def test_a_file_with_a_mistake_is_left_alone():
    assert [each.code.word for each in laid_out("rule  'A'\ncard   \"B\"")] == ["syntax"]


def test_it_refuses_to_change_the_meaning():
    [refusal] = laid_out('let a = 1\nlet b = "Pack" . word')
    assert (refusal.span.line, "left alone" in refusal.message) == (2, True)


def test_the_bundled_rules_are_formatted():
    texts = {path.name: path.read_text(encoding="utf-8") for path in BUNDLED}
    assert [name for name, text in texts.items() if laid_out(text) != text] == []


def roughened(text, chance):
    """The same file, as a careless typist would have it."""
    indent = chance.choice(["\t", " ", "    ", "\u00a0\u00a0\u00a0"])
    pieces, end = [], 0
    for lexeme in scan(text):
        gap, word = text[end : lexeme.start], text[lexeme.start : lexeme.end]
        if word[0] == "#" and end and text[end - 1] != "\n":
            gap = " " * chance.randint(0, 4)
        elif not end or text[end - 1] == "\n":
            gap = indent * (len(gap) // 2)
        elif word in (",", ":", ")", "(", "..", "\n") or gap:
            gap += " " * chance.randint(0, 2)
        if re.fullmatch("[a-z_]+", word):
            word = chance.choice([word, word.upper(), word.title()])
        elif re.fullmatch(r'"[^"\\“”]+"', word):
            word = chance.choice([word, f"“{word[1:-1]}”"])
        pieces += (gap, chance.choice([word, {">=": "≥", "-": "–", "!=": "≠"}.get(word, word)]))
        end = lexeme.end
    return "".join(pieces)


def with_comments(text, chance):
    pieces, end = [], 0
    for number, lexeme in enumerate(scan(text)):
        if lexeme.text[0] == "\n" and chance.random() < 0.15:
            alone = "\n" * chance.randint(1, 3) + " " * chance.randint(0, 9)
            pieces += (text[end : lexeme.start], chance.choice([" ", alone]), f"#{number} “:(")
            end = lexeme.start
    return "".join(pieces) + text[end:]


def places_of_comments(text):
    """Each comment, how many lexemes come before it, and whether it stands alone."""
    lexemes, places, count = scan(text), [], 0
    for before, lexeme in zip([None, *lexemes], lexemes, strict=False):
        if lexeme.text[0] == "#":
            places.append((lexeme.text.rstrip(), count, not before or before.text[0] == "\n"))
        count += lexeme.text[0] not in "#\n"
    return places


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.stem)
@settings(max_examples=2, deadline=None, derandomize=True, database=None)
@given(seed=st.integers())
def test_any_typing_comes_to_one_style_with_its_comments_in_place(path, seed):
    chance, tidy = random.Random(seed), laid_out(path.read_text(encoding="utf-8"))
    assert laid_out(roughened(tidy, chance)) == tidy
    commented = with_comments(tidy, chance)
    once = laid_out(commented)
    assert places_of_comments(once) == places_of_comments(commented)
    assert laid_out(once) == once
