"""Everything that a side may be offered or asked, as far as one pack has a part in it."""

from collections.abc import Iterator
from itertools import chain
from typing import assert_never

from hon_dsl.checks.silences import has_silences
from hon_dsl.model import Model, builtins, secrets
from hon_dsl.model.graph import Permission
from hon_dsl.model.node_queries import is_pure, steps_in
from hon_dsl.model.scenarios.endings import sources_of
from hon_dsl.model.symbols import Definition, Event, Pack, Part, Value
from hon_dsl.syntax import ast

from .clauses import AskingStep, ClauseAnalysis
from .decks import removes_cards
from .expressions import DECK_SIZE
from .program import blocks_of
from .questions import Offer, Path
from .summaries import Summaries
from .taint import Read

END_PHASE = builtins.EVENTS["end_phase"]


def offers(summaries: Summaries, pack: Pack) -> Iterator[Offer]:
    """Ending the phase is an offer too. Its node is the `end_phase` of a clause that hooks it."""
    # A scenario may hide a card that a required pack has counted on being public.
    hidden = {it for it in summaries.cards.hidden if summaries.cards.scenario_to_blame(it)}
    parts = [it for it in summaries.program.parts if it.pack is pack or it.definition in hidden]
    reaches_others = _hides_size_of_deck(summaries, pack)
    # Through a pure hook, a pack can bring a secret into the actions of the packs that it requires.
    hooks = ((part, it) for part in parts for it in ast.only(ast.Hook, part.body))
    for part, hook in (each for each in hooks if is_pure(each[1])):
        summaries.prepare((*hook.patterns, *hook.body))
        analysis = ClauseAnalysis(summaries, part)
        taint = summaries.applies(part, hook, analysis)
        stages = (analysis.of(each.amount) for each in ast.only(ast.Stage, hook.body))
        reaches_others |= bool(taint.reads) or any(each.reads for each in stages)
    for part in summaries.program.parts if reaches_others else parts:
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


def _hides_size_of_deck(summaries: Summaries, pack: Pack) -> bool:
    """Whether it hides the size of a deck, which a required pack may count on."""
    steps = (step for block in blocks_of([pack]) for step in steps_in(block.node.body))
    if not (any(map(removes_cards, steps)) and _reads_decks(summaries.model, pack.sees)):
        return False
    removal = summaries.decks.removal()
    return bool(removal and summaries.is_own(removal))


def _reads_decks(model: Model, packs: list[Pack]) -> bool:
    sources = {file.span.source for pack in packs for file in pack.source.files}
    words = (node for node, meaning in model.meanings.items() if meaning is secrets.DECK)
    return any(each.span.source in sources for each in words)


def _in_scenario(summaries: Summaries, scenario: Definition | None, offer: Offer) -> Offer:
    """The offer without the reads that are no secret in its scenario, if it has one."""
    reads: list[Read] = []
    for read in offer.taint.reads:
        if read.secret is DECK_SIZE:
            if removal := summaries.decks.removal(scenario):
                blamed = removal if summaries.is_own(removal) else None
                reads.append(read._replace(place=read.place or blamed))
        elif not (scenario and summaries.cards.is_shown(read.secret, scenario)):
            reads.append(read)
    return offer._replace(taint=offer.taint._replace(reads=tuple(reads)))


def _at_endings(summaries: Summaries, part: Part) -> Iterator[Offer]:
    """What is asked as each turn ends. The victory table is left out: the game is over by then."""
    facts = part.definition.facts.values()
    if not any(each.is_query and each.asks for each in facts):
        return
    endings, parts = ast.only(ast.Ends, part.body), ast.only(ast.Part, part.body)
    analysis, path = ClauseAnalysis(summaries, part), Path()
    summaries.prepare([*endings, *parts])
    for line in (each for each in endings if each.keyword.text != "early"):
        path = analysis.asked_for_all(line.condition, path, True)
    for opening in parts:
        analysis.asked_for_all(opening.condition, path, True)
    for line in (each for each in endings if each.keyword.text == "early"):
        path = analysis.asked_for_all(line.condition, path, True)
    yield from analysis.questions


def _in_line(
    summaries: Summaries, part: Part, line: ast.Clause | ast.ScenarioLine
) -> Iterator[Offer]:
    model, analysis = summaries.model, ClauseAnalysis(summaries, part, is_root=True)
    match line:
        case ast.Action():
            summaries.prepare([line])
            yield analysis.action(line)
        case ast.Hook() if is_pure(line):
            if model.meanings[line.subject] is END_PHASE:
                summaries.prepare(line.body)
                yield Offer(line.subject, frozenset(), summaries.applies(part, line))
        case ast.Hook() | ast.Timed() | ast.Setup():
            if model.asks(line) or any(isinstance(it, AskingStep) for it in steps_in(line.body)):
                summaries.prepare([line])
                analysis.trigger(line)
        case ast.Assume():
            # It decides which answers the players are offered for a fact.
            if any(getattr(each, "asks", False) for each in sources_of(model, line)):
                summaries.prepare([line])
                yield Offer(line, frozenset(), analysis.of(line.condition))
        case ast.Fact() | ast.Ends() | ast.Part() | ast.Victory() | ast.Report():
            pass  # `_at_endings` takes these together, in the order in which a game reads them.
        case (
            ast.Sides()
            | ast.Initiative()
            | ast.Turns()
            | ast.Map()
            | ast.Army()
            | ast.Team()
            | ast.SideDeck()
        ):
            pass
        case _:
            assert_never(line)
    yield from analysis.questions


def _all_declared(pack: Pack) -> Iterator[Value | Permission]:
    """Every value and event, since a silence in one may be there only for other packs."""
    members = (it for part in pack.parts for it in part.definition.members.values())
    for symbol in (*pack.vocabulary, *members):
        if isinstance(symbol, Value):
            yield symbol
        elif isinstance(symbol, Event):
            yield Permission(symbol)
