"""What may be typed at the cursor."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, assert_never

from hon_dsl.diagnostics import Source, Span
from hon_dsl.diagnostics.wording import as_written
from hon_dsl.editor.checking import Checker, Texts
from hon_dsl.editor.cursor import Cursor
from hon_dsl.editor.describing import described, heading
from hon_dsl.editor.mentions import Actions, PrintedName, Thing, interpolable
from hon_dsl.model import Model, symbols
from hon_dsl.model.catalogue.items import Item
from hon_dsl.model.placement import may_start_line
from hon_dsl.model.types import Type
from hon_dsl.packs import UNNAMED
from hon_dsl.syntax import ast
from hon_dsl.syntax.building import quoted
from hon_dsl.syntax.recovery.sample_lines import SAMPLE_LINES

from .candidates import candidates, rejected_keywords
from .probe import PLACEHOLDER, Probe, probe

Sort = Literal[
    "keyword", "name", "pack", "type", "terms", "term", "event", "function", "attribute",
    "constant", "variable", "action",
]  # fmt: skip

_SORTS: dict[type, Sort] = {
    symbols.Kind: "type",
    symbols.Terms: "terms",
    symbols.Term: "term",
    symbols.Side: "term",
    symbols.Event: "event",
    symbols.Routine: "function",
    symbols.Attribute: "attribute",
    symbols.Constant: "constant",
    symbols.Symbol: "variable",
    Actions: "action",
    Type: "type",
}
_STAGES = ("multiply", "divide", "at", "does not stack")
_IN_A_FORBID = ("only if", "let", "overrides", "text", "source", "erratum")
_NOT_IN_A_BOX = ("box", "bookkeeping", "reads", "formation", "group")


@dataclass(frozen=True)
class Suggestion:
    label: str
    detail: str = ""
    sort: Sort = "keyword"
    thing: Thing | None = None
    model: Model | None = None

    def documentation(self) -> str:
        """Markdown about what it names, without the heading, which is its `detail`."""
        if not (self.model and self.thing):
            return ""
        return described(self.model, self.thing).partition("\n\n")[2]


def suggestions(
    checker: Checker, texts: Texts, path: Path, offset: int
) -> tuple[Span, list[Suggestion]]:
    """The text that a completion replaces, and the suggestions with the likeliest first."""
    source = Source(str(path), path.name, texts[path])
    if blank := re.search(r"\{(\w*)$", source.text[max(0, offset - 200) : offset]):
        typed = Span(source, offset - len(blank[1]), offset)
        return typed, list(_between_braces(checker, texts, path, typed.start - 1))
    found = probe(source, offset)
    if found is None:
        return Span(source, offset, offset), []
    names, rejected = _by_probing(checker, texts, path, found)
    keywords = (
        [] if found.is_quoted else [it for it in _keywords(found) if it.label not in rejected]
    )
    ordered = [*names, *keywords] if found.line or "victory" in found.openers else keywords + names
    firsts: dict[str, Suggestion] = {}
    for each in ordered:
        firsts.setdefault(each.label, each)
    return found.typed, [it for it in firsts.values() if PLACEHOLDER not in it.label]


def filter_text(typed: Span, suggestion: Suggestion) -> str:
    """What to match the typed text against, which may open with a curly quote or with none."""
    opening = "" if re.match(r"\w|$", typed.text) else typed.text[0]
    return opening + suggestion.label.removeprefix('"')


def _between_braces(checker: Checker, texts: Texts, path: Path, at: int) -> Iterator[Suggestion]:
    analysis = checker.current(path, texts)
    if root := analysis.files.get(path):
        cursor = root.at(at)
        if isinstance(cursor.nodes[-1], ast.String):
            yield from _suggested(cursor, interpolable(cursor))


def _by_probing(
    checker: Checker, texts: Texts, path: Path, found: Probe
) -> tuple[list[Suggestion], tuple[str, ...]]:
    """Checks the pack with the placeholder, for the names that fit and the keywords that do not."""
    if found.text is None:
        return [], ()
    analysis = checker.analyse(path, {**texts, path: found.text})
    if path not in analysis.files:
        return [], ()
    cursor = analysis.files[path].at(found.typed.start)
    if cursor.inside(ast.Requires):
        others = (*analysis.library.packs, *analysis.library.unused)
        names = sorted({each.name for each in others} - {cursor.pack.name, UNNAMED})
        return [Suggestion(quoted(each), "pack", "pack") for each in names], ()
    if len(cursor.nodes) < 3:
        return [], ()
    return list(_suggested(cursor, candidates(cursor))), rejected_keywords(cursor)


def _suggested(cursor: Cursor, things: Iterable[Thing | str]) -> Iterator[Suggestion]:
    for thing in things:
        if isinstance(thing, str):
            yield Suggestion(thing)
            continue
        sorts = (it for each, it in _SORTS.items() if isinstance(thing, each))
        sort: Sort = next(sorts, "name")
        yield Suggestion(_label(thing), heading(thing), sort, thing, cursor.model)


def _label(thing: Thing) -> str:
    match thing:
        case (
            symbols.Definition()
            | symbols.Formation()
            | symbols.MadeUp()
            | PrintedName()
            | Item()
            | symbols.Deck()
        ):
            return quoted(thing.name)
        case symbols.Face():
            return quoted(thing.name)
        case Actions():
            return thing.nodes[0].name.text
        case symbols.Symbol() | symbols.Pack() | Type():
            return as_written(str(thing))
        case _:
            assert_never(thing)


def _keywords(found: Probe) -> Iterator[Suggestion]:
    for phrase in found.keywords():
        if phrase == "game" and found.line[0].text == "at" and "campaign" not in found.openers:
            continue
        if found.line:
            yield Suggestion(phrase)
        elif _may_start_line(phrase, found.openers):
            yield Suggestion(phrase, SAMPLE_LINES.get(phrase.split()[0], ""))


def _may_start_line(phrase: str, openers: tuple[str, ...]) -> bool:
    """Whether the checker allows such a line in this block. The grammar allows more."""
    block = openers[-1] if openers else ""
    if len(openers) == 1 and block in symbols.DEFINITION_KINDS:
        return may_start_line(phrase.split()[0], block)
    if openers[:1] == ("box",) and len(openers) < 3:
        return phrase not in _NOT_IN_A_BOX and (phrase != "class" or block != "box")
    if block in ("forbid", "allow"):
        return phrase in _IN_A_FORBID
    if block == "modify":
        return phrase in (*_IN_A_FORBID, *_STAGES, "set", "add", "subtract")
    if phrase == "reads":
        return block in ("value", "event", "input", "kind", "terms", "action")
    return phrase not in (*_STAGES, "alias", "class")
