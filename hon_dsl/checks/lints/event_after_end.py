from collections.abc import Iterator

from hon_dsl.checks.queries import find_all, nonempty_parts
from hon_dsl.diagnostics import Code, Diagnostic, plural
from hon_dsl.model import Model
from hon_dsl.model.symbols import Pack
from hon_dsl.syntax import ast

CODE = Code(
    "event-after-end",
    "warning",
    "Something is set to happen on a turn after the game has ended.",
    """
    The game is over before that turn or part comes, so the steps never run. Either the event is
    on the wrong turn, or the scenario is shorter than its author thought.
    """,
    bad="""
    scenario "The Ford":
      sides us, germany
      turns 4
      at end of turn 5:
        tell germany "The reserve may enter."
      victory:
        draw otherwise
    """,
    good="""
    scenario "The Ford":
      sides us, germany
      turns 4
      at end of turn 3:
        tell germany "The reserve may enter."
      victory:
        draw otherwise
    """,
)


def check(_model: Model, pack: Pack) -> Iterator[Diagnostic]:
    for part in nonempty_parts(pack):
        lengths = part.definition.turns
        moments = (clause.moment for clause in ast.only(ast.Timed, part.body))
        placed = (note.moment for note in find_all(part.node, ast.Note) if note.moment)
        for moment in ast.only(ast.Moment, (*moments, *placed)) if lengths else ():
            if moment.part and moment.part.value > len(lengths):
                message = f"This never happens: the game has {plural(len(lengths), 'part')}."
                yield Diagnostic(CODE, moment.part.span, message, "Correct the part.")
                continue
            last = lengths[moment.part.value - 1] if moment.part else max(lengths)
            for turn in () if part.definition.is_open_ended else moment.turns or ():
                if turn.value > last > 0:
                    message = f"This never happens: the last turn is {last}."
                    yield Diagnostic(CODE, turn.span, message, "Correct the turn, or `turns`.")
