"""`once per turn` in a trigger or an action: a state, a guard on it, and a step that sets it."""

from collections import Counter
from dataclasses import replace
from itertools import takewhile
from typing import Any

from hon_dsl.diagnostics import codes

from .. import ast
from .rewriting import Expansion, N, has_word, with_children

_PERIODS = {"game": "in this game", "turn": "this turn", "phase": "in this phase"}
_ONLY_LOOK = ("modify", "forbid", "allow")


def expanded(work: Expansion, declaration: N) -> N:
    if not has_word(declaration, "once"):
        return declaration
    seen: Counter[str] = Counter()

    def member(line: ast.Node) -> Any:
        is_a_trigger = isinstance(line, ast.Hook) and line.keyword.text not in _ONLY_LOOK
        if is_a_trigger or isinstance(line, ast.Timed | ast.Action):
            assert isinstance(line, ast.Hook | ast.Timed | ast.Action)
            if onces := ast.only(ast.Once, line.body):
                seen[heading := _heading(line)] += 1
                word = heading if seen[heading] == 1 else f"{heading} {seen[heading]}"
                return _limited(work, line, onces[0], f"used {word}")
        return line

    def stray(node: ast.Node) -> Any:
        if not isinstance(node, ast.Once):
            return with_children(node, stray)
        if isinstance(declaration, ast.Extension):
            message = "An `extend` cannot keep count of what its clauses have done."
            return work.broken(node, message, "Put the clause in a rule of its own.")
        message = "`once per` limits a whole trigger or action, and each has it once."
        return work.broken(node, message, "Put it just under the line that opens one.")

    is_a_definition = isinstance(declaration, ast.Definition)
    return stray(with_children(declaration, member) if is_a_definition else declaration)  # type: ignore[no-any-return]


def _heading(line: ast.Hook | ast.Timed | ast.Action) -> str:
    """Saved games have the state by this name, so other edits must leave it the same."""
    if isinstance(line, ast.Action):
        return line.name.text
    if isinstance(line, ast.Hook):
        return f"{line.keyword.text} {line.subject.text}"
    phase = getattr(line.moment, "phase", None)
    unit = "action" if isinstance(line.moment, ast.ActionEnd) else phase.text if phase else "turn"
    return f"at {line.moment.edge.text} {unit}"


def _limited(
    work: Expansion, line: ast.Hook | ast.Timed | ast.Action, once: ast.Once, word: str
) -> list[ast.Node]:
    span, period = once.span, once.period.text
    steps = [each for each in line.body if each is not once]  # type: ignore[comparison-overlap]
    if period not in _PERIODS:
        advice = "Write `once per game`, `once per turn` or `once per phase`."
        mistake = work.broken(once, f"Nothing counts uses by the {period}.", advice, codes.SYNTAX)
        return [replace(line, body=(mistake, *steps))]

    def used() -> ast.Word:
        return ast.Word(span, word)

    phrases = (
        ast.String(span, f"this has {it}been used {_PERIODS[period]}") for it in ("", "not yet ")
    )
    reads = ast.Note(span, ast.Keyword(span, "reads"), tuple(phrases))
    state = ast.State(
        span, used(), (), ast.YesNoType(span), ast.Boolean(span, False), None, None, None, (reads,)
    )
    guard = ast.Guard(
        span, ast.Not(span, used()), ast.String(span, f"it can be used once per {period}")
    )
    until = None if period == "game" else ast.Lifetime(span, None, ast.Word(span, period), None)
    # A clause that lapses has not been used. The events that open an action have to stay first.
    head = len(list(takewhile(lambda it: isinstance(it, ast.Preliminary | ast.Annotation), steps)))
    if isinstance(line, ast.Action):
        head += len(list(takewhile(lambda it: isinstance(it, ast.Raise | ast.Note), steps[head:])))
    steps.insert(head, ast.Use(span, used(), ast.Boolean(span, True), until))
    return [state, replace(line, body=(guard, *steps))]
