"""Guesses at a mistake that is a mark or two away from a sound line."""

import re

from hon_dsl.syntax.scanner import folded

from . import ambiguity
from .comparisons import compare_with
from .mistake import Advice, Mistake


def _operator(mistake: Mistake) -> Advice | None:
    found, pair = mistake.found, mistake.found + mistake.text_at(1)
    if pair in ("=>", "=<") and mistake.expects("=="):
        advice = compare_with(mistake, 0, 1, pair[::-1], is_sure=mistake.is_in_a_test)
        return f"`{pair}` is the wrong way round.", advice
    if pair == "<>" or mistake.text_at(-1) + found == "<>":
        first = 0 if pair == "<>" else -1
        advice = compare_with(mistake, first, first + 1, "!=", is_sure=True)
        return "`<>` is not a comparison here.", advice
    if pair == "//" or (pair == "--" and mistake.index == 0):
        return f"`{pair}` means nothing here.", "A comment starts with `#`, and `/` rounds down."
    first = -1 - (folded(mistake.text_at(-1)) == "not")
    if folded(mistake.text_at(first)) == "is" and mistake.terminals[0] in ("NUMBER", "YES", "NO"):
        sign = "==" if first == -1 else "!="
        advice = f"Write `{sign} {found}`."
        advice = compare_with(mistake, first, -1, sign, is_sure=mistake.is_in_a_test, advice=advice)
        return "`is` tests what kind of thing something is.", advice
    if found == "=" and folded(mistake.text_at(-2)) == "and" and mistake.lexemes[2].text == "=":
        return "What is given is separated by commas.", "Write a comma for the `and`."
    if found == "=" and mistake.expects("=="):
        advice = "Write `==` to compare."
        advice = compare_with(mistake, 0, 0, "==", is_sure=mistake.is_in_a_test, advice=advice)
        return "`=` gives something a value, but this is a test.", advice
    if found == "==" and mistake.expects("="):
        doubt = ambiguity.of_assignment(mistake.words, mistake.index)
        mistake.offer_fix(0, 0, "=", certain=not doubt)
        return "`==` is a test, but this gives something a value.", f"Write `=`. {doubt}".rstrip()
    if found in ("<", "<=", ">", ">=", "==") and mistake.expects("and"):
        return "One test cannot make two comparisons.", "Join two tests with `and`."
    return None


def _roll(mistake: Mistake) -> Advice | None:
    if folded(mistake.found) != "roll" or mistake.index > 1 or "NUMBER" in mistake.expected:
        return None
    if mistake.index == 0:
        return "Nothing uses this roll.", "Write `let r = roll d6`, or `if roll d6 >= 4:`."
    if folded(mistake.text_at(-1)) == "given":
        return "The dice to come are given with `rolls`.", "Write `given rolls 3, 6`."
    return None


def _figures(mistake: Mistake) -> Advice | None:
    found = mistake.found
    if found in ("+", "-") and mistake.index == 0 and mistake.text_at(1).isdigit():
        step = "add" if found == "+" else "subtract"
        mistake.offer_fix(0, 1, f"{step} {mistake.text_at(1)}")
        return "A change is written in words.", f"Write `{step} {mistake.text_at(1)}`."
    if found.isdigit() and mistake.text_at(-1) == "," and folded(mistake.text_at(-3)) == "at":
        mistake.offer_fix(-2, 0, f"({mistake.text_at(-2)}, {found})")
        return "A position goes in parentheses.", f"Write `({mistake.text_at(-2)}, {found})`."
    return None


def _thousands(mistake: Mistake) -> Advice | None:
    last = -1
    while mistake.text_at(last + 1) == "," and re.fullmatch("[0-9]{3}", mistake.text_at(last + 2)):
        last += 2
    if last < 0 or not mistake.text_at(-1).isdigit():
        return None
    whole = "".join(mistake.text_at(each) for each in range(-1, last + 1, 2))
    mistake.offer_fix(-1, last, whole)
    return "A number is written without commas.", f"Write `{whole[:40]}`."


def _range(mistake: Mistake) -> Advice | None:
    if mistake.found not in ("-", "to") or not mistake.expects(".."):
        return None
    first, last = -1 - (mistake.text_at(-2) == "-"), 1 + (mistake.text_at(1) == "-")
    low, high = ("".join(map(mistake.text_at, it)) for it in (range(first, 0), range(1, last + 1)))
    doubt = ""
    if mistake.text_at(last):
        is_range = folded(mistake.lexemes[0].text) == "fact" and mistake.index <= 5
        is_range |= folded(mistake.text_at(first - 1)) == "in"
        written = mistake.lexemes[mistake.index + first : mistake.index + last + 1]
        doubt = ambiguity.of_range(mistake.source.text[written[0].start : written[-1].end])
        mistake.offer_fix(first, last, f"{low}..{high}", certain=is_range and not doubt)
    return "A range is written with two dots.", f"Write `{low}..{high}`. {doubt}".rstrip()


def _punctuation(mistake: Mistake) -> Advice | None:
    found = mistake.found
    if not found and folded(mistake.text_at(-1)) in ("and", "or", "+", "-"):
        return "This line stops too soon.", "To go on below, put the whole of it in parentheses."
    if (found == "." and not mistake.text_at(1)) or (not found and mistake.text_at(-1) == "."):
        stop = 0 if found else -1
        mistake.offer_fix(stop, stop, "", certain=True)
        return "A line does not end in a full stop.", "Remove it."
    if found == ":" and mistake.text_at(1) and not mistake.expects(":"):
        is_tight = mistake.lexemes[mistake.index + 1].start == mistake.lexemes[mistake.index].end
        mistake.offer_fix(0, 0, " " * is_tight, certain=mistake.index == 1)
        return "No colon belongs here.", "Remove it. " + mistake.sample
    if not found and mistake.text_at(-1) == ",":
        mistake.offer_fix(-1, -1, "")
        return "This line ends in a comma.", "Remove it, or indent the rest of the list below it."
    return None


NEAR_MISSES = (_operator, _roll, _figures, _thousands, _range, _punctuation)
