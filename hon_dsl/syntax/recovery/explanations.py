"""Puts a line that does not parse into an author's words."""

import unicodedata
from collections.abc import Callable
from itertools import pairwise

from hon_dsl.diagnostics import Diagnostic, Source, Span, codes, listing
from hon_dsl.syntax.grammar import grammar
from hon_dsl.syntax.recognizer import Stack, Stuck, feed
from hon_dsl.syntax.scanner import NEWLINE, OPENING_QUOTES, STRAY, Lexeme, folded, opens_long_text

from .cardboard import CARDBOARD
from .habits import HABITS
from .mistake import Advice, Mistake
from .near_misses import NEAR_MISSES
from .sample_lines import SAMPLE_LINES

_DESCRIPTIONS = {
    "NAME": "a word",
    "STRING": "a name in quotes",
    "NUMBER": "a number",
    "COPIES": "a count like `x3`",
    "DIE": "a die like `d6`",
    NEWLINE: "the end of the line",
}

_REPLACEMENTS = {
    "&": "and", "|": "or", "!": "not", ";": ",", "{": "(", "}": ")",
}  # fmt: skip


def explain(source: Source, stack: Stack, lexemes: list[Lexeme], stuck: Stuck) -> Diagnostic:
    is_in_victory = (after := feed(stack, "NAME")) is not None and bool(feed(after, "OTHERWISE"))
    mistake = Mistake(source, lexemes, stuck.index, stuck.expected, is_in_victory)
    mistake.is_in_a_face = feed(stack, "WALLED") is not None
    advice = next((found for each in _HEURISTICS if (found := each(mistake))), None)
    # A guess may move the blame to an earlier lexeme.
    blamed = lexemes[min(mistake.index, len(lexemes) - 1)]
    span = Span(source, blamed.start, blamed.end)
    if blamed.terminals == (STRAY,):
        span = span._replace(end=blamed.start + len(blamed.text.partition("\n")[0]))
    advice = advice or _unexpected(mistake)
    return Diagnostic(codes.SYNTAX, span, *advice, fixes=mistake.fixes)


def _unclosed_quote(mistake: Mistake) -> Advice | None:
    for index, lexeme in enumerate(mistake.lexemes):
        if lexeme.terminals == (STRAY,) and lexeme.text[0] in OPENING_QUOTES:
            mistake.index = index
            if opens_long_text(lexeme.text):
                return "This text is never closed.", 'End it with `"""`.'
            if "\n" in lexeme.text:
                return (
                    "This quote is not closed until a later line.",
                    'Join the lines, or put text of several lines between `"""` marks.',
                )
            if lexeme.text[0] == '"' and any(each in lexeme.text for each in "“”"):
                return (
                    "This opens with a straight quote, so a curly one does not close it.",
                    'Close it with a straight quote, `"`.',
                )
            return (
                "A quote on this line is never closed.",
                'Close it with `"`. Inside text, write a quote as `\\"`, or use `"""` marks.',
            )
    return None


def _stray_character(mistake: Mistake) -> Advice | None:
    if mistake.terminals != (STRAY,):
        return None
    char = mistake.found
    if char in "'‘’‚»`´":
        return f"A name cannot be quoted with {char}.", 'Use double quotes: "Name".'
    if char == "%":
        return "There are no percentages.", "Multiply out: half of 8 is `swept * 2 >= 8`."
    name = f"`{char}`" if char.isprintable() else unicodedata.name(char, f"U+{ord(char):04X}")
    advice = f"Write `{_REPLACEMENTS[char]}`." if char in _REPLACEMENTS else "Remove it."
    if char in "&|!;":
        doubled = char in "&|" and mistake.text_at(1) == char
        # Outside a test, a single one may as well stand between the items of a list.
        is_sure = doubled or (char in "&|" and mistake.is_in_a_test)
        mistake.offer_fix(0, doubled, _REPLACEMENTS[char], certain=is_sure)
    return f"The character {name} means nothing outside quotes.", advice


def _unclosed_bracket(mistake: Mistake) -> Advice | None:
    opened = []
    for index, lexeme in enumerate(mistake.lexemes):
        if lexeme.text in ("(", "["):
            opened.append(index)
        elif lexeme.text in (")", "]"):
            if not opened:
                mistake.index = index
                return f"This `{lexeme.text}` closes nothing.", "Remove it, or add its partner."
            opened.pop()
    if not opened:
        return None
    mistake.index = opened[-1]
    return f"This `{mistake.found}` is never closed.", "Add the closing bracket."


def _reserved_word(mistake: Mistake) -> Advice | None:
    names_something = mistake.index == 1 and not mistake.expected & {"NUMBER", "IF"}
    if (
        mistake.terminals[0] in grammar().reserved
        and "NAME" in mistake.expected
        and names_something
    ):
        return f"`{mistake.found}` is a reserved word, so it cannot be a name.", "Pick another."
    return None


def _wrong_quoting(mistake: Mistake) -> Advice | None:
    wants_quotes = "STRING" in mistake.expected and not mistake.expected & {"NAME", NEWLINE}
    if wants_quotes and mistake.terminals[-1] in ("NAME", "NUMBER", "DECIMAL"):
        rest = mistake.lexemes[mistake.index :]
        is_prose = "LONG_STRING" in mistake.expected or folded(mistake.text_at(-1)) == "text"
        if is_prose and not any(each.text[0] in OPENING_QUOTES for each in rest):
            prose = mistake.source.text[rest[0].start : rest[-1].end]
            if "\n" not in prose and "\\" not in prose:
                mistake.offer_fix(0, len(rest) - 1, f'"{prose}"')
            shown = prose if len(prose) <= 60 and "\n" not in prose else f"{rest[0].text} …"
            return "This needs quotes around it.", f'Write "{shown}".'
        if any(each.terminals == ("STRING",) for each in rest[:3]) and rest[1].text != ",":
            return None
        name, last = rest[0].text, 0
        for before, lexeme in pairwise(rest[:20]):
            if lexeme.text in (":", ",", "costs", "from", "turned") or "COPIES" in lexeme.terminals:
                break
            name += " " * (lexeme.start > before.end) + lexeme.text
            last += 1
        mistake.offer_fix(0, last, f'"{name}"')
        return "This needs quotes around it.", f'Write "{name}".'
    if mistake.terminals == ("STRING",) and mistake.expected == {"NAME"}:
        word = "_".join(mistake.found[1:-1].lower().split())
        mistake.offer_fix(0, 0, word)
        return "This is named by a plain word, with no quotes.", f"Write `{word}`."
    return None


def _indented_vocabulary(mistake: Mistake) -> Advice | None:
    """Explains an indented `kind`, `event` or the like. `layout.py` catches quoted declarations."""
    first, *rest = mistake.lexemes
    word = folded(first.text)
    if word not in ("counter", "event", "extend", "face", "kind", "made", "printed", "terms"):
        return None
    is_stuck_on_it = mistake.index == 0 or (mistake.index == 1 and mistake.expected == {"LPAR"})
    if not (is_stuck_on_it and rest and {"NAME", "STRING"} & {*rest[0].terminals}):
        return None
    mistake.index = 0
    return (
        f"`{'made up' if word == 'made' else word}` cannot be indented under another line.",
        "Move it below this block, and start it at the left margin.",
    )


def _unknown_first_word(mistake: Mistake) -> Advice | None:
    if mistake.index > 0:
        return None
    word, keywords = folded(mistake.found), mistake.keywords
    if word in SAMPLE_LINES or word in ("victory", "setup", "map", "else"):
        return (
            f"A line that starts with `{word}` cannot stand here.",
            "Check its indentation, and which line it is under.",
        )
    message = f"A line here cannot start with `{mistake.found[:40]}`."
    if mistake.is_in_victory or not keywords:
        return message, mistake.sample
    return (
        message,
        mistake.did_you_mean(keywords)
        or f"Check its indentation. Here it can start with {_some(keywords)}.",
    )


def _some(keywords: list[str]) -> str:
    usual = [each for each in keywords if each in SAMPLE_LINES or len(keywords) <= 12]
    return listing((f"`{each}`" for each in usual), "or")


def _step_keywords() -> list[str]:
    """The words that can start a step on the same line as its clause's colon."""
    table = grammar()
    state = next(it for it in table.states if table.literals["only"] in it and NEWLINE in it)
    return [word for word, terminal in table.literals.items() if terminal in state]


def _misspelt_step(mistake: Mistake) -> Advice | None:
    """Explains an unknown first word, which parses as an event that lacks its parentheses."""
    if mistake.index != 1 or mistake.expected != {"LPAR"}:
        return None
    mistake.index = 0
    word = folded(mistake.found)
    if word in ("otherwise", "elif"):
        following = folded(mistake.text_at(1))
        has_test = following not in (":", "")
        fix = "else if" if has_test and following != "if" else "else"
        # `elif:` may have lost its test, and what follows `otherwise` may be a step.
        is_sure = has_test if word == "elif" else fix == "else"
        mistake.offer_fix(0, 0, fix, certain=is_sure)
        return f"`{word}` is not a step.", "Write `else:`, or `else if …:`."
    if word in SAMPLE_LINES or word == "else":
        return _unknown_first_word(mistake)
    texts = [each.text for each in mistake.lexemes]
    if "=" in texts[:8]:
        target = "".join(texts[: texts.index("=")]).rstrip("+-")
        return (
            "A step does not start with what it changes.",
            f"Write `set {target} to …`, or `add … to {target}`.",
        )
    return (
        f"`{mistake.found}` is not a step.",
        mistake.did_you_mean(_step_keywords()) or f"If it is an event, raise it with `{word}(…)`.",
    )


_HEURISTICS: tuple[Callable[[Mistake], Advice | None], ...] = (
    _unclosed_quote,
    *HABITS,
    _stray_character,
    _unclosed_bracket,
    *NEAR_MISSES,
    _reserved_word,
    *CARDBOARD,
    _wrong_quoting,
    _indented_vocabulary,
    _unknown_first_word,
    _misspelt_step,
)


def _unexpected(mistake: Mistake) -> Advice:
    wanted = _described(mistake.expected)
    if not mistake.found:
        return f"This line stops too soon: {wanted} should come next.", mistake.sample
    question = mistake.did_you_mean(mistake.keywords) if "NAME" in mistake.terminals else ""
    return f"I expected {wanted} here, not `{mistake.found[:40]}`.", question or mistake.sample


def _described(expected: set[str]) -> str:
    spellings = grammar().spellings
    wanted = []
    if {"NUMBER", "NAME", "LPAR", "MINUS"} <= expected:
        return "a number, a name or a test"
    if "NUMBER" in expected:
        # A minus sign is only the start of one.
        expected = expected - {"MINUS"}
    if {"PLUS", "STAR"} <= expected:
        wanted.append("an operator like `+` or `and`")
        operators = ["+", "-", "*", "/", ".", "..", "(", "==", "!=", "<", "<=", ">", ">="]
        operators += ["and", "or", "not", "in", "is", "has", "agrees"]
        expected = {each for each in expected if spellings.get(each) not in operators}
    wanted += sorted(f"`{spellings[each]}`" for each in expected if each in spellings)
    wanted += [description for each, description in _DESCRIPTIONS.items() if each in expected]
    return listing(wanted, "or")
