"""Spells out shorthand in plain lines, between parsing and the model.

So the prover, the handlers and the sheets all work on one form, and cannot disagree about what the
shorthand means. Every new node has the span of what it stands for.
"""

from dataclasses import replace

from hon_dsl.diagnostics import Diagnostic

from .. import ast
from ..depth import stack_room
from . import bearers, campaigns, once, per_side, repetition, scores, verdicts, victory
from .rewriting import Expansion, TooLargeError


@stack_room()
def expanded(file: ast.File) -> tuple[ast.File, list[Diagnostic]]:
    work = Expansion()
    declarations = tuple(_declaration(work, each) for each in file.declarations)
    if declarations == file.declarations:
        return file, work.mistakes
    return replace(file, declarations=declarations, unread=file.unread | work.unread), work.mistakes


def _declaration(work: Expansion, written: ast.Declaration) -> ast.Declaration:
    try:
        node = repetition.expanded(work, once.expanded(work, written))
        if isinstance(node, ast.Definition):
            node = bearers.expanded(campaigns.expanded(work, node))
            node = per_side.expanded(work, victory.expanded(work, node))
            node = scores.expanded(verdicts.expanded(work, node))
        node = per_side.without_strays(work, node)
    except TooLargeError:
        return work.too_large(written)
    if node is written or not isinstance(written, ast.Definition):
        return node
    return ast.Expanded(**vars(node), origin=[written])
