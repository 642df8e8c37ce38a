"""Python's errors in generated code, as errors of the rules with their `.hon` line."""

import linecache
import re
import traceback

from .errors import RuleError
from .pieces import missing_input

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
        elif isinstance(error, AttributeError) and (missing := missing_input(error)):
            raise missing from None
        elif error and type(error) in _FAILURES:
            where = _source_line(error)
            if where if isinstance(error, RecursionError) else _is_ours(error):
                failure = RuleError(_FAILURES[type(error)])
                failure.where = where
                raise failure from None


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
    return "rt" in names or names.get("__package__") == __package__
