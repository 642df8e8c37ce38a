"""Compiles examples with the rules, runs them, and says how each went."""

import importlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from types import ModuleType

from hon_dsl.codegen import python_files
from hon_dsl.codegen.naming import Naming
from hon_dsl.diagnostics import Span, listing
from hon_dsl.model import Model
from hon_dsl.model.symbols import Example, Pack
from hon_dsl.runtime import HonError, Rulebook
from hon_dsl.runtime.trace import Step
from hon_dsl.syntax import ast

from .compiling import examples_module
from .importing import imported
from .run import Run
from .script import ExampleError


@dataclass(frozen=True)
class Failure:
    span: Span
    expected: str
    happened: str
    trace: tuple[Step, ...]


@dataclass(frozen=True)
class Outcome:
    example: Example
    failure: Failure | None


def run_examples(model: Model, examples: Sequence[Example]) -> Iterator[Outcome]:
    naming = Naming(model)
    files = python_files(model, naming)
    by_pack: dict[Pack, list[Example]] = {}
    for example in examples:
        by_pack.setdefault(example.pack, []).append(example)
    places: list[ast.Node] = []
    for pack, own in by_pack.items():
        files[f"_examples_{naming.folders[pack]}.py"] = examples_module(naming, pack, own, places)
    with imported(files) as package:
        for pack, own in by_pack.items():
            module = importlib.import_module(f"{package.__name__}._examples_{naming.folders[pack]}")
            for example, function in zip(own, module.EXAMPLES, strict=True):
                yield Outcome(example, _both_ways(package.RULES, module, example, function, places))


def _both_ways(
    rules: Rulebook,
    module: ModuleType,
    example: Example,
    function: Callable[[Run], None],
    places: list[ast.Node],
) -> Failure | None:
    for reverse in (False, True):
        run = Run(rules, example, module.COUNTERS, module.INPUTS, reverse=reverse)
        failure = _attempt(run, example, function, places)
        if failure and run.table.clashes:
            level = listing(dict.fromkeys(run.table.clashes))
            hint = f". {level} were level: order them with `overrides`, or with `given first`"
            return replace(failure, happened=failure.happened.rstrip(".") + hint)
        if failure or not run.table.clashes:
            return failure
    return None


def _attempt(
    run: Run, example: Example, function: Callable[[Run], None], places: list[ast.Node]
) -> Failure | None:
    try:
        with run.game.running():
            function(run)
            run.finish()
    except ExampleError as error:
        expected, happened = error.expected, error.happened
    except HonError as error:
        # A `then` that reads what a refused `when` would have made is not the cause.
        refused = run.unexpected_at is not None
        run.place = run.unexpected_at if refused else run.place
        expected = "this to be legal" if refused else "no error"
        happened = f"it is refused: {run.refusal}" if refused else str(error)
    else:
        return None
    span = (example.node.name if run.place is None else places[run.place]).span
    return Failure(span, expected or " ".join(span.text.split()), happened, tuple(run.trace))
