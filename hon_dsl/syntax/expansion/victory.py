"""Victory lines for each side, `most … wins`, and the results of a team's sides."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from hon_dsl.diagnostics import codes, did_you_mean

from .. import ast
from .rewriting import Expansion, binary, joined, with_children
from .sides import Sides, for_one


def expanded(work: Expansion, definition: ast.Definition) -> ast.Definition:
    tables, sides = ast.only(ast.Victory, definition.body), Sides(definition)

    def line(each: ast.Node) -> Any:
        if isinstance(each, ast.Ranking):
            return list(_ranked(work, sides, each))
        if isinstance(each, ast.ForSides):
            return [line(it) for it in _for_sides(work, sides, each)]
        if (
            isinstance(each, ast.VictoryLine)
            and (team := sides.team_of(each.winner.text)) != each.winner.text
        ):
            return replace(each, winner=replace(each.winner, text=team))
        return each

    return with_children(definition, lambda it: with_children(it, line) if it in tables else it)


def _for_sides(work: Expansion, sides: Sides, loop: ast.ForSides) -> Iterator[ast.Node]:
    if (among := sides.among(loop.among)) is None:
        message = "Victory lines are repeated only for sides."
        advice = f"Write `for each {loop.name.text} in sides:`, and list them on a `sides` line."
        yield work.broken(loop.among, message, advice)
        return
    yield from (for_one(work, line, loop.name.text, side) for side in among for line in loop.body)


def _ranked(work: Expansion, sides: Sides, line: ast.Ranking) -> Iterator[ast.Node]:
    measures = [line.measure, *line.tie_breaks]
    for each in measures:
        if each.name.text not in sides.each_has:
            word = each.name.text
            if word in sides.unread:
                yield ast.Broken(line.span)
                return
            message = (
                f"`{each.extreme.text}` compares the sides, which do not each have a `{word}`."
            )
            advice = did_you_mean(word, sides.each_has, "`")
            advice = advice or f"Declare one, as in `fact {word}(s: side): 0..9`."
            yield work.broken(each, message, advice, codes.UNKNOWN_NAME)
            return
    if line.margin and line.tie_breaks:
        message = "A side that leads by a margin has no tie to break."
        yield work.broken(line.tie_breaks[0], message, "Put the tie-break on a line with no `by`.")
        return
    teams = list(dict.fromkeys(map(sides.team_of, sides.all)))
    labels = [(_wanted(sides, each), sides.label(each.name.text)) for each in measures]
    for team in teams:
        rivals = [each for each in teams if each != team]
        margins = [line.margin and work.copied(line.margin) for _ in rivals]
        condition = line.condition and work.copied(line.condition)
        tests = [
            _beats(work, sides, line, measures, team, *each)
            for each in zip(rivals, margins, strict=True)
        ]
        margin, proviso = (it and work.copied(it) for it in (line.margin, line.condition))
        named = (for_one(work, each, "side", team) for each in line.body)
        yield ast.Ranked(
            line.span,
            ast.Word(line.measure.span, team),
            line.tier and work.copied(line.tier),
            joined(line.span._replace(end=_end(line)), "and", [*filter(None, [condition]), *tests]),
            tuple(named),
            ast.Contest(labels, margin, proviso, rivals),
        )


def _wanted(sides: Sides, measure: ast.Measure) -> str:
    extreme = measure.extreme.text
    return str(extreme == "most").lower() if sides.is_yes_or_no(measure.name.text) else extreme


def _end(line: ast.Ranking) -> int:
    return max(each.span.end for each in line.children() if each not in line.body)


def _beats(
    work: Expansion,
    sides: Sides,
    line: ast.Ranking,
    measures: list[ast.Measure],
    team: str,
    rival: str,
    margin: ast.Expr | None,
) -> ast.Expr:
    """It is ahead on the first measure, or level on that and ahead on the rest."""
    first, *rest = measures
    span = line.span._replace(end=_end(line))
    work.spend(20)

    def of(who: str) -> ast.Expr:
        at = first.name.span

        def read(side: str) -> ast.Call:
            return ast.Call(at, work.copied(first.name), (ast.Word(at, side),))

        if not sides.is_yes_or_no(first.name.text):
            return read(who)
        holds = joined(at, "or", map(read, sides.teams.get(who, [who])))
        return ast.IfElse(at, holds, ast.Number(at, 1), ast.Number(at, 0))

    higher, lower = (team, rival) if first.extreme.text == "most" else (rival, team)
    if margin:
        return binary(span, of(higher), ">=", binary(span, of(lower), "+", margin))
    ahead = binary(span, of(higher), ">", of(lower))
    if not rest:
        return ahead
    level = binary(span, of(team), "==", of(rival))
    return binary(
        span,
        ahead,
        "or",
        binary(span, level, "and", _beats(work, sides, line, rest, team, rival, None)),
    )
