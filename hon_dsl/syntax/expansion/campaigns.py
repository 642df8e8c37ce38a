"""`play "Hill" x3`, and the steps that follow each game."""

from dataclasses import replace
from typing import Any

from hon_dsl.diagnostics import codes
from hon_dsl.runtime.names import loosely

from .. import ast
from .rewriting import Expansion, plain_word, with_children

_MOST_PLAYS = 50
_OF_THE_GAME = ("winner", "tier")
_TIERS = ("minor", "plain", "major", "total")


def expanded(work: Expansion, definition: ast.Definition) -> ast.Definition:
    if definition.keyword.text != "campaign":
        return definition
    plays = ast.only(ast.Play, definition.body)
    shared = [
        step for it in ast.only(ast.AfterGame, definition.body) for step in _steps(work, it, plays)
    ]

    def member(line: ast.Node) -> Any:
        if isinstance(line, ast.AfterGame):
            return []
        if not isinstance(line, ast.Play):
            return _with_tiers(line)
        count = line.copies.value if line.copies else 1
        if not 1 <= count <= _MOST_PLAYS:
            message = f"A scenario is played from 1 to {_MOST_PLAYS} times in a row."
            return work.broken(line, message, "Correct the `x` count.", codes.OUT_OF_RANGE)
        steps = (*line.body, *map(work.copied, shared))
        about = tuple(_about(line.scenario, each) for each in steps)
        first = _with_tiers(
            line
            if about == line.body and not line.copies
            else replace(line, copies=None, body=about)
        )
        return [first, *(work.copied(first) for _ in range(count - 1))]

    return with_children(definition, member)


def _steps(work: Expansion, clause: ast.AfterGame, plays: list[ast.Play]) -> ast.Block:
    if clause.edge.text != "end of":
        work.report(
            clause,
            "A campaign has steps only at the end of a game.",
            "Give the next game what it needs with `with`, on its `play` line.",
        )
        return ()
    played = {loosely(each.scenario.text) for each in plays}
    for word in ast.only(ast.Word, clause.walk()):
        if word.qualifier is not None and loosely(word.qualifier) in played and len(played) > 1:
            message = f'These steps follow every game, and not only those of "{word.qualifier}".'
            work.report(word, message, "Move the step under that `play` line, after a colon.")
            return ()
    return clause.body


def _about(scenario: ast.String, node: Any) -> Any:
    """`winner` and `tier` are those of the game that has just ended."""
    if plain_word(node) in _OF_THE_GAME:
        return ast.Word(node.span, node.text, scenario.text, scenario.qualifier)
    return with_children(node, lambda child: _about(scenario, child))


def _with_tiers(node: Any) -> Any:
    """A tier is text, which is compared with a bare word."""

    def is_a_tier(each: object) -> bool:
        return isinstance(each, ast.Word) and each.qualifier is not None and each.text == "tier"

    def spelt(each: Any) -> Any:
        if plain_word(each) in _TIERS:
            return ast.String(each.span, each.text)
        return with_children(each, spelt) if isinstance(each, ast.ListLiteral) else each

    if isinstance(node, ast.Binary | ast.Membership | ast.Assignment) and any(
        map(is_a_tier, node.children())
    ):
        return with_children(node, spelt)
    return with_children(node, _with_tiers)
