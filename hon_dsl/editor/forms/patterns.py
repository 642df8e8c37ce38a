"""Writes a whole way to win, from a pattern in `patterns.toml` and an author's answers."""

import tomllib
from collections.abc import Callable, Mapping
from functools import cache
from importlib.resources import files
from typing import Any

from jinja2 import Environment, StrictUndefined

from hon_dsl.diagnostics import listing, plural
from hon_dsl.editor.mentions import mentions_in
from hon_dsl.english import side_name
from hon_dsl.model.symbols import Fact
from hon_dsl.syntax import ast

from . import lines
from .draft import Draft
from .endings import add_victory_line, fact_word, give_way, table_lines
from .spelling import string

_ABOUT_A_RESULT = ast.ThenResult | ast.ThenDraw | ast.ThenGoesOn
_SECTIONS = {ast.State: "states", ast.Fact: "facts", ast.Assume: "assumptions", ast.Ends: "ends"}


@cache
def patterns() -> dict[str, dict[str, Any]]:
    return tomllib.loads(files(__package__).joinpath("patterns.toml").read_text(encoding="utf-8"))


def use_pattern(draft: Draft, _line: ast.Node, key: str, answers: Mapping[str, object]) -> None:
    pattern = patterns()[key]
    adds = pattern.get("adds", False)
    if not adds:
        _clear_endings(draft)
    written = _writer(draft, answers)
    for sort, section in _SECTIONS.items():
        for line in written(pattern.get(section, "")):
            draft.add(sort, line)
    if steps := written(pattern.get("each_turn", "")):
        draft.add(ast.Timed, "\n  ".join(["at end of turn:", *steps]))
    for line in written(pattern["victory"]):
        add_victory_line(draft, line, first=adds)
        if adds:
            _put_first_line_above_all(draft)


def _writer(draft: Draft, answers: Mapping[str, object]) -> Callable[[str], list[str]]:
    taken = draft.taken_words()

    @cache
    def word(label: str) -> str:
        taken.add(free := fact_word(label, taken))
        return free

    environment = Environment(undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    environment.filters |= {"string": string, "name": side_name}
    values = {**answers, "sides": draft.sides, "word": word}
    return lambda template: environment.from_string(template).render(values).splitlines()


def _put_first_line_above_all(draft: Draft) -> None:
    first, *others = table_lines(draft)
    assert isinstance(first, ast.VictoryLine)
    rivals = [
        it for it in others if isinstance(it, ast.Ranking) or it.winner.text != first.winner.text
    ]
    top = draft.address(first)
    for address in [draft.address(each) for each in reversed(rivals)]:
        give_way(draft, next(it for it in table_lines(draft) if draft.address(it) == address), top)


def _clear_endings(draft: Draft) -> None:
    """Removes the victory lines and endings, and whatever served only them."""
    examples = [
        each
        for each in draft.own(ast.Example)
        if any(isinstance(line, _ABOUT_A_RESULT) for line in each.body)
    ]
    doomed: list[ast.Node] = [*draft.own(ast.Victory), *draft.own(ast.Ends), *examples]
    doomed += _scoring(draft)
    facts = _facts_that_serve(draft, doomed)
    doomed += (*facts, *_assumptions_on(draft, facts))
    gone = [plural(len(it), noun) for it, noun in ((facts, "fact"), (examples, "example")) if it]
    if gone:
        draft.remarks.append(f"That replaced the victory lines, and their {listing(gone)}.")
    for address in [draft.address(it) for it in sorted(doomed, key=lambda it: -it.span.start)]:
        draft.apply(lines.removed(draft.find(address), None))


def _scoring(draft: Draft) -> list[ast.Node]:
    """The scores that only the endings read, with the timed events that only add to them."""
    body = draft.scenario.body
    found: list[ast.Node] = []
    deciding = (*draft.own(ast.Victory), *draft.own(ast.Ends))
    for state in draft.own(ast.State):
        word = state.name.text
        users = [it for it in body if word in (each.text for each in ast.only(ast.Word, it.walk()))]
        scorers = [it for it in ast.only(ast.Timed, users) if _only_changes(it, word)]
        if set(users) & {*deciding} and set(users) <= {state, *deciding, *scorers}:
            found += [state, *scorers]
    return found


def _only_changes(clause: ast.Timed, word: str) -> bool:
    effects = (each for each in clause.walk() if isinstance(each, ast.Effect))
    targets = (getattr(each, "target", each) for each in effects)
    return all(getattr(getattr(it, "name", it), "text", None) == word for it in targets)


def _readers(draft: Draft) -> dict[ast.Node | None, set[ast.Node]]:
    """For the line of each fact, the other lines of the pack that mention it."""
    found: dict[ast.Node | None, set[ast.Node]] = {}
    parsed = {line.span: line for line in draft.scenario.body}
    for path in draft.analysis.own:
        for each in mentions_in(draft.analysis.files[path]):
            if isinstance(each.thing, Fact) and each.thing.node and not each.declares:
                reader = each.cursor.nodes[2]
                fact = parsed.get(each.thing.node.span)
                found.setdefault(fact, set()).add(parsed.get(reader.span, reader))
    return found


def _facts_that_serve(draft: Draft, doomed: list[ast.Node]) -> list[ast.Fact]:
    readers, gone = _readers(draft), set(doomed)
    assumptions = set(draft.own(ast.Assume))
    facts: list[ast.Fact] = []
    while more := [
        each
        for each in draft.own(ast.Fact)
        if each not in gone and readers.get(each, set()) - assumptions <= gone
    ]:
        facts += more
        gone.update(more)
    return facts


def _assumptions_on(draft: Draft, facts: list[ast.Fact]) -> list[ast.Assume]:
    readers = _readers(draft)
    return [
        it for it in draft.own(ast.Assume) if any(it in readers.get(each, ()) for each in facts)
    ]
