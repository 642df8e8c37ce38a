from collections.abc import Iterator
from typing import get_args

from hon_dsl.checks.error_free import is_error_free
from hon_dsl.checks.queries import find_all, holders_of_steps
from hon_dsl.diagnostics import Code, Diagnostic, Note
from hon_dsl.model import Model
from hon_dsl.model.symbols import Pack
from hon_dsl.syntax import ast

CODE = Code(
    "repeated-line",
    "warning",
    "A line is a word-for-word copy of an earlier line in the same block.",
    """
    A second copy of a guard, an ending or a victory line adds nothing, and a second copy of a
    `modify` or an `if` does its work twice. It was probably pasted and not changed. A plain step
    may be repeated, and so may anything that rolls a die or asks a player.
    """,
    bad="""
    rule "Mud":
      modify movement(u):
        only if u is vehicle
        only if u is vehicle
        subtract 1
    """,
    good="""
    rule "Mud":
      modify movement(u):
        only if u is vehicle
        subtract 1
    """,
)

_Unordered = ast.VictoryLine | ast.Ends | ast.Assume | ast.Require
"""The lines that mean the same wherever they stand in their block."""
_Nesting = ast.Clause | ast.Victory | ast.ForEach | ast.Repeat


def check(model: Model, pack: Pack) -> Iterator[Diagnostic]:
    for root in holders_of_steps(pack):
        for holder in (root, *find_all(root, *get_args(_Nesting))):
            yield from _in_block(model, holder.body)


def _in_block(model: Model, block: ast.Lines) -> Iterator[Diagnostic]:
    firsts: dict[str, ast.Node] = {}
    previous = ""
    for line in block:
        text = line.span.text.strip()
        is_modify = isinstance(line, ast.Hook) and line.keyword.text == "modify"
        # Between two steps that are not neighbours, something may have changed the answer.
        is_echo = isinstance(line, ast.Guard | ast.Conditional) and text == previous
        first, previous = firsts.setdefault(text, line), text
        # The lines that one line of shorthand stands for all have its place.
        if first.span == line.span or not (is_echo or is_modify or isinstance(line, _Unordered)):
            continue
        if is_error_free(model, line) and not (model.asks(line) or find_all(line, ast.Choose)):
            yield Diagnostic(
                CODE,
                line.span.first_line,
                "This is a word-for-word copy of an earlier line.",
                "Remove one, or change it to what was meant.",
                (Note(first.span.first_line, "The first is here."),),
            )
