"""What is under the cursor: a name's rule, or what the line that a keyword is on says."""

import re

from hon_dsl import english
from hon_dsl.diagnostics import Span, listing, plural
from hon_dsl.english.inflection import side_in_a_sentence
from hon_dsl.english.phrases import sentence
from hon_dsl.model import Model
from hon_dsl.model.scenarios.maps import board_of
from hon_dsl.model.symbols import Pack, Part, every_line, notes, total_price
from hon_dsl.runtime.board import TILE_SIZE
from hon_dsl.runtime.names import matching
from hon_dsl.syntax import ast
from hon_dsl.syntax.grammar import grammar
from hon_dsl.syntax.scanner import folded

from . import manual, markdown
from .completion.cursor import Place, nodes_at
from .describing import army_line, clause, described, in_english
from .mentions import Printed, mention_at


def hover(model: Model, pack: Pack, file: ast.File, offset: int) -> tuple[Span, str] | None:
    source = file.span.source
    place = Place(model, pack, nodes_at(file, offset))
    if mention := mention_at(model, pack, file, offset):
        more = _army(mention.place) if isinstance(mention.thing, Printed) else ""
        return mention.span, markdown.joined(described(model, mention.thing), more)
    leaf = place.nodes[-1]
    if isinstance(leaf, ast.String):
        said = _text(place, leaf)
        return (leaf.span, said) if said else None
    start = source.text.rfind("\n", 0, offset) + 1
    line = source.lines[source.place(offset)[0] - 1]
    word = next((it for it in re.finditer(r"\w+", line) if it.end() > offset - start), None)
    if word is None or word.start() > offset - start or isinstance(leaf, ast.Comment):
        return None
    if folded(word[0]) not in grammar().literals and not isinstance(leaf, ast.Word):
        return None
    said = _line(place) or _from_the_manual(line)
    return (Span(source, start + word.start(), start + word.end()), said) if said else None


def _text(place: Place, text: ast.String) -> str:
    parent = place.nodes[-2]
    if isinstance(parent, ast.Example | ast.Entry):
        return _line(place)
    if isinstance(parent, ast.RemoveClasses):
        cards = place.definitions("card")
        names = [
            it.name
            for it in cards
            if matching(text.text, notes(it.body, "class"), lambda name: [name])
        ]
        return markdown.text(f"The cards of this class are {listing(names)}.") if names else ""
    filled = place.model.filled_in(text.text, place.pack, place.part)
    return markdown.paragraphs(filled) if filled != text.text else ""


def _from_the_manual(line: str) -> str:
    words = re.findall(r"\w+", folded(line))
    return manual.on_line(" ".join(words[:2])) or manual.on_line(words[0]) if words else ""


def _line(place: Place) -> str:
    model, part, example = place.model, place.part, place.example
    if example and isinstance(example.node, ast.Odds):
        return ""
    if example:
        return in_english(model, example.node, lambda: english.worked_example(model, example))
    declaration = place.nodes[1] if place.nodes[1:] else None
    if part is None or len(place.nodes) < 3 or isinstance(place.nodes[2], ast.Keyword):
        thing = model.meanings.get(getattr(declaration, "name", place.nodes[0]))
        return described(model, thing) if thing else ""
    line = place.nodes[2]
    if isinstance(line, ast.Victory):
        rows = filter(None, [place.inside(ast.VictoryLine)])
        chosen = list(rows) or ast.only(ast.VictoryLine, line.body)
        return markdown.joined(*(_victory(model, part, each) for each in chosen))
    if isinstance(line, ast.Army):
        return _army(place)
    said = clause(model, part, line) if isinstance(line, ast.Member) else ""
    return said or markdown.text(_setting(place, part, line))


def _setting(place: Place, part: Part, line: ast.Node) -> str:
    match line:
        case ast.Sides():
            return f"The sides are {listing(side_in_a_sentence(it.text) for it in line.names)}."
        case ast.Turns():
            return f"The turn track has {plural(line.count.value, 'turn')}."
        case ast.Initiative():
            return f"The initiative starts with {side_in_a_sentence(line.side.text)}."
        case ast.Map() if line is place.nodes[-1] and (
            rows := board_of(part.definition).rows_of_tiles
        ):
            corner = f"({max(map(len, rows)) * TILE_SIZE}, {len(rows) * TILE_SIZE})"
            return f"Its spaces run from (1, 1) at the top left to {corner}, column first."
    return ""


def _victory(model: Model, part: Part, line: ast.VictoryLine) -> str:
    def say() -> list[english.Sentence]:
        result = english.result(line.winner.text, line.tier)
        if line.condition is None:
            return [sentence("if no other line holds, ", result)]
        return [sentence(result, " if ", english.expression(model, part, line.condition))]

    return in_english(model, line, say)


def _army(place: Place) -> str:
    army, entry = place.inside(ast.Army), place.inside(ast.Entry)
    lines = place.part.definition.armies.get(army) if place.part and army else None
    if lines is None:
        return ""
    if entry:
        lines = tuple(each for each in every_line(lines) if each.node is entry)
    total = plural(total_price(lines), "point")
    listed = english.Sentence((f"{total} in all:",), tuple(map(army_line, lines)))
    is_plain = entry and not any(each.holds for each in lines)
    return markdown.sentences(listed.parts if is_plain else [listed])
