"""Everything that a side may be offered or asked, as far as one pack has a part in it."""

from collections.abc import Iterator
from itertools import chain
from typing import assert_never

from hon_dsl.checks.queries import find_all, nonempty_parts
from hon_dsl.checks.silences import has_silences
from hon_dsl.model import Model, builtins, secrets
from hon_dsl.model.graph import Permission
from hon_dsl.model.node_queries import (
    is_pure,
    steps_in,
)
from hon_dsl.model.scenarios.endings import sources_of
from hon_dsl.model.symbols import Definition, Event, Fact, Pack, Part, Value
from hon_dsl.syntax import ast

from .blocks import blocks_of
from .clauses import AskingStep, Clause
from .decks import removes_cards
from .expressions import DECK_SIZE
from .flows import Read
from .questions import Offer, Way
from .summaries import Summaries

END_PHASE = builtins.EVENTS["end_phase"]


def offers(summaries: Summaries, pack: Pack) -> Iterator[Offer]:
    """The node of the offer to end the phase is the `end_phase` of the clause that hooks it."""
    reaches_others = _makes_new_secrets(summaries, pack)
    # Through a pure hook, a pack can bring a secret into the actions of the packs that it requires.
    hooks = ((part, it) for part in pack.parts for it in ast.only(ast.Hook, part.body))
    for part, hook in (each for each in hooks if is_pure(each[1])):
        summaries.prepare(hook.body)
        reader = Clause(summaries, part)
        flow = summaries.applies(part, hook, reader)
        stages = (reader.of(each.amount) for each in ast.only(ast.Stage, hook.body))
        reaches_others |= bool(flow.reads) or any(each.reads for each in stages)
    for part in summaries.program.parts if reaches_others else pack.parts:
        scenario = part.definition if part.definition.kind == "scenario" else None
        lines = (each for each in part.body if isinstance(each, ast.Clause | ast.ScenarioLine))
        found = (it for line in lines for it in _in_line(summaries, part, line))
        for offer in chain(found, _at_endings(summaries, part) if scenario else ()):
            yield _in_scenario(summaries, scenario, offer)
    # An event that no clause raises is for an app to raise, or for another pack.
    events = [it for it in pack.vocabulary if isinstance(it, Event)]
    for event in [each for each in events if not summaries.is_prepared(each)]:
        summaries.prepare(subjects=[event])
        for question in summaries.effect_of(event).questions:
            yield _in_scenario(summaries, None, question)
    if any(map(has_silences, pack.source.files)):
        summaries.prepare(subjects=_all_declared(pack))


def _makes_new_secrets(summaries: Summaries, pack: Pack) -> bool:
    """Whether it hides a card or the size of a deck that a required pack may count on."""
    if any(map(summaries.cards.scenario_to_blame, summaries.cards.hidden)):
        return True
    steps = (step for block in blocks_of([pack]) for step in steps_in(block.node.body))
    if any(map(removes_cards, steps)) and any(
        _reads_decks(summaries.model, it) for it in pack.sees
    ):
        return (removal := summaries.decks.removal()) is not None and summaries.is_own(removal)
    return False


def _reads_decks(model: Model, pack: Pack) -> bool:
    roots = [*(it.node for it in nonempty_parts(pack)), *(it.node for it in pack.vocabulary)]
    calls = (call for root in roots if root for call in find_all(root, ast.Call))
    return any(model.meanings.get(each.name) is secrets.DECK for each in calls)


def _in_scenario(summaries: Summaries, scenario: Definition | None, offer: Offer) -> Offer:
    """Without what is no secret in the scenario that it belongs to, if it belongs to one."""
    reads: list[Read] = []
    for read in offer.flow.reads:
        if read.secret is DECK_SIZE:
            if removal := summaries.decks.removal(scenario):
                blamed = removal if summaries.is_own(removal) else None
                reads.append(read._replace(place=read.place or blamed))
        elif not (scenario and summaries.cards.is_shown(read.secret, scenario)):
            reads.append(read)
    return offer._replace(flow=offer.flow._replace(reads=tuple(reads)))


def _at_endings(summaries: Summaries, part: Part) -> Iterator[Offer]:
    """What is asked as each turn ends. The victory table is left out: the game is over by then."""
    facts = (it for it in part.definition.members.values() if isinstance(it, Fact))
    if not any(each.is_query and each.asks for each in facts):
        return
    endings, parts = ast.only(ast.Ends, part.body), ast.only(ast.Part, part.body)
    reader, way = Clause(summaries, part), Way()
    summaries.prepare([*endings, *parts])
    for line in (each for each in endings if each.keyword.text != "early"):
        way = reader.asked_for_all(line.condition, way, True)
    for opening in parts:
        reader.asked_for_all(opening.condition, way, True)
    for line in (each for each in endings if each.keyword.text == "early"):
        way = reader.asked_for_all(line.condition, way, True)
    yield from reader.questions


def _in_line(
    summaries: Summaries, part: Part, line: ast.Clause | ast.ScenarioLine
) -> Iterator[Offer]:
    model, reader = summaries.model, Clause(summaries, part)
    reader.is_root = True
    match line:
        case ast.Action():
            summaries.prepare([line])
            yield reader.action(line)
        case ast.Hook() if is_pure(line):
            if model.meanings[line.subject] is END_PHASE:
                summaries.prepare(line.body)
                yield Offer(line.subject, frozenset(), summaries.applies(part, line))
        case ast.Hook() | ast.Timed() | ast.Setup():
            if model.asks(line) or any(isinstance(it, AskingStep) for it in steps_in(line.body)):
                summaries.prepare([line])
                reader.trigger(line)
        case ast.Assume():
            # It decides which answers the players are offered for a fact.
            if any(getattr(each, "asks", False) for each in sources_of(model, line)):
                summaries.prepare([line])
                yield Offer(line, frozenset(), reader.of(line.condition))
        case ast.Fact() | ast.Ends() | ast.Part() | ast.Victory():
            pass  # `_at_endings` takes these together, in the order in which a game reads them.
        case ast.Sides() | ast.Initiative() | ast.Turns() | ast.Map() | ast.Army():
            pass
        case _:
            assert_never(line)
    yield from reader.questions


def _all_declared(pack: Pack) -> Iterator[Value | Permission]:
    """A silence may be there only for the packs that will call on these."""
    members = (it for part in pack.parts for it in part.definition.members.values())
    for symbol in (*pack.vocabulary, *members):
        if isinstance(symbol, Value):
            yield symbol
        elif isinstance(symbol, Event):
            yield Permission(symbol)
