"""Which lines may stand in which declaration, and how often."""

from typing import NamedTuple

from hon_dsl.diagnostics import codes, listing
from hon_dsl.runtime.names import with_article
from hon_dsl.syntax import ast

from .moments import check_moment
from .scope import Scope
from .symbols import Part

_ON_PIECES = ("ability", "option")
_ACTIVE = (*_ON_PIECES, "rule", "card", "scenario")
_ALL = (*_ACTIVE, "campaign")
_SCENARIO = ("scenario",)
_DECIDED = ("scenario", "campaign")


class _Home(NamedTuple):
    word: str
    """What messages call the line."""
    kinds: tuple[str, ...]
    """The definitions that may hold it."""
    repeats: bool
    """Whether one definition may have it more than once."""


HOMES: dict[type, _Home] = {
    **dict.fromkeys(
        (ast.Note, ast.Let, ast.Example, ast.Odds, ast.Broken),
        _Home("any line", _ALL, repeats=True),
    ),
    ast.Costs: _Home("costs", ("option",), repeats=False),
    ast.Always: _Home("always", ("rule",), repeats=False),
    ast.BorneBy: _Home("borne by", _ON_PIECES, repeats=False),
    ast.Lasts: _Home("lasts", _ON_PIECES, repeats=False),
    ast.State: _Home("state", _ALL, repeats=True),
    ast.Value: _Home("value", _ACTIVE, repeats=True),
    ast.Uses: _Home("uses", _ACTIVE, repeats=True),
    ast.Overrides: _Home("overrides", _ACTIVE, repeats=True),
    ast.Require: _Home("require", _ACTIVE, repeats=True),
    ast.Hook: _Home("A clause", _ACTIVE, repeats=True),
    ast.Timed: _Home("at", _ACTIVE, repeats=True),
    ast.Action: _Home("action", _ACTIVE, repeats=True),
    ast.Input: _Home("input", _SCENARIO, repeats=True),
    ast.Sides: _Home("sides", _DECIDED, repeats=False),
    ast.Team: _Home("team", _SCENARIO, repeats=True),
    ast.Turns: _Home("turns", _SCENARIO, repeats=False),
    ast.Part: _Home("part", _SCENARIO, repeats=True),
    ast.Initiative: _Home("initiative", _SCENARIO, repeats=False),
    ast.Map: _Home("map", _SCENARIO, repeats=False),
    ast.Army: _Home("army", _SCENARIO, repeats=True),
    ast.SideDeck: _Home("deck", _SCENARIO, repeats=True),
    ast.Setup: _Home("setup", _ACTIVE, repeats=True),
    ast.Fact: _Home("fact", _DECIDED, repeats=True),
    ast.Assume: _Home("assume", _DECIDED, repeats=True),
    ast.Ends: _Home("ends", _SCENARIO, repeats=True),
    ast.Victory: _Home("victory", _DECIDED, repeats=False),
    ast.Report: _Home("report", _DECIDED, repeats=True),
    ast.Play: _Home("play", ("campaign",), repeats=True),
    ast.DecidedBy: _Home("decided by", ("campaign",), repeats=False),
}
"""An entry for each class of `ast.Member`."""
_NOT_IN_EXTENSIONS = (ast.Costs, ast.Always, ast.BorneBy, ast.Lasts, ast.State, ast.Value)

_INSTEAD_OF_EXTENDING = {
    "state": "Use `extend kind` for one on each piece, or a top-level `state` for one a game.",
    "value": "Declare it at the top level.",
}

_INNER = ("clause", "example", "map", "army")
_NOTES = {
    "alias": (*_ALL, *_INNER, "box", "item"),
    "class": ("card", *_INNER, "item"),
    "reads": ("word", "kind", "zone", *_INNER),
    "box": _SCENARIO,
    "bookkeeping": ("clause", "example", "word", "rule", *_ON_PIECES),
}
"""The blocks that may hold each note. The other notes may stand in any block."""
_NOTE_ADVICE = {
    "reads": "Use `text` to describe it.",
    "box": "Put it among the lines of a scenario.",
    "bookkeeping": "Put it in a clause, above the steps that players need not see.",
}


def may_start_line(word: str, kind: str) -> bool:
    """Whether a line that starts with this keyword can stand in that kind of declaration."""
    homes = {start.split()[0]: kinds for start, kinds, _ in HOMES.values()} | _NOTES
    if (word, kind) == ("at", "campaign"):
        return True
    return kind in homes.get(
        word, _ALL if word in ("text", "source", "erratum", "let", "example") else _ACTIVE
    )


def well_placed(scope: Scope, part: Part) -> list[ast.Member]:
    """The lines that belong in this block, after a report on each of the others."""
    kind = part.definition.kind
    check_notes(scope, part.body, "extension" if part.is_extension else kind)
    kept: list[ast.Member] = []
    firsts: dict[type, ast.Node] = {}
    for line in part.body:
        word, homes, repeats = HOMES[ast.plain_sort(line)]
        shown = word if word[:1].isupper() else f"`{word}`"
        if kind not in homes:
            advice = f"It belongs in {listing(map(with_article, homes), 'or')}."
            if isinstance(line, ast.Input):
                advice = "Declare it at the top level of the file."
            elif isinstance(line, ast.Team) and kind == "campaign":
                advice = f"A team is one side of a campaign: list `{line.name.text}` in `sides`."
            message = f"{shown} cannot stand in {with_article(kind)}."
            scope.report(codes.MISPLACED, line.span.first_line, message, advice)
        elif part.is_extension and isinstance(line, _NOT_IN_EXTENSIONS):
            advice = _INSTEAD_OF_EXTENDING.get(word, "Remove it.")
            scope.report(codes.MISPLACED, line, f"An `extend` cannot add {shown}.", advice)
        elif not repeats and firsts.setdefault(type(line), line) is not line:
            scope.names.report_duplicate(
                shown, line.span.first_line, firsts[type(line)].span.first_line
            )
        else:
            kept.append(line)
            continue
        scope.names.excuse(scope.pack, line)
    return kept


def check_notes(scope: Scope, body: ast.Lines, home: str) -> None:
    for note in ast.only(ast.Note, body):
        keyword = note.keyword.text
        if home not in _NOTES.get(keyword, (home,)):
            advice = _NOTE_ADVICE.get(keyword, "Remove it.")
            scope.report(codes.MISPLACED, note.keyword, f"`{keyword}` has no meaning here.", advice)
        elif note.moment and (keyword != "text" or home not in (*_ACTIVE, "extension", "clause")):
            message = "Only the `text` of a clause, a rule or a scenario has a place on the sheet."
            scope.report(codes.MISPLACED, note.moment, message, "End the line after its quotes.")
        elif note.moment:
            check_moment(scope, note.moment)
