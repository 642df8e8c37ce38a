"""What a value, an input or an event means."""

from hon_dsl.model.node_queries import formula_of
from hon_dsl.model.symbols import Event, Routine, Symbol, notes
from hon_dsl.model.types import YES_NO
from hon_dsl.syntax import ast

from .conditions import claim
from .context import Context, NotSimpleError
from .definitions import is_hidden, or_code
from .names import spaced
from .phrases import Sentence, heading, say, sentence
from .readings import noun_phrase, statement
from .steps import instructions
from .things import thing


def meaning(context: Context, symbol: Symbol) -> list[Sentence]:
    node = symbol.node
    if not (node and isinstance(symbol, Routine)) or notes(symbol.body, "text") or is_hidden(node):
        return []
    context.expect(node)
    return or_code(node, lambda: _generated(context, symbol))


def _generated(context: Context, routine: Routine) -> list[Sentence]:
    context.names |= {each: say(f"[{spaced(each.word)}]") for each in routine.parameters}
    given = {each.word: context.names[each] for each in routine.parameters}
    if isinstance(routine, Event):
        happens = statement(context, routine, given)
        if ast.only(ast.Guard, routine.body):
            raise NotSimpleError
        steps = instructions(context, routine.body)
        return [
            heading(say("when ", happens), steps, in_order=True) if steps else sentence(happens)
        ]
    formula, is_test = formula_of(routine), routine.type is YES_NO
    name = (statement if is_test else noun_phrase)(context, routine, given)
    if formula is None:
        return [sentence("whether " * is_test, name)]
    if is_test:
        return [sentence(name, " if ", claim(context, formula))]
    return [sentence(name, " is ", thing(context, formula))]
