"""Runs a pack's examples, and works out its odds."""

from collections.abc import Callable, Iterator

from hon_dsl.compilation import BuildError
from hon_dsl.editor.rename import RefusedError
from hon_dsl.examples import Outcome
from hon_dsl.examples.reporting import odds_rows, trace_of

from .pack import Data, Files, analysis_of
from .problems import located


def examples(files: Files) -> list[Data]:
    return _results(analysis_of(files).test)


def odds(files: Files) -> list[Data]:
    return _results(analysis_of(files).odds)


def _results(run: Callable[[], Iterator[Outcome]]) -> list[Data]:
    try:
        return [*map(_result, run())]
    except BuildError as error:
        raise RefusedError(str(error)) from error


def _result(outcome: Outcome) -> Data:
    example, failure = outcome.example, outcome.failure
    return {
        "name": example.name,
        "rule": example.part and example.part.definition.name,
        **located(failure.span if failure else example.node.name.span),
        "failure": failure
        and {
            "expected": failure.expected,
            "happened": failure.happened,
            "trace": trace_of(failure),
        },
        "table": outcome.odds and odds_rows(outcome.odds),
    }
