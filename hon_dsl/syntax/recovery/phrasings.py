"""Lines that are worded as a rulebook would word them, and what the language says instead."""

import re
from bisect import bisect_left
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from hon_dsl.syntax.scanner import OPENING_QUOTES

from .mistake import Advice, Mistake

_LONGEST_LINE = 400
_MOST_TURNS_LISTED = 20


class _Phrasing(NamedTuple):
    pattern: str
    """Matches the line, with quoted text blanked. The parse must fail in or just after `slip`."""
    message: str
    advice: str = ""
    fix: str | Callable[[re.Match[str]], str] | None = None
    """The text to put in place of the group `slip`."""
    doubt: tuple[str, str] | None = None
    """A pattern for the lines that could also mean something else, and what to write for that."""


def _turn_list(found: re.Match[str]) -> str:
    turns = [int(each) for each in re.findall("[0-9]+", found["slip"])]
    if found["last"]:
        turns = list(range(turns[0], turns[1] + 1))
    if not 0 < len(turns) <= _MOST_TURNS_LISTED or 0 in turns:
        return ""
    return "turn " + " or ".join(map(str, turns))


_TURN = "[0-9]{1,3}"
_TIER = "(?:total|major|minor)"
_CLOCK = r"^(?:at|when play reaches) (?:start|end) of "
_AMOUNT_IF = r"[(=+*/-] ?(?P<amount>-?[0-9]+) (?P<slip>if)\b"
_TEST_FIRST = "An amount that depends on a test starts with the test."
_MORE_THAN_A_VALUE = (
    r'[^=]*=(?!\s*-?\w+\s*(?:[",]|$))',
    "What follows the `=` is the one value that it starts with, and not the values it may have.",
)

_IN_VICTORY = (
    _Phrasing(
        rf"^(?P<slip>(?P<side>\w+) wins? (?P<rest>{_TIER}|if|otherwise))\b",
        "A victory line names the side, with no `wins`.",
        fix=r"\g<side> \g<rest>",
    ),
    _Phrasing(
        rf"^(?P<slip>(?:otherwise|else):? (?!(?:{_TIER}|wins?)\b)(?P<side>\w+)"
        rf"(?: wins?)?(?P<tier> {_TIER})?)$",
        "The result comes before `otherwise`.",
        fix=r"\g<side>\g<tier> otherwise",
    ),
    _Phrasing(
        r"^\w+ ?(?P<slip>and|,) \w+ (?:if|otherwise|wins?|total|major|minor)\b",
        "A line names one winner.",
        "For sides that win together, add a line like `team allies: us, uk`, and name the team.",
    ),
    _Phrasing(
        r"^(?P<slip>(?:the )?(?:(?:side|player) with|highest|lowest|least) \w+)",
        "A side that leads is found with `most` or `fewest`.",
        "Write, say, `most vp wins`, or `most vp wins, then fewest lost`.",
    ),
)

_ANYWHERE = (
    _Phrasing(
        r"^(?P<sort>wall|door|window) (?P<slip>(?:\w+ ){0,4})\(",
        "A wall, a door or a window is on the `north`, `east`, `south` or `west` side of a space.",
        r"Write, say, `\g<sort> north of (2, 3)`. North is the top of the unturned tile.",
    ),
    _Phrasing(
        rf"{_CLOCK}(?:\w+ phase, )?(?P<slip>turns? {_TURN}(?:(?: to | ?(?:-|\.\.) ?)"
        rf"(?P<last>{_TURN})|(?:(?:,? (?:and|or) |, ?){_TURN})*))(?=:|, part|$)",
        "Turns are listed with `or`.",
        "For a long run of turns, leave the numbers out, and put `only if turn >= 3` below.",
        _turn_list,
        ("when", "Play then stops at the first of them. To go on to a later one, name only that."),
    ),
    _Phrasing(
        rf"^(?P<slip>(?:on|in|at|during) turn) (?P<turn>{_TURN}):",
        "Something timed happens at the start or the end of a turn.",
        r"Write `at start of turn \g<turn>:` or `at end of turn \g<turn>:`.",
    ),
    _Phrasing(
        r"^(?P<slip>(?:each|every|both) (?:player|side)s? draws?) [0-9]+ cards?$",
        "`draw` already means every side.",
        fix="draw",
    ),
    _Phrasing(
        r"^(?:add|subtract) (?P<slip>\+ ?(?P<amount>[0-9]+))\b",
        "A number is written with no `+`.",
        fix=r"\g<amount>",
    ),
    _Phrasing(
        rf"{_CLOCK}(?P<slip>(?:every|each) turn):",
        "With no number, `turn` already means every turn.",
        fix="turn",
    ),
    _Phrasing(
        rf"{_CLOCK}(?P<slip>(?:the )?(?:last turn|final turn|game)|turn last_turn)\b",
        "A turn is named here by its number.",
        "Write the number, or write `turn:` and put `only if turn == last_turn` below.",
    ),
    _Phrasing(
        r"\b(?P<slip>until (?:the )?end of (?:the |this )?"
        r"(?P<span>(?:next )?turn|(?!(?:the|this|next) )\w+ phase))$",
        "A lifetime is written with no `the` or `this`.",
        fix=r"until end of \g<span>",
    ),
    _Phrasing(
        r"\b(?P<slip>until end of turn ?\+? ?[0-9]+|for [0-9]+ turns?)$",
        "A change cannot be given a number of turns to last.",
        "Write `until end of turn` or `until end of next turn`. For longer, count in a `state`.",
    ),
    _Phrasing(
        r"^(?:sides|given (?:sides|rolls)) [\w, ]*?(?P<slip>(?P<before>\w+),? and (?P<after>\w+))",
        "The items of a list are separated by commas.",
        fix=r"\g<before>, \g<after>",
        doubt=(
            r"(?:given )?sides (?!\w+ and \w+$|(?:\w+, )+and \w+$)",
            "If they are allies, add a line like `team allies: us, uk` too.",
        ),
    ),
    _Phrasing(
        r'^(?:unit|tile|given|create|place|made up)\b[^#]*?[\w")] (?P<slip>with) "',
        "A comma comes before `with`.",
        'Write, say, `unit "Fire Team" x2, with "Wader"`.',
    ),
    _Phrasing(
        r"\bcosts (?P<slip>(?P<price>-?[0-9]+) ?(?:points?|pts))\b",
        "A price is just a number.",
        fix=r"\g<price>",
    ),
    _Phrasing(
        r'^(?P<slip>[0-9]+ ?x?|x[0-9]+) (?:unit |option |tile )?"',
        "The count comes after the name.",
        'Write, say, `unit "Fire Team" x2`.',
    ),
    _Phrasing(
        r"^when \w+ does (?P<slip>(?P<action>\w+))$",
        "An action has parentheses, even with nothing in them.",
        fix=r"\g<action>()",
    ),
    _Phrasing(
        r"\b(?P<slip>is (?P<negated>not )?in) \w",
        "`in` needs no `is`.",
        fix=r"\g<negated>in",
    ),
    _Phrasing(
        r'\b(?P<thing>\w+) (?P<slip>does not have|has not|has no|lacks) "',
        "`not` goes before the whole test.",
        r'Write `not \g<thing> has "…"`.',
    ),
    _Phrasing(
        rf"{_AMOUNT_IF}(?=(?:(?!\b(?:if|else)\b).)* else (?P<other>-?\w+)(?:\)| \"|$))",
        _TEST_FIRST,
        r"Write `(if … then \g<amount> else \g<other>)`.",
    ),
    _Phrasing(
        rf"{_AMOUNT_IF}(?=.*\belse\b)",
        _TEST_FIRST,
        r"Write `(if … then \g<amount> else …)`.",
    ),
    _Phrasing(
        _AMOUNT_IF,
        _TEST_FIRST,
        r"Write `(if … then \g<amount> else 0)`.",
    ),
    _Phrasing(
        r"^(?P<step>add|subtract) (?P<amount>[0-9]+) (?P<slip>for each|for every|per)\b",
        "So much for each is written as a product.",
        r"Write, say, `\g<step> \g<amount> * count(u in units where …)`.",
    ),
    _Phrasing(
        r"^fact (?P<name>\w+) ?(?P<slip>=)",
        "A fact needs its range, even when it is worked out.",
        r"Write, say, `fact \g<name>: 0..20 = …` or `fact \g<name>: yes/no = …`.",
    ),
    _Phrasing(
        r"^(?:fact|state) (?P<name>\w+): (?P<slip>(?:one of |\[)?(?!yes|no\b|true)"
        r"(?P<one>[a-z]\w*) ?(?:/|,| or) ?(?!at\b|none\b|secret\b)(?P<other>[a-z]\w*))",
        "The names that it can be are declared first, as `terms`.",
        r"Put `terms \g<name>_state: \g<one>, \g<other>, …` at the left margin, above the "
        r"scenario. Here, write `\g<name>: \g<name>_state`.",
    ),
    _Phrasing(
        r"^(?P<sort>fact|state|input) (?P<name>\w+) "
        r"(?P<slip>(?:for each|for every|per|of each) side)",
        "What each side has its own of takes a side in parentheses.",
        r"Write `\g<sort> \g<name>(s: side): …`.",
    ),
    _Phrasing(
        r"^fact (?P<name>[\w(): ]+): (?P<slip>(?P<least>-?[0-9]+) ?(?:\.\.|\+|or more))"
        r'(?= ?[="]|$)',
        "A range has two ends.",
        r'With no upper limit, write `fact \g<name>: number "…", at least \g<least>`.',
    ),
    _Phrasing(
        r"^decided by (?P<slip>(?:the )?(?:most|fewest|best|highest|majority|total|points|wins)\b)",
        "`decided by` names the one scenario whose winner takes the campaign.",
        "To count wins or points, keep `state points(s: side): number = 0`, add to it under the "
        "`play` lines, and write a `victory:` table with `most points wins`.",
    ),
    _Phrasing(
        r'^play "_*" (?P<slip>(?P<count>[0-9]+) times)',
        "The number of games is written like `x3`.",
        fix=r"x\g<count>",
    ),
    _Phrasing(
        r"^state (?P<slip>(?P<name>\w+) ?=) ?(?:yes|no)\b",
        "A state needs its type.",
        fix=r"\g<name>: yes/no =",
        doubt=_MORE_THAN_A_VALUE,
    ),
    _Phrasing(
        r"^state (?P<slip>(?P<name>\w+) ?=) ?-?[0-9]+(?![\w.])",
        "A state needs its type.",
        fix=r"\g<name>: number =",
        doubt=_MORE_THAN_A_VALUE,
    ),
    _Phrasing(
        r'^choose (?P<slip>one(?: of)?:|\w+ (?:in|from) \[?")',
        "A choice between effects is a choice of a text, and then an `if`.",
        'Write `choose pick: text in ["Dig", "Run"] by self.side`, and then `if pick == "Dig":`.',
    ),
    _Phrasing(
        r"^(?P<slip>(?:only )?once (?:per|a|each) (?P<span>game|turn|phase))$",
        "A limit on uses is written with `once per`.",
        fix=r"once per \g<span>",
    ),
    _Phrasing(
        r"^(?:(?:action|after|before|instead|at) .*)?(?P<slip>once per (?P<span>game|turn|phase))",
        "`once per` has a line of its own, under the one that opens a trigger or an action.",
        r"Move `once per \g<span>` there, indented like the steps.",
    ),
    _Phrasing(
        r"^(?P<slip>when|whenever) .*:$",
        "A rule that waits for something starts with `after`, `before` or `instead of`.",
        "Write, say, `after hit(self):`. `when` is for examples.",
    ),
    _Phrasing(
        r"^(?P<slip>(?:allies|allied|alliance|team) \w+)(?:,| and) \w",
        "Allies are a team, which has a name.",
        "Write, say, `team allies: us, uk`.",
    ),
    _Phrasing(
        r"^zone .*\b(?P<slip>rows?|columns?) [0-9]",
        "Rows and columns are given as a rectangle, by two of its corners.",
        "Write, say, `(1, 6) to (14, 7)` for rows 6 and 7. The column comes first.",
    ),
    _Phrasing(
        r'^place (?:\w+: )?\w+ "_*" (?P<slip>in) \w+$',
        "A piece starts at one position, and not in a zone.",
        "Write, say, `at (3, 4)`. If a player picks the spot, `tell` them so under `setup:`.",
    ),
)


def _blanked(mistake: Mistake) -> tuple[str, list[int], list[int]]:
    """The line with one space for each gap, and where each lexeme starts and ends in it."""
    line, starts, ends = "", [], []
    for before, each in pairwise([mistake.lexemes[0], *mistake.lexemes]):
        is_quoted = each.text[0] in OPENING_QUOTES and len(each.text) > 1
        line += " " * (each.start > before.end)
        starts.append(len(line))
        line += '"' + "_" * (len(each.text) - 2) + '"' if is_quoted else each.text
        ends.append(len(line))
    return line, starts, ends


def rulebook_wording(mistake: Mistake) -> Advice | None:
    start, end = mistake.lexemes[0].start, mistake.lexemes[-1].end
    if end - start > _LONGEST_LINE:
        return None
    line, starts, ends = _blanked(mistake)
    for phrasing in (*_IN_VICTORY * mistake.is_in_victory, *_ANYWHERE):
        for found in re.finditer(phrasing.pattern.replace(" ?", r"\s*"), line, re.IGNORECASE):
            first, after = (bisect_left(starts, each) for each in found.span("slip"))
            # A fix replaces whole lexemes, so it must not be made from half of `2.5`.
            if phrasing.fix and not (found.start("slip") in starts and found.end("slip") in ends):
                continue
            if first <= mistake.index <= after and (
                advice := _advice(mistake, phrasing, found, first, after)
            ):
                return phrasing.message, advice
    return None


def _advice(
    mistake: Mistake, phrasing: _Phrasing, found: re.Match[str], first: int, after: int
) -> str:
    fix = phrasing.fix(found) if callable(phrasing.fix) else found.expand(phrasing.fix or "")
    if fix.lower() == found["slip"].lower():
        return ""
    mistake.index = first
    if not fix:
        return found.expand(phrasing.advice)
    pattern, doubt = phrasing.doubt or ("", "")
    is_doubtful = bool(pattern and re.match(pattern, found.string, re.IGNORECASE))
    mistake.offer_fix(0, after - 1 - first, fix, certain=not is_doubtful)
    return f"Write `{fix}`. {doubt}" if is_doubtful else f"Write `{fix}`."
