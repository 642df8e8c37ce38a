"""Takes the set-up clauses apart, so that cards can be dealt last where that changes nothing."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from hon_dsl import english
from hon_dsl.english.source import code_of
from hon_dsl.english.steps import visible
from hon_dsl.model import Model, builtins
from hon_dsl.model.node_queries import steps_in
from hon_dsl.model.symbols import Constant, Definition, Local, Member, Routine, Side
from hon_dsl.syntax import ast

from .decks import DeckChange, changes_in
from .placement import (
    Item,
    Line,
    Placed,
    is_in_setup,
    item_of,
    line_behind,
    overridden_by,
    texts_in,
)

Task = Item | DeckChange

_ORDER_OF_RUNNING = ("rule", "ability", "card", "option", "scenario")
_CARD_WORDS = {
    *(builtins.VALUES[word] for word in ("hand", "deck", "discards")),
    *(builtins.EVENTS[word] for word in ("draw_card", "take_card", "discard_card")),
}


class _Chunk(NamedTuple):
    tasks: Sequence[Task]
    steps: Sequence[ast.Step] = ()
    can_wait: bool = False
    """Whether it only deals or removes cards, and would do the same after deployment."""


def setup_tasks(
    model: Model, scenario: Definition, placed: Placed
) -> tuple[list[Task], list[Task]]:
    """What is done before the armies deploy, and what is left until they have."""
    chunks = [
        chunk
        for each in _in_order(model, placed.before_deployment)
        for chunk in (
            _chunks(model, scenario, each) if isinstance(each, Line) else [_Chunk([each])]
        )
    ]
    timed = ast.only(ast.Timed, (each.line.node for each in placed.after_deployment))
    later = (_Chunk((), it.body) for it in timed if is_in_setup(it.moment, "end of"))
    has_drawn = is_tied = False
    for chunk in (*chunks, *later):
        steps = list(steps_in(chunk.steps))
        # The players may be told to do something with the cards that they now hold.
        is_told = has_drawn and bool(ast.only(ast.Tell, steps))
        is_tied |= not chunk.can_wait and (is_told or _touches_cards(model, chunk.steps))
        has_drawn |= bool(ast.only(ast.Draw, steps))
    return (
        [task for it in chunks if is_tied or not it.can_wait for task in it.tasks],
        [task for it in chunks if it.can_wait and not is_tied for task in it.tasks],
    )


def _in_order(model: Model, entries: list[Line | Item]) -> list[Line | Item]:
    """The order in which the game runs them."""

    def owner(entry: Line | Item) -> Definition:
        return line_behind(entry).use.definition

    ordered: list[Line | Item] = []
    for entry in sorted(entries, key=lambda it: _ORDER_OF_RUNNING.index(owner(it).kind)):
        own = (
            (*entry.part.body, *getattr(entry.node, "body", ())) if isinstance(entry, Line) else ()
        )
        beaten = overridden_by(model, own)
        places = (index for index, other in enumerate(ordered) if owner(other) in beaten)
        ordered.insert(next(places, len(ordered)), entry)
    return ordered


def _chunks(model: Model, scenario: Definition, line: Line) -> list[_Chunk]:
    clause = line.node
    assert isinstance(clause, ast.Setup | ast.Timed)
    is_written = bool(texts_in(clause))
    chunks = []
    for run in _runs(model, visible(clause.body)):
        if run[1:] or not (changes := changes_in(model, run[0], tuple(scenario.sides))):
            told = _card_steps(model, run) if is_written else run
            chunks.append(_Chunk(_in_words(model, line, told), run, _can_wait(model, run)))
        else:
            chunks.append(_Chunk(changes, run, can_wait=True))
    if is_written:
        said = english.said(model, line.part, [clause], line.use.words)
        own = [item_of(model, it.sentence, line) for it in said if it.moment is _moment(clause)]
        # The author's words stand for the steps that hon does not list, and so take their place.
        covered = [index for index, it in enumerate(chunks) if not it.can_wait]
        tied = [index for index in covered if _touches_cards(model, chunks[index].steps)]
        chunks.insert(next(iter([*tied, *covered]), 0), _Chunk(own))
    return chunks


def _moment(clause: ast.Setup | ast.Timed) -> ast.Node:
    return clause.moment if isinstance(clause, ast.Timed) else clause


def _runs(model: Model, steps: list[ast.Step]) -> Iterator[list[ast.Step]]:
    """Keeps a guard with the rest of its block, and a name with the steps that read it."""
    last_read = {it: index for index, step in enumerate(steps) for it in _locals(model, step)}
    start = end = 0
    for index, step in enumerate(steps):
        # Both a guard and a choice that nothing fits skip the rest of their block.
        if isinstance(step, ast.Guard | ast.Choose) and step.condition:
            end = len(steps) - 1
        end = max(end, index, *(last_read[each] for each in _locals(model, step)))
        if index == end:
            yield steps[start : end + 1]
            start = end + 1


def _locals(model: Model, step: ast.Step) -> set[Local]:
    meanings = map(model.meanings.get, step.walk())
    return {each for each in meanings if isinstance(each, Local) and each.word != "self"}


def _in_words(model: Model, line: Line, steps: list[ast.Step]) -> list[Item]:
    clause = line.node
    assert isinstance(clause, ast.Setup | ast.Timed)
    if not steps:
        return []
    said = english.said(model, line.part, [replace(clause, body=tuple(steps))], line.use.words)
    # A fold of the whole clause would repeat the steps that other items list.
    code = "\n".join(map(code_of, steps))
    return [Item(it.sentence._replace(code=it.sentence.code and code), line) for it in said]


def _is_card_step(step: ast.Node) -> bool:
    return isinstance(step, ast.Draw | ast.SetAside) or bool(getattr(step, "deck", None))


def _card_steps(model: Model, run: list[ast.Step]) -> list[ast.Step]:
    """The steps that change the decks or deal, with their guards, if they make sense alone."""
    kept = [it for it in run if isinstance(it, ast.Guard) or any(map(_is_card_step, it.walk()))]
    left = {each for step in run if step not in kept for each in _locals(model, step)}
    is_whole = not any(left & _locals(model, step) for step in kept)
    return kept if is_whole and not all(isinstance(it, ast.Guard) for it in kept) else []


def _can_wait(model: Model, run: list[ast.Step]) -> bool:
    def is_fixed(meaning: object) -> bool:
        if isinstance(meaning, Member):
            return meaning.role in ("input", "parameter")
        return meaning is None or isinstance(meaning, Constant | Side | Definition | str)

    steps = [it for it in steps_in(run) if not isinstance(it, ast.Guard | ast.Conditional)]
    nodes = [node for step in run for node in step.walk()]
    return (
        all(_is_card_step(it) or isinstance(it, ast.Note) for it in steps)
        and all(is_fixed(model.meanings.get(it)) for it in nodes)
        and not any(isinstance(it, ast.GameQuery) for it in nodes)
    )


def _touches_cards(model: Model, steps: Sequence[ast.Node]) -> bool:
    """Whether the steps move or look at cards, themselves or through values and events."""
    pending, seen = list(steps), set()
    while pending:
        for node in pending.pop().walk():
            meaning = model.meanings.get(node)
            if _is_card_step(node) or (isinstance(meaning, Routine) and meaning in _CARD_WORDS):
                return True
            if isinstance(meaning, Routine) and meaning.node and meaning not in seen:
                seen.add(meaning)
                pending.append(meaning.node)
    return False
