"""A timed event on a turn, or in a part, that the scenario does not have. It never runs."""

from collections.abc import Iterator

from hon_dsl.diagnostics import Code, Diagnostic, plural
from hon_dsl.model import Model
from hon_dsl.model.symbols import Part
from hon_dsl.syntax import ast


def check(_model: Model, part: Part) -> Iterator[Diagnostic]:
    lengths = part.definition.turns
    moments = (clause.moment for clause in ast.only(ast.Timed, part.body))
    for moment in ast.only(ast.Moment, moments) if lengths else ():
        if moment.part and moment.part.value > len(lengths):
            message = f"This never happens: the game has {plural(len(lengths), 'part')}."
            yield Diagnostic(Code.EVENT_AFTER_END, moment.part.span, message, "Correct the part.")
            continue
        last = lengths[moment.part.value - 1] if moment.part else max(lengths)
        for turn in moment.turns or ():
            if turn.value > last:
                message = f"This never happens: the last turn is {last}."
                yield Diagnostic(
                    Code.EVENT_AFTER_END, turn.span, message, "Correct the turn, or `turns`."
                )
