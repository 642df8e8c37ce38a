"""What is under the cursor: a name's rule, or what the line that a keyword is on says."""

import re
from typing import assert_never

from hon_dsl import english
from hon_dsl.diagnostics import Span, listing, plural
from hon_dsl.model import Model
from hon_dsl.model.cardboard.counters import namesakes
from hon_dsl.model.scenarios.maps import board_of
from hon_dsl.model.symbols import Counter, Face, Part, every_line, notes, total_price
from hon_dsl.runtime.board import TILE_SIZE
from hon_dsl.runtime.names import matching
from hon_dsl.syntax import ast
from hon_dsl.syntax.grammar import grammar
from hon_dsl.syntax.scanner import folded

from . import manual, markdown
from .cursor import Cursor
from .describing import army_line, clause, described, in_english
from .mentions import Mention, PrintedName, mention_at

_MOST_COUNTERS = 3


def hover(root: Cursor, offset: int) -> tuple[Span, str] | None:
    source, cursor = root.file.span.source, root.at(offset)
    if mention := mention_at(root, offset):
        more = _army(mention.cursor) if isinstance(mention.thing, PrintedName) else ""
        more = markdown.joined(more, _cardboard(mention))
        return mention.span, markdown.joined(described(root.model, mention.thing), more)
    leaf = cursor.nodes[-1]
    if isinstance(leaf, ast.String):
        said = _text(cursor, leaf)
        return (leaf.span, said) if said else None
    start = source.text.rfind("\n", 0, offset) + 1
    line = source.lines[source.place(offset)[0] - 1]
    word = next((it for it in re.finditer(r"\w+", line) if it.end() > offset - start), None)
    if word is None or word.start() > offset - start or isinstance(leaf, ast.Comment):
        return None
    if folded(word[0]) not in grammar().literals and not isinstance(leaf, ast.Word):
        return None
    said = _line(cursor) or _from_the_manual(line)
    return (Span(source, start + word.start(), start + word.end()), said) if said else None


def _cardboard(mention: Mention) -> str:
    """The face or the counters that are declared for a name which a scenario uses."""
    cursor, thing = mention.cursor, mention.thing
    if not (isinstance(thing, PrintedName) and cursor.part):
        return ""
    found: list[Face | Counter] = [*namesakes(cursor.pack, mention.text)]
    if isinstance(cursor.nodes[-2], ast.MapTile | ast.Zone):
        found = [*filter(None, [cursor.part.definition.faces.get(mention.text)])]
    return markdown.joined(*(described(cursor.model, each) for each in found[-_MOST_COUNTERS:]))


def _text(cursor: Cursor, text: ast.String) -> str:
    parent = cursor.nodes[-2]
    if isinstance(parent, ast.Entry) and text in parent.qualifiers:
        item = cursor.model.meanings.get(parent.name)
        return described(cursor.model, item) if item else ""
    if isinstance(parent, ast.Example | ast.Entry):
        return _line(cursor)
    if isinstance(parent, ast.RemoveClasses):
        cards = cursor.definitions("card")
        names = [
            it.name
            for it in cards
            if matching(text.text, notes(it.body, "class"), lambda name: [name])
        ]
        return markdown.text(f"The cards of this class are {listing(names)}.") if names else ""
    filled = cursor.model.filled_in(text.text, cursor.pack, cursor.part)
    return markdown.paragraphs(filled) if filled != text.text else ""


def _from_the_manual(line: str) -> str:
    words = re.findall(r"\w+", folded(line))
    return manual.on_line(" ".join(words[:2])) or manual.on_line(words[0]) if words else ""


def _line(cursor: Cursor) -> str:
    model, part, example = cursor.model, cursor.part, cursor.example
    if example and isinstance(example.node, ast.Odds):
        return ""
    if example:
        return in_english(model, example.node, lambda: english.worked_example(model, example))
    declaration = cursor.nodes[1] if cursor.nodes[1:] else None
    if part is None or len(cursor.nodes) < 3 or isinstance(cursor.nodes[2], ast.Keyword):
        thing = model.meanings.get(getattr(declaration, "name", cursor.nodes[0]))
        return described(model, thing) if thing else ""
    line = cursor.nodes[2]
    if isinstance(line, ast.ScenarioLine):
        return _scenario_line(cursor, part, line)
    return clause(model, part, line) if isinstance(line, ast.Member) else ""


def _scenario_line(cursor: Cursor, part: Part, line: ast.ScenarioLine) -> str:
    match line:
        case ast.Part() | ast.Fact() | ast.Assume() | ast.Ends() | ast.Team() | ast.SideDeck():
            return clause(cursor.model, part, line)
        case ast.Victory():
            row = cursor.inside(ast.VictoryLine)
            rows = [
                it for it in ast.only(ast.VictoryLine, line.body) if not row or it.span == row.span
            ]
            return markdown.joined(*(_victory(cursor.model, part, each) for each in rows))
        case ast.Army():
            return _army(cursor)
        case ast.Sides():
            said = f"The sides are {listing(english.side_name(it.text) for it in line.names)}."
        case ast.Turns():
            said = f"The turn track has {plural(line.count.value, 'turn')}."
        case ast.Initiative():
            said = f"The initiative starts with {english.side_name(line.side.text)}."
        case ast.Report():
            said = "These are given with the result, and need not decide it."
        case ast.Map():
            said = _extent_of_map(part) if line is cursor.nodes[-1] else ""
        case _:
            assert_never(line)
    return markdown.text(said)


def _extent_of_map(part: Part) -> str:
    if not (rows := board_of(part.definition).rows_of_tiles):
        return ""
    corner = f"({max(map(len, rows)) * TILE_SIZE}, {len(rows) * TILE_SIZE})"
    return f"Its spaces run from (1, 1) at the top left to {corner}, column first."


def _victory(model: Model, part: Part, line: ast.VictoryLine) -> str:
    def say() -> list[english.Sentence]:
        result = english.result(line.winner.text, line.tier)
        return [english.heading((result,), [english.victory_condition(model, part, line)])]

    return in_english(model, line, say)


def _army(cursor: Cursor) -> str:
    army, entry = cursor.inside(ast.Army), cursor.inside(ast.Entry)
    lines = cursor.part.definition.armies.get(army) if cursor.part and army else None
    if lines is None:
        return ""
    if entry:
        lines = tuple(each for each in every_line(lines) if each.node is entry)
    total = plural(total_price(lines), "point")
    listed = english.Sentence((f"{total} in all:",), tuple(map(army_line, lines)))
    is_plain = entry and not any(each.holds for each in lines)
    return markdown.sentences(listed.parts if is_plain else [listed])
