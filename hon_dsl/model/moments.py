"""Checks the phases, turns and parts that a line names."""

from hon_dsl.diagnostics import codes
from hon_dsl.syntax import ast

from . import builtins
from .scope import Scope


def check_phase(scope: Scope, name: ast.Word) -> None:
    scope.check_plain(name)
    if name.text not in builtins.PHASES:
        message = f"There is no phase called `{name.text}`."
        advice = f"They are {', '.join(builtins.PHASES)}."
        scope.names.report_misspelt(name, message, builtins.PHASES, advice)


def check_moment(scope: Scope, moment: ast.Moment) -> None:
    if moment.phase:
        check_phase(scope, moment.phase)
    for number in (*(moment.turns or ()), *filter(None, [moment.part])):
        if number.value < 1:
            scope.report(codes.OUT_OF_RANGE, number, "Turns and parts count from 1.", "Write `1`.")
