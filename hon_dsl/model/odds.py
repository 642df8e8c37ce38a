"""What an `odds` block has that an example has not."""

from math import prod

from hon_dsl.diagnostics import codes
from hon_dsl.syntax import ast

from .expressions import constant
from .model import Model
from .scope import Scope
from .steps import declare
from .types import ANY, UNKNOWN, ListOf

MOST_ROWS = 100
_AFTER_PLAY = ast.When | ast.Then | ast.Chance | ast.Note | ast.Broken


def check_layout(scope: Scope, odds: ast.Odds) -> None:
    """The set-up has to come before the play, since only the play is repeated for each throw."""
    is_whole = not ast.only(ast.Broken, odds.body)
    if not odds.plays:
        if is_whole:
            scope.report(codes.MISSING, odds.name, "Nothing happens here.", "Add a `when` line.")
        return
    if is_whole and not ast.only(ast.Chance, odds.body):
        advice = 'Add a line such as `chance "It is hit" if squad.steps < 2`.'
        scope.report(codes.MISSING, odds.name, "This asks for no chance.", advice)
    has_played = False
    labels: dict[str, ast.Chance] = {}
    for line in odds.body:
        if has_played and not isinstance(line, _AFTER_PLAY):
            message = "The odds start from one position, so this is too late."
            scope.report(codes.MISPLACED, line, message, "Move it above the first `when`.")
        elif isinstance(line, ast.Chance):
            if not has_played:
                message = "Nothing has been tried yet."
                scope.report(codes.MISPLACED, line, message, "Move it below a `when` line.")
            elif (first := labels.setdefault(line.label.text, line)) is not line:
                what = f'The chance "{line.label.text}"'
                scope.names.report_duplicate(what, line.label, first.label.span)
        has_played |= isinstance(line, ast.When)


def check_vary(scope: Scope, line: ast.Vary) -> Scope:
    found = constant(scope, line.values, ListOf(ANY), "What varies")
    if not isinstance(found, ListOf):
        return declare(scope, line.name, UNKNOWN)
    assert scope.example
    rows = prod(map(len, varied(scope.model, scope.example.node).values()))
    own = len(values_of(scope.model, line))
    if not own:
        scope.report(codes.MISSING, line.values, "This list is empty.", "Write, say, `1..4`.")
    elif rows > MOST_ROWS >= rows // own:
        message = f"This table would have more than {MOST_ROWS} rows."
        scope.report(codes.LIMIT, line.values, message, "Try fewer values.")
    return declare(scope, line.name, found.element if own else UNKNOWN)


def values_of(model: Model, line: ast.Vary) -> tuple[object, ...]:
    values = model.constants[line.values]
    assert isinstance(values, tuple)
    return values


def varied(model: Model, odds: ast.Example) -> dict[ast.Vary, tuple[object, ...]]:
    lines = (it for it in ast.only(ast.Vary, odds.body) if it.values in model.constants)
    return {line: values_of(model, line) for line in lines}
