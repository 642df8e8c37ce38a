"""Values, inputs, constants and top-level state."""

from hon_dsl.model.symbols import Constant, Event, GameState, Part, Routine, Symbol, Value, notes
from hon_dsl.model.types import NUMBER, TEXT, YES_NO
from hon_dsl.syntax import ast

from .clauses import GAME, event_function, typed
from .escaping import string
from .function import Function
from .quick_values import is_quick
from .references import References, call
from .steps import Steps


def assignment(refs: References, symbol: Constant | GameState) -> str:
    name = refs.identifier(symbol)
    if isinstance(symbol, Constant):
        is_plain = symbol.type in (NUMBER, YES_NO, TEXT)
        annotation = "" if is_plain else f": {refs.annotation(symbol.type)}"
        return f"{name}{annotation} = {refs.literal(symbol.value)}"
    assert isinstance(symbol.node, ast.State)
    initial = refs.literal(refs.model.constants[symbol.node.value])
    secret = "True" if symbol.node.secrecy else None
    declared = call(
        "module.state", string(symbol.word), refs.annotation(symbol.type), initial, secret=secret
    )
    return f"{name}: rt.State[{refs.annotation(symbol.type)}] = {declared}"


def routine(refs: References, symbol: Routine, part: Part | None = None) -> Function:
    function = (
        event_function(refs, symbol) if isinstance(symbol, Event) else _reader(refs, symbol, part)
    )
    function.description = _description(symbol)
    return function


def _description(symbol: Symbol) -> str:
    phrase = next(iter(notes(symbol.body, "reads")), symbol.word.replace("_", " "))
    phrase = " ".join(phrase.split())
    sentence = phrase.replace("{", "`").replace("}", "`").rstrip(".")
    return f"{sentence[:1].upper()}{sentence[1:]}."


def _reader(refs: References, symbol: Routine, part: Part | None) -> Function:
    node = symbol.node
    assert isinstance(node, ast.Value | ast.Input)
    steps = Steps(refs, node, part)
    returns = refs.annotation(symbol.type)
    out = steps.out = Function(
        refs.identifier(symbol), [GAME, *typed(steps, symbol.parameters)], returns
    )
    word, line = string(symbol.word), str(node.span.line)
    if isinstance(node, ast.Value):
        assert isinstance(symbol, Value)
        out.decorator = call(
            "module.value", word, line=line, quick="True" if is_quick(refs.model, symbol) else None
        )
        out.emit(f"return {steps.of(node.base)}", node)
    else:
        out.decorator = call(
            "module.input",
            word,
            line=line,
            required="False" if node.default and not node.on_faces else None,
            on_faces="True" if node.on_faces else None,
            label=string(node.label.text) if node.label else None,
        )
        arguments = [string(symbol.key), *steps.variables.values()]
        if node.default:
            keyword = "on_faces" if node.on_faces else "default"
            arguments.append(f"{keyword}=lambda: {steps.of(node.default)}")
        answer = steps.namer.take("answer")
        out.emit(f"{answer}: {returns} = {call('game.look_up', *arguments)}", node)
        out.emit(f"return {answer}")
    return out
