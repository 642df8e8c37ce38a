from collections.abc import Iterator
from typing import Any

from hon_dsl.checks.reading import inside, is_sound, written_parts
from hon_dsl.diagnostics import Code, Diagnostic, Note
from hon_dsl.model import Model
from hon_dsl.model.placement import first_line
from hon_dsl.model.symbols import Pack
from hon_dsl.syntax import ast

CODE = Code(
    "repeated-line",
    "warning",
    "A block says the same thing twice.",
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

_ANYWHERE_IN_A_BLOCK = (ast.VictoryLine, ast.Ends, ast.Assume, ast.Require)
_HOLDERS = (ast.Hook, ast.Timed, ast.Action, ast.Setup, ast.Victory, ast.ForEach, ast.Repeat)


def check(model: Model, pack: Pack) -> Iterator[Diagnostic]:
    roots: list[ast.Definition | ast.Extension | ast.Event] = [
        part.node for part in written_parts(pack)
    ]
    roots += (each.node for each in pack.vocabulary if isinstance(each.node, ast.Event))
    for root in roots:
        holders: list[Any] = [root, *(it for sort in _HOLDERS for it in inside(root, sort))]
        for holder in holders:
            yield from _in_block(model, holder.body)


def _in_block(model: Model, block: ast.Block) -> Iterator[Diagnostic]:
    firsts: dict[str, ast.Node] = {}
    previous = ""
    for line in block:
        text = line.span.text.strip()
        is_modify = isinstance(line, ast.Hook) and line.keyword.text == "modify"
        # Between two steps that are not neighbours, something may have changed the answer.
        is_echo = isinstance(line, ast.Guard | ast.Conditional) and text == previous
        first, previous = firsts.setdefault(text, line), text
        if first is line or not (is_echo or is_modify or isinstance(line, _ANYWHERE_IN_A_BLOCK)):
            continue
        if is_sound(model, line) and not _involves_chance(model, line):
            yield Diagnostic(
                CODE,
                first_line(line),
                "This is a word-for-word copy of an earlier line.",
                "Remove one, or change it to what was meant.",
                (Note(first_line(first), "The first is here."),),
            )


def _involves_chance(model: Model, line: ast.Node) -> bool:
    return model.asks(line) or bool(inside(line, ast.Choose))
