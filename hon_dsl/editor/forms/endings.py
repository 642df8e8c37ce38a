"""Edits to a scenario's facts, assumptions, endings and victory lines."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from hon_dsl.diagnostics.wording import as_written
from hon_dsl.editor.rename import RefusedError
from hon_dsl.model.scenarios.endings import is_named, names_of
from hon_dsl.model.symbols import Symbol, notes
from hon_dsl.model.types import NUMBER, YES_NO
from hon_dsl.syntax import ast

from . import lines
from .conditions import Condition, Test, cases_left, condition_of, denial_of, unless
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


def testable(draft: Draft) -> dict[str, Symbol]:
    """The facts, and the states that could be, by the way in which a condition writes them."""
    members = (it for it in draft.cursor.members() if isinstance(it.node, ast.Fact | ast.State))
    return {
        as_written(it.word): it
        for it in members
        if it.type in (NUMBER, YES_NO) or is_named(it.type)
    }


def _test_of(draft: Draft, word: str) -> Test:
    """The likeliest test of a fact: that it is true, at its highest, or the first of its names."""
    fact, part = testable(draft).get(word), draft.cursor.part
    if not (fact and part):
        return Test(word, "<=", 1)
    if names := names_of(part.definition, fact.type):
        return Test(word, "==", names[0])
    if isinstance(bounds := getattr(fact.node, "range", None), ast.Bounds):
        return Test(word, ">=", bounds.high.value)
    return Test(word, "yes") if fact.type is YES_NO else Test(word, ">=", 1)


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
    tables = draft.own(ast.Victory)
    rows = (it for table in tables for it in table.body)
    above = [it for it in rows if not isinstance(it, ast.VictoryLine) or it.condition]
    if not tables:
        draft.add(ast.Victory, f"victory:\n  {text}")
    elif above and not first:
        draft.apply(lines.inserted_after(above[-1], text))
    else:
        draft.apply(lines.inserted_in(tables[0], text, first=True))


def set_result(draft: Draft, line: ast.VictoryLine, winner: str, tier: str | None) -> None:
    end, result = (line.tier or line.winner).span.end, f"{winner} {tier}" if tier else winner
    draft.apply(lines.between(line, line.span.start, end, result))


def table_lines(draft: Draft) -> list[ast.VictoryLine | ast.Ranking]:
    """With those that are said once for every side."""
    found = (it for table in draft.own(ast.Victory) for it in table.walk())
    return [each for each in found if isinstance(each, ast.VictoryLine | ast.Ranking)]


def give_way(draft: Draft, line: ast.VictoryLine | ast.Ranking, to: str) -> None:
    """Narrows a victory line, so that the one at that address wins where both hold."""
    other = draft.again(to, ast.VictoryLine)
    if isinstance(line, ast.Ranking) and other.condition:
        if line.condition:
            draft.apply(unless(line.condition, other.condition))
        else:
            end = lines.head_end(line)
            draft.apply(lines.between(line, end, end, f" if {denial_of(other.condition)}"))
    if isinstance(line, ast.Ranking) or not (line.condition and other.condition):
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
