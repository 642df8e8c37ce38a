"""Guesses at a mistake that comes from writing English, or from a word processor."""

import re

from hon_dsl.syntax.scanner import NEWLINE, OPENING_QUOTES, folded

from .comparisons import compare_with
from .mistake import Advice, Mistake
from .phrasings import rulebook_wording

# Word's own bullets are in a private range, and those of its second level are an `o` and a tab.
_LIST_MARK = re.compile(r"[•◦▪·●■\uf0a7\uf0b7\uf0d8]|o\t|(?:[-–—*]|[0-9]{1,3}[.)])\s+[^\W\d]")
_SOFT_BREAK = re.compile("[\v\x85\u2028\u2029]")
_COMPARISONS = ("<", "<=", ">", ">=", "==", "!=")
_SPELT_OUT = {
    "at least": ">=", "at most": "<=", "more than": ">", "greater than": ">", "less than": "<",
    "fewer than": "<", "equal to": "==", "equals": "==", "unless": "and not", "plus": "+",
    "minus": "-", "x": "*",
}  # fmt: skip


def _soft_break(mistake: Mistake) -> Advice | None:
    if not mistake.index or not mistake.found:
        return None
    before, after = mistake.lexemes[mistake.index - 1 : mistake.index + 1]
    if not _SOFT_BREAK.search(mistake.source.text, before.end, after.start):
        return None
    return (
        "A word processor's line break (Shift+Enter) comes before this, and does not end a line.",
        "Replace each of them with Enter.",
    )


def _list_mark(mistake: Mistake) -> Advice | None:
    if mistake.index > 1 or not _LIST_MARK.match(mistake.source.text, mistake.lexemes[0].start):
        return None
    mistake.index = 0
    what = "the number of a list" if mistake.found.isdigit() else "a bullet"
    return f"This line starts with {what}.", "Remove it, and indent the line with spaces."


def _code_fence(mistake: Mistake) -> Advice | None:
    if mistake.index or not mistake.source.text.startswith("```", mistake.lexemes[0].start):
        return None
    return "This line marks code in a post or a web page, and is no part of it.", "Remove it."


def _inner_quotes(mistake: Mistake) -> Advice | None:
    if not mistake.index or not mistake.found[:1].isalnum():
        return None
    before, word, *rest = mistake.lexemes[mistake.index - 1 :]
    touches = before.terminals == ("STRING",) and before.end == word.start
    if not touches or not any(each.text[0] in OPENING_QUOTES for each in rest):
        return None
    return (
        "The quote before this word ends the text.",
        'Inside text, write a quote as `\\"`, or use `"""` marks.',
    )


def _closing_mark(mistake: Mistake) -> Advice | None:
    if mistake.found not in (";", ":") or mistake.text_at(1) or not mistake.index:
        return None
    if "COLON" in mistake.expected:
        mistake.offer_fix(0, 0, ":")
        return "A block opens with a colon, not a semicolon.", "Write `:`."
    if NEWLINE not in mistake.expected:
        return None
    mark = "semicolon" if mistake.found == ";" else "colon"
    mistake.offer_fix(0, 0, "", certain=mark == "semicolon")
    return f"This line should not end in a {mark}.", "Remove it."


def _fact_line(mistake: Mistake) -> Advice | None:
    if folded(mistake.lexemes[0].text) != "fact" or mistake.index < 2:
        return None
    texts = [each.text for each in mistake.lexemes[:8]]
    if mistake.index == 2 and ":" in texts[3:]:
        words = [each for each in texts[1 : texts.index(":")] if each != "-"]
        if len(words) > 1 and all(each.isidentifier() for each in words):
            return "A fact's name is one word.", f"Write `{folded('_'.join(words))}`."
    if mistake.index == 3 or ("SLASH" in mistake.expected and mistake.index == 4):
        return (
            "After its colon, a fact needs a range or `yes/no`, or a type such as `number`.",
            f"Write, say, `fact {texts[1]}: 0..4` or `fact {texts[1]}: yes/no`.",
        )
    return None


def _comparison(mistake: Mistake) -> Advice | None:
    found, before = folded(mistake.found), folded(mistake.text_at(-1))
    if found == "=" and before in ("<", ">", "==") and mistake.text_at(1):
        advice = compare_with(mistake, -1, 0, before[0] + "=", is_sure=True)
        return "This comparison is mistyped, with a gap or a mark too many.", advice
    if found in _COMPARISONS and before in ("and", "or"):
        return (
            f"Each side of `{before}` must be a whole test.",
            f"Say again what is compared, before the `{found}`.",
        )
    if folded(mistake.text_at(-2)) == "is" and (sign := _SPELT_OUT.get(f"{before} {found}")):
        advice = compare_with(mistake, -2, 0, sign, is_sure=mistake.is_in_a_test)
        return f"`is {before} {found}` is not an operator.", advice
    if not {"PLUS", "STAR"} <= mistake.expected:
        return None
    if before == "no" and "NAME" in mistake.terminals:
        mistake.offer_fix(-1, -1, "not")
        return "`no` is an answer, and does not negate.", f"Write `not {mistake.found}`."
    if found == "between":
        return "`between` is not a test.", "Write, say, `in 3..5`, which includes both ends."
    for words in (f"{found} {folded(mistake.text_at(1))}", found):
        if sign := _SPELT_OUT.get(words, ""):
            is_sure = " " in words and mistake.is_in_a_test
            advice = compare_with(mistake, 0, words.count(" "), sign, is_sure=is_sure)
            return f"`{words}` is not an operator.", advice
    return None


HABITS = (
    _soft_break,
    _list_mark,
    _code_fence,
    _inner_quotes,
    _closing_mark,
    rulebook_wording,
    _fact_line,
    _comparison,
)
