"""Examples as short stories, a sentence for each line."""

from collections.abc import Iterator
from itertools import takewhile
from typing import assert_never

from hon_dsl.model.node_queries import operands
from hon_dsl.model.symbols import Example, Local, Routine, is_bookkeeping, notes
from hon_dsl.model.types import SIDE, YES_NO
from hon_dsl.syntax import ast

from .clauses import targets
from .conditions import claim, happening
from .context import Context, NotSimpleError
from .endings import result
from .names import moment, phase_name, spaced
from .phrases import Phrase, Sentence, heading, listed, say, sentence
from .pieces import ability, piece
from .readings import filled, noun_phrase, statement
from .source import code_of
from .steps import effect
from .things import arguments_of, thing


def story(context: Context, example: Example) -> Iterator[Sentence]:
    body = example.node.body
    if any(map(is_bookkeeping, takewhile(lambda line: isinstance(line, ast.Note), body))):
        return
    if written := notes(body, "text"):
        yield from (Sentence(say(context.text(each))) for each in written)
        return
    for line, following in zip(body, (*body[1:], None), strict=True):
        if is_bookkeeping(line):
            return
        try:
            if said := _line(context, line, is_refused=isinstance(following, ast.ThenRefused)):
                yield said
        except NotSimpleError:
            yield Sentence((), code=code_of(line))


def name_in_example(word: str) -> str:
    return spaced(word).title()


def _named(context: Context, name: ast.Word) -> Phrase:
    context.names[context.model.meanings[name]] = words = say(name_in_example(name.text))
    return words


def _line(context: Context, line: ast.ExampleLine, *, is_refused: bool) -> Sentence | None:
    match line:
        case ast.Uses():
            return sentence("in force: ", listed(ability(context, it) for it in line.references))
        case ast.GivenPiece():
            return sentence(_named(context, line.name), " is ", piece(context, line.piece))
        case ast.GivenValues():
            supposed = filter(None, [_supposed(context, each) for each in line.assignments])
            parts = list(map(sentence, supposed))
            return heading(say("suppose"), parts) if parts else None
        case ast.GivenRolls():
            dice = "the dice will show " if line.faces[1:] else "the die will show "
            return sentence(dice, listed((thing(context, it) for it in line.faces), "then"))
        case ast.GivenAnswers():
            answers = (thing(context, each) for each in line.answers)
            return sentence("the players will choose ", listed(answers, "and then"))
        case ast.GivenClock():
            return sentence("it is ", listed(say(_clock(each)) for each in line.settings))
        case ast.GivenFirst():
            return sentence("the players put ", targets(context, line.targets), " first")
        case ast.GivenEffect():
            return sentence(effect(context, line.step))
        case ast.WhenStart():
            return sentence("the game starts")
        case ast.WhenEnd():
            return sentence("the game ends")
        case ast.WhenReaches():
            return sentence(
                "play reaches ", moment(line.moment).removeprefix("at ").replace("each ", "the ")
            )
        case ast.WhenEffect():
            return sentence(
                "a rule would have it that " * is_refused, happening(context, line.step.event)
            )
        case ast.WhenDoes():
            actor = thing(context, line.actor)
            who = actor if context.model.types[line.actor] is SIDE else say("the owner of ", actor)
            return sentence(
                who, " tries to " if is_refused else " chooses to ", _doing(context, line, actor)
            )
        case ast.ThenResult():
            return sentence("result: ", result(line.winner.text, line.tier))
        case ast.ThenDraw():
            return sentence("result: ", result("draw", line.tier))
        case ast.ThenGoesOn():
            return sentence("result: play goes on")
        case ast.ThenRefused():
            by = say(" by ", targets(context, (line.by,))) if line.by else ()
            return sentence("result: that is not allowed", by)
        case ast.ThenHolds():
            tests = operands(line.condition, "and")
            return heading(say("result"), [sentence(_outcome(context, each)) for each in tests])
        case ast.Vary():
            context.names[context.model.meanings[line.name]] = say(f"“{line.label.text}”")
            return None
        case ast.GivenSides() | ast.Chance() | ast.Note() | ast.Broken():
            return None
        case _:
            assert_never(line)


def _outcome(context: Context, test: ast.Expr) -> Phrase:
    """An equation needs no verb, and so none that agrees with its subject."""
    match test:
        case ast.Binary(left=left, operator=ast.Keyword(text="=="), right=right):
            if context.model.types[left] is not YES_NO:
                return say(thing(context, left), " = ", thing(context, right))
    return claim(context, test)


def _clock(setting: ast.TurnSetting | ast.PartSetting | ast.PhaseSetting) -> str:
    if isinstance(setting, ast.PhaseSetting):
        return f"the {phase_name(setting.phase.text)} phase"
    is_turn = isinstance(setting, ast.TurnSetting)
    return f"{'turn' if is_turn else 'part'} {setting.children()[0].span.text}"


def _supposed(context: Context, given: ast.Assignment) -> Phrase:
    symbol, blanks = context.model.meanings[given.name], {}
    if isinstance(given.value, ast.Call) and given.value.name.text == "named":
        context.names[symbol] = thing(context, given.value)
        return ()
    if isinstance(symbol, Local):
        return say(_named(context, given.name), " is ", thing(context, given.value))
    if isinstance(symbol, Routine):
        blanks = {each.word: say("anything") for each in symbol.parameters}
        blanks |= arguments_of(context, symbol, ast.Call(given.span, given.name, given.arguments))
    if symbol.type is YES_NO and isinstance(given.value, ast.Boolean):
        return statement(context, symbol, blanks, holds=given.value.value)
    return say(noun_phrase(context, symbol, blanks), " = ", thing(context, given.value))


def _doing(context: Context, line: ast.WhenDoes, actor: Phrase) -> Phrase:
    word, arguments = line.action.name.text, [thing(context, it) for it in line.action.arguments]
    if word == "end_phase":
        return say("end the phase")
    own = [context.part] if context.part else []
    parts = (
        *own,
        *(it for pack in (context.pack, *reversed(context.pack.sees)) for it in pack.parts),
    )
    for action in (it for part in parts for it in ast.only(ast.Action, part.body)):
        is_meant = action.name.text == word and len(action.parameters) == len(arguments)
        if is_meant and (written := notes(action.body, "reads")):
            given = dict(zip((it.name.text for it in action.parameters), arguments, strict=True))
            return filled(context, written[0], given | {"self": actor})
    return say(
        f"take the action “{spaced(word)}”", say(" with ", listed(arguments)) if arguments else ()
    )
