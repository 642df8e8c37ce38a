"""What each line of a definition says: its author's sentence, a generated one, or its code."""

from collections.abc import Callable, Iterator
from typing import NamedTuple, assert_never

from hon_dsl.model import Model
from hon_dsl.model.symbols import Definition, Local, Member, is_bookkeeping
from hon_dsl.model.types import YES_NO
from hon_dsl.syntax import ast

from . import clauses
from .context import Context, NotSimpleError
from .endings import ending, precedence
from .names import noun, side_name, spaced
from .phrases import Sentence, heading, listed, plain, say, sentence
from .pieces import ability
from .readings import noun_phrase, statement
from .source import code_of
from .steps import instructions, visible
from .things import fixed, thing

_LONGEST_SENTENCE = 240
_MOST_SENTENCES = 8
_HOOKS = {"modify": "change", "forbid": "forbid", "allow": "allow"}


class Said(NamedTuple):
    line: ast.Node
    sentence: Sentence
    moment: ast.Moment | ast.ActionEnd | ast.Setup | None = None
    """When it applies, if it belongs at one moment. The sentence itself does not say that."""


def said_by(context: Context, line: ast.Member) -> Iterator[Said]:
    own = (
        line
        if isinstance(line, ast.Setup)
        else line.moment
        if isinstance(line, ast.Timed)
        else None
    )
    if isinstance(line, ast.Note):
        yield from _written(context, line, (line,) if line.moment else (), None)
    elif isinstance(line, ast.Example | ast.Map | ast.Army | ast.Victory):
        return
    elif isinstance(line, ast.Play):
        # The games of a line with an `x` count are said once.
        alike = [it for it in context.part.body if it.span == line.span] if context.part else [line]
        if line is alike[0]:
            yield Said(line, _game(context, line, len(alike)))
    else:
        written = list(_written(context, line, getattr(line, "body", ()), own))
        yield from written
        # A text that is placed at a moment may be only a reminder, so it does not replace the line.
        if any(each.moment is own for each in written):
            if isinstance(line, ast.Ends) and context.part:
                yield from (Said(line, it) for it in precedence(context.part.definition, line))
        elif not is_hidden(line):
            context.expect(line)
            found = or_code(line, lambda: _generated(context, line))
            yield from (Said(line, each, own) for each in found)


def is_hidden(line: ast.Node | None) -> bool:
    """Whether it has a `bookkeeping` mark, with nothing above that but guards and names."""
    body = getattr(line, "body", ())
    return any(map(is_bookkeeping, body)) and all(
        isinstance(it, ast.ReadOnly) for it in visible(body)
    )


def _written(
    context: Context,
    line: ast.Node,
    block: ast.Lines,
    own: ast.Moment | ast.ActionEnd | ast.Setup | None,
) -> Iterator[Said]:
    given = blanks_of(context.model, line)
    for note in ast.only(ast.Note, block):
        for text in note.texts if note.keyword.text == "text" else ():
            yield Said(line, Sentence(say(context.text(text.text, given))), note.moment or own)


def blanks_of(model: Model, line: ast.Node | None) -> dict[str, str]:
    """Words for a line's own parameters in its `text`. A single letter is shown as its kind."""
    named = (*getattr(line, "patterns", ()), *(it.name for it in getattr(line, "parameters", ())))
    return {
        each.word: f"the {spaced(each.word) if each.word[1:] else noun(each.type)}"
        for each in map(model.meanings.get, named)
        if isinstance(each, Local)
    }


def or_code(line: ast.Node, generate: Callable[[], list[Sentence]]) -> list[Sentence]:
    try:
        found = generate()
        lengths = [len(plain(it.words)) for it in _flattened(found)]
        if len(lengths) <= _MOST_SENTENCES and max(lengths, default=0) <= _LONGEST_SENTENCE:
            return found
    except NotSimpleError:
        pass
    return [Sentence(say(_title(line)), code=code_of(line))]


def _title(line: ast.Node) -> str:
    """The summary of a fold."""
    if isinstance(line, ast.Hook):
        verb = _HOOKS.get(line.keyword.text, f"run {line.keyword.text}")
        return f"The steps that {verb} “{spaced(line.subject.text)}”"
    name = getattr(line, "name", None)
    return f"The steps of “{spaced(name.text)}”" if name else "The steps that run"


def _flattened(sentences: list[Sentence] | tuple[Sentence, ...]) -> Iterator[Sentence]:
    for each in sentences:
        yield each
        yield from _flattened(each.parts)


def _generated(context: Context, line: ast.Member) -> list[Sentence]:
    match line:
        case ast.Hook() | ast.Action():
            said = (
                clauses.hook(context, line)
                if isinstance(line, ast.Hook)
                else clauses.action(context, line)
            )
            return [said, *_precedence(context, line.body, "This")]
        case ast.Timed() | ast.Setup():
            return [*instructions(context, line.body), *_precedence(context, line.body, "This")]
        case ast.Overrides():
            return _precedence(context, (line,), "All of this")
        case ast.Require():
            return [Sentence(say(context.text(line.message.text)))]
        case ast.Uses() if line.keyword.text == "rule":
            return [sentence("also use ", listed(ability(context, it) for it in line.references))]
        case ast.State() if (
            line.name.text == "markers" and context.part and context.part.definition.bearer
        ):
            return [sentence("markers at the start: ", thing(context, line.value))]
        case ast.State():
            return _first_value(context, line)
        case ast.Lasts():
            period = line.lifetime.name.text
            return [sentence(f"if its bearer leaves play, it works until the end of the {period}")]
        case ast.Team():
            sides = listed(say(side_name(each.text)) for each in line.sides)
            return [sentence(sides, f" win or lose together, as {side_name(line.name.text)}")]
        case ast.SideDeck():
            sides = listed(say(side_name(each.text)) for each in line.sides)
            return [sentence(f"the {line.name.text} is used for ", sides)]
        case ast.Mirror() | ast.Verdict() | ast.Report():
            return []
        case ast.Ends() | ast.Part() | ast.Assume() | ast.Fact():
            return ending(context, line)
        case ast.DecidedBy():
            scenario = fixed(context.model.meaning(line.scenario, Definition))
            return [sentence("whoever wins ", scenario, " wins the campaign")]
        case ast.Value() | ast.Input() | ast.Let() | ast.Uses():
            return []  # These only give names to what other lines say.
        case ast.Sides() | ast.Turns() | ast.Initiative() | ast.Map() | ast.Army() | ast.Victory():
            return []  # A sheet lays these out as tables and drawings.
        case ast.Note() | ast.Example() | ast.Play():
            return []  # `said_by` has dealt with these.
        case ast.Costs() | ast.Always() | ast.BorneBy() | ast.Broken():
            return []
        case _:
            assert_never(line)


def _first_value(context: Context, line: ast.State) -> list[Sentence]:
    """A state that starts at nothing, and has no floor, needs no sentence of its own."""
    state = context.model.meanings[line.name]
    # A score's floor is often there only for the proof.
    is_only_a_score = line.name.text in state.owner.facts and not _may_fall(context, state)
    if not (context.model.constants[line.value] or (line.floor and not is_only_a_score)):
        return []
    if state.type is YES_NO:
        return [sentence("at the start, ", statement(context, state, {}))]
    floor = f", and never less than {line.floor.least.value}" if line.floor else ""
    start = say(noun_phrase(context, state, {}), ": ", thing(context, line.value))
    return [sentence(start, " at the start", floor)]


def _may_fall(context: Context, state: Member) -> bool:
    steps = (it for it in state.owner.node.walk() if isinstance(it, ast.Assign | ast.Decrease))
    return any(context.model.meanings.get(each.target) is state for each in steps)


def _precedence(context: Context, block: ast.Lines, subject: str) -> list[Sentence]:
    named = tuple(it for line in ast.only(ast.Overrides, block) for it in line.targets)
    return (
        [sentence(subject, " takes precedence over ", clauses.targets(context, named))]
        if named
        else []
    )


def carried(context: Context, line: ast.Assignment) -> list[Sentence]:
    """What a campaign gives one input of a scenario."""

    def generate() -> list[Sentence]:
        name = noun_phrase(context, context.model.meanings[line.name], {})
        return [sentence(name, ": ", thing(context, line.value))]

    return or_code(line, generate)


def _game(context: Context, line: ast.Play, times: int) -> Sentence:
    words = say("play ", fixed(context.model.meaning(line.scenario, Definition)))
    words = say(words, f" {times} times" * (times > 1))
    written = [each.sentence for each in _written(context, line, line.body, None)]
    parts = written or [it for each in line.inputs or () for it in carried(context, each)]
    if not written and (afterwards := after_the_game(context, line)):
        parts.append(
            heading(
                say("after each game" if times > 1 else "when it is over"),
                afterwards,
                in_order=True,
            )
        )
    return heading(words, parts) if parts else sentence(words)


def after_the_game(context: Context, line: ast.Play) -> list[Sentence]:
    context.expect(line)
    return or_code(line, lambda: instructions(context, line.body))
