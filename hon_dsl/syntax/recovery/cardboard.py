"""Guesses at a mistake in a counter or a face, which is often copied just as it is printed."""

from hon_dsl.syntax.scanner import folded

from .mistake import Advice, Mistake


def _printed_figure(mistake: Mistake) -> Advice | None:
    if folded(mistake.lexemes[0].text) != "counter" and not mistake.is_in_a_face:
        return None
    word, following = mistake.text_at(-1), mistake.text_at(1)
    if mistake.text_at(-2) == "," and word.isidentifier() and mistake.found in ("+", "="):
        if following.isalnum():
            mistake.offer_fix(0, 1, following, certain=True)
        advice = f"Write `{word} {following if following.isalnum() else '…'}`."
        return f"A value follows its name with no `{mistake.found}`.", advice
    if mistake.text_at(-3) == "," and word == "-" and mistake.found in (",", ""):
        mistake.index -= 1
        mistake.offer_fix(0, 0, "none")
        return "A dash is not a value.", "For a value that the counter does not show, write `none`."
    return None


def _values_on_other_lines(mistake: Mistake) -> Advice | None:
    is_counter = folded(mistake.lexemes[0].text) == "counter"
    if not (is_counter and mistake.lexemes[-1].text == ":" and mistake.expected >= {"NAME"}):
        return None
    message = "A counter's kind and values follow on the same line, with commas between them."
    return message, f"{mistake.sample} It may go on below after any comma."


def _element_without_its_kind(mistake: Mistake) -> Advice | None:
    if not (mistake.is_in_a_face and mistake.index == 0 and mistake.terminals == ("STRING",)):
        return None
    advice = 'Write, say, `thicket on (1, 4)`, or with a name `thicket "Copse" on (1, 4)`.'
    return "A terrain element starts with its kind, which has no quotes.", advice


def _element_without_on(mistake: Mistake) -> Advice | None:
    if not (mistake.expects("on") and mistake.is_in_a_face):
        return None
    found = folded(mistake.found)
    if found.isidentifier() and folded(mistake.text_at(1)) == "on":
        kind = f"{folded(mistake.text_at(-1))}_{found}"
        if kind.isidentifier():
            mistake.offer_fix(-1, 0, kind)
            return "A kind is one word, and a name goes in quotes.", f"Write, say, `{kind}`."
    if found in ("at", "in"):
        mistake.offer_fix(0, 0, "on", certain=True)
    return "The spaces of a terrain element come after `on`.", mistake.sample


CARDBOARD = (
    _printed_figure,
    _values_on_other_lines,
    _element_without_its_kind,
    _element_without_on,
)
