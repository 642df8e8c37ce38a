"""Python's errors in generated code, as errors of the rules with their `.hon` line."""

import linecache
import re
import traceback

from ..errors import InputError, InputProblem, RuleError
from ..inputs import wanted
from ..rules.pieces import Piece, Stateful

_RUNTIME = __name__.rsplit(".", 2)[0]
_SOURCE_MARK = re.compile(r"# line (\d+)$")
_FAILURES: dict[type, str] = {
    ZeroDivisionError: "This divides by zero.",
    RecursionError: "Too many values or events depend one on another.",
    OverflowError: "A number has grown too large.",
}


class Explained:
    """A block that runs generated code. It is a class, as `contextmanager` is much slower."""

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        if isinstance(error, RuleError):
            error.where = error.where or _source_line(error)
        elif isinstance(error, AttributeError) and (missing := _missing_input(error)):
            raise missing from None
        elif error and type(error) in _FAILURES:
            where = _source_line(error)
            if where if isinstance(error, RecursionError) else _is_ours(error):
                failure = RuleError(_FAILURES[type(error)])
                failure.where = where
                raise failure from None


def _missing_input(error: AttributeError) -> InputError | None:
    """An app that reads such a field gets the `AttributeError`, which `hasattr` expects."""
    holder = error.obj
    for each in holder.all_attributes() if isinstance(holder, Stateful) else ():
        if each.python_name == error.name:
            path = ("counters", holder.name) if isinstance(holder, Piece) else ("values",)
            described = [wanted.of_attribute(path, each)] if each.input else []
            said = f"{each.word} of {holder} is needed, but was not given"
            return InputError([InputProblem(said, *described, is_missing=True)])
    return None


def _source_line(error: BaseException) -> str:
    """Reads the mark that generated code has on each statement, in the innermost handler."""
    for frame, number in reversed(list(traceback.walk_tb(error.__traceback__))):
        file = getattr(frame.f_globals.get("module"), "file", None)
        if isinstance(file, str):
            lines = linecache.getlines(frame.f_code.co_filename, frame.f_globals)[:number]
            marks = (_SOURCE_MARK.search(line.rstrip()) for line in reversed(lines))
            return next((f"{file}:{mark[1]}" for mark in marks if mark), file)
    return ""


def _is_ours(error: BaseException) -> bool:
    """Whether it arose in the rules, not in a table or an input function of the app's."""
    names = [frame.f_globals for frame, _ in traceback.walk_tb(error.__traceback__)][-1]
    return "rt" in names or str(names.get("__package__")).startswith(_RUNTIME)
