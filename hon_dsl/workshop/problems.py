"""A diagnostic as the page shows it: as `hon check` gives it, with its lines and its cures."""

from collections.abc import Iterator
from itertools import permutations

from hon_dsl import english
from hon_dsl.checks.lints import victory_conflict, victory_gap
from hon_dsl.diagnostics import Diagnostic, Span
from hon_dsl.diagnostics.render import as_json
from hon_dsl.editor.checking import Analysis
from hon_dsl.editor.forms.draft import ScenarioPlace, address_in, scenarios_of
from hon_dsl.editor.quick_fixes import fixes_for
from hon_dsl.syntax import ast

from .pack import Data, file_name, place_data, range_of

_WIDEST_EXCERPT = 160


def problem_data(diagnostic: Diagnostic, analysis: Analysis | None = None) -> Data:
    """Without the analysis of its pack, it offers no cure."""
    data = {
        **as_json(diagnostic),
        **located(diagnostic.span),
        "notes": [{"message": it.message, **located(it.span)} for it in diagnostic.notes],
        "fixes": [it.title for it in fixes_for(analysis, diagnostic)] if analysis else [],
        "cures": [],
    }
    if analysis and diagnostic.witness and (home := _scenario_around(analysis, diagnostic.span)):
        data |= {"scenario": place_data(home[0]), "cures": [*_cures(diagnostic, home[1])]}
    return data


def located(span: Span) -> Data:
    """Its place, and its first line cut into what stands before it, in it and after it."""
    marked, line = span.first_line, span.source.lines[span.line - 1]
    start = span.column - 1
    pieces = line[:start].lstrip()[-_WIDEST_EXCERPT:], marked.text, line[start + len(marked.text) :]
    return {
        "file": file_name(span.source),
        "line": span.line,
        **range_of(marked),
        "excerpt": [each[:_WIDEST_EXCERPT] for each in pieces],
    }


def _scenario_around(analysis: Analysis, span: Span) -> tuple[ScenarioPlace, ast.Definition] | None:
    for place, node in scenarios_of(analysis).items():
        if node.span.source is span.source and node.span.start <= span.start < node.span.end:
            return place, node
    return None


def _cures(diagnostic: Diagnostic, scenario: ast.Definition) -> Iterator[Data]:
    """Edits of the forms that settle a gap or a conflict. Which is right is the author's choice."""
    if diagnostic.code is victory_gap.CODE:
        sides = [it.text for line in ast.only(ast.Sides, scenario.body) for it in line.names]
        teams = {
            it.text: each.name.text
            for each in ast.only(ast.Team, scenario.body)
            for it in each.sides
        }
        for winner in dict.fromkeys(("draw", *(teams.get(each, each) for each in sides))):
            title = f"{english.result(winner, None)} in every such case"
            yield _cure(title, "add_result", "", winner=winner, fact=None)
    elif diagnostic.code is victory_conflict.CODE:
        starts = {diagnostic.span.start, *(each.span.start for each in diagnostic.notes)}
        tables = ast.only(ast.Victory, scenario.body)
        pair = [it for table in tables for it in table.body if it.span.start in starts]
        for kept, other in permutations(pair, 2):
            if not isinstance(kept, ast.VictoryLine) or isinstance(other, ast.ForSides):
                continue
            title = f"{english.result(kept.winner.text, kept.tier)} when both lines apply"
            yield _cure(
                title, "give_way", address_in(scenario, other), to=address_in(scenario, kept)
            )


def _cure(title: str, name: str, address: str, **values: object) -> Data:
    return {"title": title, "name": name, "address": address, "values": values}
