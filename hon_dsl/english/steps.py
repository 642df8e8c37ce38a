"""Simple steps as instructions."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import assert_never

from hon_dsl.model import builtins
from hon_dsl.model.node_queries import symbol_at
from hon_dsl.model.steps import is_both
from hon_dsl.model.symbols import Attribute, Event, Local, Symbol, is_bookkeeping
from hon_dsl.model.types import YES_NO, ListOf
from hon_dsl.syntax import ast

from .conditions import all_of, claim, happening, source_of
from .context import Context, NotSimpleError
from .names import phase_name, spaced
from .phrases import Phrase, Sentence, heading, listed, say, sentence
from .pieces import ability, piece
from .readings import phrases_of
from .things import of_a_side, operand, thing


def visible(block: Sequence[ast.Step]) -> list[ast.Step]:
    """The steps that run and that players may see, which are those above any `bookkeeping`."""
    above = takewhile(lambda step: not is_bookkeeping(step), block)
    return [step for step in above if not isinstance(step, ast.Annotation | ast.Use)]


def instructions(context: Context, block: Sequence[ast.Step]) -> list[Sentence]:
    """A guard becomes a heading over the steps that it guards, and over no others."""
    steps = visible(block)
    said: list[Sentence] = []
    for index, step in enumerate(steps):
        if isinstance(step, ast.Guard):
            guards = list(takewhile(lambda it: isinstance(it, ast.Guard), steps[index:]))
            tests = all_of(context, [it.condition for it in ast.only(ast.Guard, guards)])
            said += _under(context, say("if ", tests), steps[index + len(guards) :])
            break
        said += _step(context, step)
    return said


def _under(context: Context, head: Phrase, block: Sequence[ast.Step]) -> Iterator[Sentence]:
    if parts := instructions(context, block):
        yield heading(head, parts, in_order=True)


def _step(context: Context, step: ast.Step) -> Iterator[Sentence]:
    match step:
        case ast.ChangeOfAnySides():
            yield sentence(_for_a_side(context, step))
        case ast.Conditional():
            then = list(_under(context, say("if ", claim(context, step.condition)), step.then))
            head = say("otherwise") if then else say("if ", claim(context, step.condition, False))
            yield from (*then, *_under(context, head, step.otherwise))
        case ast.ForEach():
            among = source_of(context, step.source)
            head = say("for each ", context.introduce(step.name, bare=True), among)
            yield from _under(context, say(head, _where(context, step.condition)), step.body)
        case ast.Repeat():
            count = operand(context, step.count)
            is_long = isinstance(step.count, ast.AnySides)
            head = (
                say("do this as many times as ", count)
                if is_long
                else say("do this ", count, " times")
            )
            yield from _under(context, head, step.body)
        case ast.Let(value=ast.Roll()) if say("the roll") not in context.names.values():
            yield sentence("make ", thing(context, step.value))
            context.names[context.model.meanings[step.name]] = say("the roll")
        case ast.Choose(quantity=None, result=None):
            yield sentence(_choice(context, step))
        case ast.Let() | ast.State() | ast.Choose() | ast.Guard() | ast.Stage() | ast.NoStacking():
            raise NotSimpleError
        case ast.Note() | ast.Overrides() | ast.Broken():
            pass
        case ast.Tell():
            told = () if step.side is None or is_both(step.side) else thing(context, step.side)
            words = Sentence(say(context.text(step.text.text)))
            yield heading(told, [words]) if told else words
        case _:
            yield sentence(effect(context, step))


def _for_a_side(context: Context, choice: ast.ChangeOfAnySides) -> Phrase:
    """The change to the first side's, said of whichever side is meant."""
    [first] = choice.then
    if not isinstance(first, ast.Change) or context.model.types[first.target] is YES_NO:
        raise NotSimpleError
    symbol = context.model.meaning(first.target, Symbol)
    context.names[symbol] = of_a_side(context, choice)
    try:
        return effect(context, first)
    finally:
        del context.names[symbol]


def effect(context: Context, step: ast.Effect) -> Phrase:
    match step:
        case ast.Assign() | ast.Increase() | ast.Decrease():
            return say(_change(context, step), _until(context, step.lifetime))
        case ast.Raise():
            return happening(context, step.event)
        case ast.Place() if context.model.meanings.get(step.where) is builtins.VALUES["nowhere"]:
            return say("take ", thing(context, step.piece), " off the board")
        case ast.Place():
            return say("place ", thing(context, step.piece), " at ", thing(context, step.where))
        case ast.Create():
            words = say("put into play ", piece(context, step.piece))
            if step.name:
                context.names[context.model.meanings[step.name]] = say(
                    f"“{spaced(step.name.text)}”"
                )
                return say(words, f", and call it “{spaced(step.name.text)}”")
            return words
        case ast.Grant():
            given = say("give ", ability(context, step.ability), " to ", thing(context, step.piece))
            return say(given, _until(context, step.lifetime))
        case ast.Revoke():
            return say(
                "take ", ability(context, step.ability), " from ", thing(context, step.piece)
            )
        case ast.Reroll():
            return say("throw the dice of ", thing(context, step.roll), " again")
        case ast.Draw():
            cards = " card to " if step.count.span.text == "1" else " cards to "
            side = thing(context, step.side) if step.side else say("each side")
            return say("deal ", operand(context, step.count), cards, side)
        case ast.SetAside():
            return say("set aside ", listed(thing(context, each) for each in step.cards))
        case ast.RemoveClasses():
            classes = listed(say(each.text) for each in step.classes)
            return say("remove all ", classes, " cards", _from_decks(context, step.source))
        case ast.Remove() if step.deck:
            cards_ = listed(thing(context, each) for each in step.items)
            return say("remove ", cards_, _from_decks(context, step.source))
        case ast.Remove() | ast.Tell():
            raise NotSimpleError
        case _:
            assert_never(step)


def _where(context: Context, condition: ast.Expr | None) -> Phrase:
    return say(" such that ", claim(context, condition)) if condition else ()


def _choice(context: Context, step: ast.Choose) -> Phrase:
    side = step.chooser.side
    lead = say("let ", thing(context, side), " choose ") if side else say("pick at random ")
    among = source_of(context, step.source) if step.source else ()
    words = say(lead, context.introduce(step.name), among, _where(context, step.condition))
    meanings = context.model.meanings
    context.names[meanings[step]] = context.names[meanings[step.name]]
    return words


def _change(context: Context, step: ast.Change) -> Phrase:
    """A list, a clause's own state and a state with no words are the program's books."""
    symbol, type_ = symbol_at(context.model, step.target), context.model.types[step.target]
    assert isinstance(symbol, Symbol)
    has_words = phrases_of(symbol) or getattr(symbol.node, "label", None)
    is_named = isinstance(symbol, Attribute) or symbol.word in ("markers", "last_turn")
    if isinstance(symbol, Local) or isinstance(type_, ListOf) or not (has_words or is_named):
        raise NotSimpleError
    if isinstance(step, ast.Assign) and type_ is YES_NO:
        if not isinstance(step.value, ast.Boolean):
            raise NotSimpleError
        return say(
            "" if step.lifetime else "from now on, ", claim(context, step.target, step.value.value)
        )
    target = thing(context, step.target)
    if isinstance(step, ast.Assign):
        return say("change ", target, " to ", thing(context, step.value))
    verb, link = ("add ", " to ") if isinstance(step, ast.Increase) else ("subtract ", " from ")
    return say(verb, operand(context, step.amount), link, target)


def _from_decks(context: Context, owner: ast.Expr) -> Phrase:
    return (
        say(" from every deck")
        if is_both(owner)
        else say(" from the deck of ", thing(context, owner))
    )


def _until(context: Context, lifetime: ast.Lifetime | None) -> Phrase:
    if lifetime is None:
        return ()
    word = lifetime.name.text
    if isinstance(context.model.meanings.get(lifetime.name), Event):
        return say(f", until “{spaced(word)}” is over")
    span = (
        "next turn"
        if lifetime.is_next
        else f"{phase_name(word)} phase"
        if lifetime.is_phase
        else word
    )
    return say(f", until the end of the {span}")
