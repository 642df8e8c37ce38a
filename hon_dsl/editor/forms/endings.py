"""Edits to a scenario's facts, assumptions, endings and victory lines."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from hon_dsl.editor.rename import RefusedError
from hon_dsl.model.symbols import notes
from hon_dsl.syntax import ast

from . import lines
from .conditions import Condition, Test, cases_left, condition_of, unless
from .draft import Draft
from .spelling import string, word_for

Conditional = ast.VictoryLine | ast.Ends | ast.Assume

_WORDS_OF_A_FACT = 3


def fact_word(label: str, taken: set[str]) -> str:
    return word_for(label, taken, "count", most_words=_WORDS_OF_A_FACT)


def add_fact(draft: Draft, _line: ast.Node, label: str, bounds: Sequence[int] | None) -> None:
    answers = "{}..{}".format(*bounds) if bounds else "yes/no"
    draft.add(ast.Fact, f"fact {fact_word(label, draft.taken_words())}: {answers} {string(label)}")


def set_label(draft: Draft, line: ast.Fact, label: str) -> None:
    if line.label:
        draft.replace(line.label, string(label))
    else:
        end = lines.head_end(line)
        draft.apply(lines.between(line, end, end, f" {string(label)}"))


def tested(line: Conditional) -> ast.Expr | None:
    """What a form shows as a line's condition. For an assumption, that is what cannot happen."""
    if isinstance(line, ast.Assume):
        return line.condition.operand if isinstance(line.condition, ast.Not) else None
    return line.condition


def _condition(draft: Draft, line: Conditional) -> tuple[ast.Expr, Condition]:
    """One that is about to be changed."""
    _recall_wording(draft, line)
    expr = tested(line)
    if expr and (condition := condition_of(expr)):
        return expr, condition
    raise RefusedError("This condition can be changed only in the text.")


def _test_of(draft: Draft, fact: str) -> Test:
    """The likeliest test of a fact: that it is true, or that it is at its highest."""
    ranges = {each.name.text: each.range for each in draft.own(ast.Fact)}
    match ranges.get(fact):
        case ast.Bounds(high=high):
            return Test(fact, ">=", high.value)
        case ast.YesNoType():
            return Test(fact, "yes")
    return Test(fact, "<=", 1)


def set_test(
    draft: Draft, line: Conditional, index: int, fact: str | None = None, **changes: Any
) -> None:
    node, test = [*_condition(draft, line)[1].tests.items()][index]
    draft.replace(node, str(_test_of(draft, fact) if fact else test._replace(**changes)))


def add_test(draft: Draft, line: Conditional, fact: str) -> None:
    expr, condition = _condition(draft, line)
    more = f" {condition.join} {_test_of(draft, fact)}"
    if isinstance(line, ast.Assume) and line.condition.span.end == expr.span.end:
        draft.replace(expr, f"({expr.span.text}{more})")
    else:
        draft.apply(lines.after(expr, more))


def remove_test(draft: Draft, line: Conditional, index: int) -> None:
    expr, condition = _condition(draft, line)
    kept = [each.span.text for number, each in enumerate(condition.tests) if number != index]
    draft.replace(expr, f" {condition.join} ".join(kept))


def set_join(draft: Draft, line: Conditional, join: str) -> None:
    expr, condition = _condition(draft, line)
    gaps = [range(one.span.end, other.span.start) for one, other in pairwise(condition.tests)]
    words = (each.operator for each in ast.only(ast.Binary, expr.walk()))
    joins = (word for word in words if any(word.span.start in gap for gap in gaps))
    draft.apply(edit for word in joins for edit in lines.replaced(word.span, join))


def add_assumption(draft: Draft, _line: ast.Node, fact: str) -> None:
    draft.add(ast.Assume, f"assume not ({_test_of(draft, fact)})")


def add_ending(draft: Draft, _line: ast.Node, fact: str) -> None:
    draft.add(ast.Ends, f"ends early if {_test_of(draft, fact)}")


def set_ending(draft: Draft, line: ast.Ends, keyword: str) -> None:
    draft.replace(line.keyword, keyword)


def add_result(draft: Draft, _line: ast.Node, winner: str, fact: str | None) -> None:
    """With no fact, this adds the `otherwise` line."""
    add_victory_line(
        draft, f"{winner} if {_test_of(draft, fact)}" if fact else f"{winner} otherwise"
    )


def victory_lines(draft: Draft) -> list[ast.VictoryLine]:
    return [it for table in draft.own(ast.Victory) for it in ast.only(ast.VictoryLine, table.body)]


def add_victory_line(draft: Draft, text: str, *, first: bool = False) -> None:
    """It goes above any `otherwise` line, which reads best at the end."""
    tables, above = draft.own(ast.Victory), [it for it in victory_lines(draft) if it.condition]
    if not tables:
        draft.add(ast.Victory, f"victory:\n  {text}")
    elif above and not first:
        draft.apply(lines.inserted_after(above[-1], text))
    else:
        draft.apply(lines.inserted_in(tables[0], text, first=True))


def set_result(draft: Draft, line: ast.VictoryLine, winner: str, tier: str | None) -> None:
    end, result = (line.tier or line.winner).span.end, f"{winner} {tier}" if tier else winner
    draft.apply(lines.between(line, line.span.start, end, result))


def give_way(draft: Draft, line: ast.VictoryLine, to: str) -> None:
    """Narrows a victory line, so that the one at that address wins where both hold."""
    other = draft.again(to, ast.VictoryLine)
    if not (line.condition and other.condition):
        return
    _recall_wording(draft, line)
    cases = cases_left(line.condition, other.condition)
    if not cases or notes(line.body, "text"):
        draft.apply(unless(line.condition, other.condition))
        return
    # A line for each case needs no brackets, so the forms can still show them all.
    result = line.span.source.text[line.span.start : (line.tier or line.winner).span.end]
    first, *more = cases
    edits = lines.replaced(line.condition.span, first)
    if more:
        edits = [*edits, *lines.inserted_after(line, "\n".join(f"{result} if {it}" for it in more))]
    draft.apply(edits)


def _recall_wording(draft: Draft, line: Conditional) -> None:
    remark = "The sheet says this line in its author's words. See that they are still true."
    if notes(line.body, "text") and remark not in draft.remarks:
        draft.remarks.append(remark)


EDITS = (
    add_fact, set_label, set_test, add_test, remove_test, set_join, add_assumption, add_ending,
    set_ending, add_result, set_result, give_way,
)  # fmt: skip
