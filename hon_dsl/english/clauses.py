"""Simple hooks and actions as sentences."""

from hon_dsl.model.symbols import Definition, Event, Local, Routine, notes
from hon_dsl.model.types import SIDE, YES_NO, ListOf
from hon_dsl.syntax import ast

from .conditions import all_of, source_of
from .context import Context, NotSimpleError, is_countable
from .names import a_noun, noun, phase_name, spaced
from .phrases import Phrase, Sentence, heading, listed, say, sentence
from .readings import filled, is_spoken, noun_phrase, statement
from .steps import instructions, visible
from .things import fixed, operand, thing

_STAGES = {
    "set": "count {value} as {amount}",
    "add": "add {amount} to {value}",
    "subtract": "subtract {amount} from {value}",
    "multiply": "multiply {value} by {amount}",
    "divide": "divide {value} by {amount}, rounding down",
    "at least": "count {value} as at least {amount}",
    "at most": "count {value} as at most {amount}",
}


def hook(context: Context, line: ast.Hook) -> Sentence:
    subject, keyword = context.model.meaning(line.subject, Routine), line.keyword.text
    given = _patterns(context, line, subject)
    if not isinstance(subject, Event):
        return _modify(context, line, subject, given)
    event = statement(context, subject, given)
    if keyword == "forbid":
        return sentence("it is not allowed that ", event, _provided(context, line))
    if keyword == "allow":
        lead = say("in spite of ", targets(context, line.despite or ()), ", it is allowed that ")
        return sentence(lead, event, _provided(context, line))
    if keyword != "instead of":
        return heading(say(keyword, " ", event), instructions(context, line.body), in_order=True)
    guards = ast.only(ast.Guard, line.body)
    if visible(line.body)[: len(guards)] != guards:
        raise NotSimpleError
    lead = say("when it would happen that ", event)
    if guards:
        lead = say(lead, ", and ", all_of(context, [each.condition for each in guards]))
    rest = instructions(context, visible(line.body)[len(guards) :])
    if rest:
        return heading(say(lead, ", do this instead"), rest, in_order=True)
    if len(visible(line.body)) < sum(not isinstance(it, ast.Annotation) for it in line.body):
        raise NotSimpleError
    return sentence(lead, ", it does not")


def targets(context: Context, named: tuple[ast.Target, ...]) -> Phrase:
    return listed(fixed(context.model.meaning(each.name, Definition)) for each in named)


def _patterns(context: Context, line: ast.Hook, subject: Routine) -> dict[str, Phrase]:
    given: dict[str, Phrase] = {}
    meanings = context.model.meanings
    used = {meanings.get(it) for step in visible(line.body) for it in step.walk()}
    patterns = [*line.patterns, *[None] * len(subject.parameters)]
    pairs = list(zip(subject.parameters, patterns, strict=False))
    context.cast += (it.type for it, p in pairs if p is None or p.value.span.text == "_")
    for parameter, pattern in pairs:
        type_ = context.model.pattern_types[pattern] if pattern else parameter.type
        local = meanings.get(pattern) if pattern else None
        is_used = local is not None and local in used
        is_anything = pattern is None or pattern.value.span.text == "_" or local is not None
        if not is_spoken(subject, parameter):
            # The sentence has no place to say what this argument has to be.
            if not is_anything or is_used or type_ != parameter.type:
                raise NotSimpleError
        elif pattern and is_used:
            given[parameter.word] = context.introduce(pattern)
        elif pattern and not (is_anything or pattern.type):
            given[parameter.word] = thing(context, pattern.value)
        elif is_anything:
            free = a_noun(type_) if is_countable(type_) else f"[any {noun(type_)}]"
            given[parameter.word] = say(free)
        else:
            raise NotSimpleError
    return given


def _provided(context: Context, line: ast.Hook) -> Phrase:
    steps = visible(line.body)
    if ast.only(ast.Let, steps) or ast.only(ast.Guard, steps) != ast.only(ast.Guard, line.body):
        raise NotSimpleError
    tests = [each.condition for each in ast.only(ast.Guard, steps)]
    return say(", if ", all_of(context, tests)) if tests else ()


def _modify(context: Context, line: ast.Hook, value: Routine, given: dict[str, Phrase]) -> Sentence:
    stages = ast.only(ast.Stage, line.body)
    if len(stages) > 1 or isinstance(value.type, ListOf):
        raise NotSimpleError
    [stage] = stages
    if value.type is not YES_NO:
        amount = (thing if stage.keyword.text == "set" else operand)(context, stage.amount)
        blanks = {"value": noun_phrase(context, value, given), "amount": amount}
        words = filled(context, _STAGES[stage.keyword.text], blanks)
    elif isinstance(stage.amount, ast.Boolean):
        words = statement(context, value, given, holds=stage.amount.value)
    else:
        raise NotSimpleError
    once = ". Several copies of this count only once" if ast.only(ast.NoStacking, line.body) else ""
    return sentence(words, _provided(context, line), once)


def action(context: Context, line: ast.Action) -> Sentence:
    """Its `reads` phrase says what the player does, and its steps what follows."""
    meanings, written = context.model.meanings, notes(line.body, "reads")
    if line.parameters[1:]:
        raise NotSimpleError
    given: dict[str, Phrase] = {}
    for each in line.parameters:
        among = source_of(context, each.among) if each.among else ()
        given[each.name.text] = say(context.introduce(each.name), among)
    if bearer := context.part and meanings.get(context.part.node):
        given["self"] = say(f"this {noun(bearer.type)}")
    if written and all(f"{{{it.name.text}}}" in written[0].lower() for it in line.parameters):
        doing = filled(context, written[0], given)
    else:
        named = listed(given[each.name.text] for each in line.parameters)
        doing = say(
            f"take the action “{spaced(line.name.text)}”", say(" with ", named) if named else ()
        )
    phases = listed((say(phase_name(each.text)) for each in line.phases or ()), "or")
    who = thing(context, line.side) if line.side else _actor(context, line)
    lead = say(say("in the ", phases, " phase, ") if phases else (), who, " may ", doing)
    steps = visible(line.body)
    guards = ast.only(ast.Guard, steps)
    if steps[: len(guards)] != guards or guards != ast.only(ast.Guard, line.body):
        raise NotSimpleError
    lead = say(
        lead, say(", if ", all_of(context, [it.condition for it in guards])) if guards else ()
    )
    rest = instructions(context, steps[len(guards) :])
    return heading(lead, rest, in_order=True) if rest else sentence(lead)


def _actor(context: Context, line: ast.Action) -> Phrase:
    actor = context.model.meaning(line, Local)
    if actor.word == "self":
        return say(f"the owner of this {noun(actor.type)}")
    return say("a player") if actor.type is SIDE else say(f"the owner of the {noun(actor.type)}")
