"""The lines of an example."""

from typing import assert_never

from hon_dsl.diagnostics import codes
from hon_dsl.syntax import ast

from . import builtins, words
from .clauses import check_targets
from .definitions import check_uses
from .expressions import arguments, check, coerce, condition, infer, unchecked
from .moments import check_moment, check_phase
from .names import Names
from .odds import check_layout, check_vary
from .pieces import check_piece
from .placement import check_notes
from .scenarios.campaigns import scenarios_of
from .scenarios.lines import sides_of
from .scope import Scope
from .steps import check_step, declare, name_value
from .symbols import Definition, Example, Fact, Input, Local, Member, Pack, Symbol
from .types import ANY, SIDE, UNKNOWN, Type, as_kind, fits


def check_examples(scope: Scope) -> None:
    firsts: dict[tuple[object, str], Example] = {}
    for example in (*scope.pack.examples, *scope.pack.odds):
        noun = "table of odds" if isinstance(example.node, ast.Odds) else "example"
        what = f'The {noun} "{example.name}"'
        if (first := firsts.setdefault((example.part, what), example)) is not example:
            scope.names.report_duplicate(what, example.node.name, first.node.name.span)
        _check_example(scope.but(part=example.part, example=example), example)


def _check_example(scope: Scope, example: Example) -> None:
    body = example.node.body
    if scope.definition and scope.definition.kind == "campaign":
        scope = scope.but(played=scope.names.memoized(scenarios_of, scope.definition))
    elif not scope.scenario:
        example.sides = sides_of(scope, _side_words(scope, body))
    if isinstance(example.node, ast.Odds):
        check_layout(scope, example.node)
    elif not any(isinstance(line, ast.Then | ast.Broken) for line in body):
        message = "This example expects nothing."
        scope.report(codes.MISSING, example.node.name, message, "Add a `then` line.")
    check_notes(scope, body, "example")
    has_played = False
    judges = scope.scenario and not example.node.plays
    for line in body:
        has_played |= isinstance(line, ast.When | ast.Broken)
        if isinstance(line, ast.ThenRefused) and not (has_played or judges):
            scope.report(
                codes.MISPLACED, line, "Nothing has been tried yet.", "Put a `when` line above."
            )
        elif scope.played is not None and not isinstance(line, _IN_CAMPAIGNS):
            scope.report(codes.MISPLACED, line, *_ONLY_RESULTS)
        elif scope.played is None and isinstance(line, ast.WhenEnd):
            message = "Only a campaign's example can end a game by saying so."
            scope.report(codes.MISPLACED, line, message, "Write `when play reaches end of turn 6`.")
        else:
            scope = _check_line(scope, line) or scope


_ONLY_RESULTS = (
    "A campaign's example only gives results and reads what follows from them.",
    'Write, say, `given "The Ford".winner = us`.',
)
_IN_CAMPAIGNS = (
    ast.GivenValues,
    ast.WhenEnd,
    ast.ThenHolds,
    ast.ThenResult,
    ast.ThenDraw,
    ast.ThenGoesOn,
    ast.Note,
    ast.Broken,
)


def _side_words(scope: Scope, body: ast.Lines) -> list[ast.Word]:
    if declared := [word for line in ast.only(ast.GivenSides, body) for word in line.names]:
        return declared
    bound = {"nobody", *(line.name.text for line in ast.only(ast.GivenPiece, body))}
    bound |= {line.name.text for line in ast.only(ast.Vary, body)}
    bound |= {it.name.text for line in ast.only(ast.GivenValues, body) for it in line.assignments}
    found: dict[str, ast.Word] = {}
    details = (each for line in ast.only(ast.GivenPiece, body) for each in line.piece.details)
    for setting in ast.only(ast.Setting, details):
        word = setting.value
        if setting.name.text == "side" and isinstance(word, ast.Word) and word.text not in bound:
            known = scope.names.peek(scope.pack, word, scope.names.values)
            if not (known and known.type is SIDE):
                found.setdefault(word.text, word)
    return list(found.values())


def _check_line(scope: Scope, line: ast.ExampleLine) -> Scope | None:
    match line:
        case ast.Uses():
            check_uses(scope, line)
        case ast.Vary():
            return check_vary(scope, line)
        case ast.Chance():
            condition(scope, line.condition)
        case ast.GivenPiece():
            blueprint = check_piece(scope, line.piece)
            return declare(scope, line.name, blueprint.kind if blueprint else UNKNOWN)
        case ast.GivenValues():
            for assignment in line.assignments:
                scope = _given_value(scope, assignment)
            return scope
        case ast.GivenAnswers():
            for answer in line.answers:
                infer(scope, answer)
        case ast.GivenSides() if scope.scenario:
            scope.report(
                codes.MISPLACED, line, "The scenario has its own sides.", "Remove this line."
            )
        case ast.GivenClock():
            for setting in ast.only(ast.PhaseSetting, line.settings):
                check_phase(scope, setting.phase)
        case ast.GivenFirst():
            check_targets(scope, line.targets)
        case ast.GivenEffect() | ast.WhenEffect():
            check_step(scope, line.step)
        case ast.WhenReaches():
            check_moment(scope, line.moment)
        case ast.WhenDoes():
            _when_does(scope, line)
        case ast.ThenResult() | ast.ThenDraw() | ast.ThenGoesOn():
            _then_result(scope, line)
        case ast.ThenRefused() if line.by:
            check_targets(scope, (line.by,))
        case ast.ThenHolds():
            return condition(scope, line.condition)
        case (
            ast.GivenSides()
            | ast.GivenRolls()
            | ast.WhenStart()
            | ast.WhenEnd()
            | ast.ThenRefused()
        ):
            pass
        case ast.Note() | ast.Broken():
            pass
        case _:
            assert_never(line)
    return None


def _given_value(scope: Scope, given: ast.Assignment) -> Scope:
    name, names = given.name, scope.names
    symbol: Symbol | None
    if name.qualifier is not None:
        if (symbol := words.resolve(scope, name)) is None:
            return scope
    else:
        symbol = scope.member(name.text) or names.peek(scope.pack, name, names.values)
        symbol = builtins.CLOCK_FACTS[0] if name.text == "turn" else symbol
    is_supplied = isinstance(symbol, Member) and symbol.role in ("input", "zone")
    is_supplied |= scope.played is not None and name.qualifier is not None
    if isinstance(symbol, Member) and symbol.owner is scope.definition:
        is_a_score = symbol.word in symbol.owner.facts or "." in symbol.word
        is_supplied |= is_a_score or scope.played is not None
    if symbol and (
        is_supplied or isinstance(symbol, Fact | Input) or symbol in builtins.CLOCK_FACTS
    ):
        owner = getattr(symbol, "owner", None)
        is_worked_out = owner is scope.definition and isinstance(symbol, Fact)
        if scope.played is not None and (is_worked_out or not isinstance(owner, Definition)):
            scope.report(codes.MISPLACED, name, *_ONLY_RESULTS)
            return scope
        scope.model.meanings[name], scope.model.types[name] = symbol, symbol.type
        if given.arguments:
            wanted = symbol.parameters if isinstance(symbol, Input) else []
            arguments(scope, given, given.arguments, f"`{symbol}`", wanted)
        check(scope, given.value, symbol.type, f"`{symbol}`")
        return scope
    if isinstance(symbol, Member) or given.arguments or name.qualifier is not None:
        advice = f"To change a state, write `given set {name.span.text} to …`."
        scope.report(codes.TYPE_MISMATCH, name, f"`{name.text}` is not a fact or an input.", advice)
        return scope
    if (
        scope.definition
        and scope.definition.kind in ("scenario", "campaign")
        and _is_plain(given.value)
    ):
        facts = scope.definition.facts
        names.report_unknown(scope.pack, name, "fact", facts, "Declare it with `fact`.")
        return scope.binding(name, UNKNOWN)
    return name_value(scope, name, given.value)


def _is_plain(value: ast.Expr) -> bool:
    """A bare number in a scenario's example is a fact misspelt, not a name for that number."""
    return isinstance(value, ast.Number | ast.Boolean | ast.Negative)


def _when_does(scope: Scope, line: ast.WhenDoes) -> None:
    actor = infer(scope, line.actor, SIDE)
    if not as_kind(actor):
        coerce(scope, line.actor, actor, SIDE, "Whoever acts")
    call = line.action
    scope.check_plain(call.name)
    if call.name.text == "end_phase":
        arguments(scope, call, call.arguments, "`end_phase`", [])
        return
    wanted = scope.names.memoized(_wanted_by, scope.pack, call.name.text, len(call.arguments))
    if wanted is None:
        is_event = scope.names.peek(scope.pack, call.name, scope.names.events)
        advice = f"It is an event: write `when {call.name.text}(…)`." if is_event else ""
        known = () if is_event else scope.names.actions
        scope.names.report_unknown(scope.pack, call.name, "action", known, advice)
        unchecked(scope, call.arguments)
        return
    arguments(scope, call, call.arguments, f"`{call.name.text}`", wanted)


def _wanted_by(names: Names, pack: Pack, word: str, count: int) -> list[Local] | None:
    """The parameters of the actions of that name, if there are any such actions."""
    visible = (pack, *pack.sees)
    signatures = [
        [names.model.meanings.get(each.name) or Local(each.name.text) for each in action.parameters]
        for home, action in names.actions.get(word, ())
        if home in visible
    ]
    if not signatures:
        return None
    same_length = [each for each in signatures if len(each) == count] or signatures
    return [
        Local(each.word, type=_offered_type(same_length, i))
        for i, each in enumerate(same_length[0])
    ]


def _offered_type(signatures: list[list[Symbol]], index: int) -> Type:
    """An example may offer an action the wrong kind of piece, to show that it is refused."""
    types = [each[index].type for each in signatures if index < len(each)]
    if not all(fits(each, types[0]) or (as_kind(each) and as_kind(types[0])) for each in types):
        return ANY
    return builtins.PIECE if as_kind(types[0]) else types[0]


def _then_result(scope: Scope, line: ast.Then) -> None:
    if not (scope.definition and scope.definition.kind in ("scenario", "campaign")):
        scope.report(
            codes.MISPLACED, line, "Only a scenario has a result.", "Move the example into one."
        )
    elif isinstance(line, ast.ThenResult):
        words.winner_called(scope, line.winner, ("nobody",))
