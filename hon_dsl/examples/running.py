"""Compiles examples with the rules, runs them, and says how each went."""

import importlib
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from types import ModuleType

from hon_dsl.codegen import python_files
from hon_dsl.codegen.naming import Naming
from hon_dsl.diagnostics import Source, Span, listing
from hon_dsl.model import Model
from hon_dsl.model.symbols import Example, Pack
from hon_dsl.runtime import HonError, InputError
from hon_dsl.runtime.trace import Step
from hon_dsl.syntax import ast

from .allowance import Allowance
from .compiling import examples_module
from .importing import imported
from .run import Run
from .script import ExampleError

_MOST_SHOWN = 12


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


class Suite:
    """Some examples, compiled together with the rules."""

    def __init__(self, model: Model, examples: Sequence[Example]) -> None:
        naming = Naming(model)
        self.examples = examples
        self.files = python_files(model, naming)
        self.places: list[ast.Node] = []
        self.addresses: dict[Example, tuple[str, int]] = {}
        by_pack: dict[Pack, list[Example]] = {}
        for example in examples:
            by_pack.setdefault(example.pack, []).append(example)
        for number, own in enumerate(by_pack.values()):
            name = f"_examples_{number}"
            self.files[f"{name}.py"] = examples_module(naming, own[0].pack, own, self.places)
            self.addresses |= {each: (name, index) for index, each in enumerate(own)}

    def outcomes(self) -> Iterator[Outcome]:
        with self.loaded() as run:
            for example in self.examples:
                yield Outcome(example, run(example))

    @contextmanager
    def loaded(
        self, changes: Mapping[str, str] | None = None, *, traced: bool = True
    ) -> Iterator[Callable[[Example], Failure | None]]:
        """A way to run any of the examples, with some of the generated files changed."""
        with imported({**self.files, **(changes or {})}) as package:
            yield partial(self._within_limits, package, traced, defaultdict(Allowance))

    def _within_limits(
        self, package: ModuleType, traced: bool, left: Mapping[Source, Allowance], example: Example
    ) -> Failure | None:
        module = importlib.import_module(f"{package.__name__}.{self.addresses[example][0]}")
        allowance = left[example.node.span.source]
        allowance.resume()
        try:
            allowance.check()
            return self._both_ways(package, module, traced, allowance, example)
        except ExampleError as error:
            return Failure(example.node.name.span, error.expected, error.happened, ())
        finally:
            allowance.count_time()

    def _both_ways(
        self,
        package: ModuleType,
        module: ModuleType,
        traced: bool,
        allowance: Allowance,
        example: Example,
    ) -> Failure | None:
        index = self.addresses[example][1]
        for reverse in (False, True):
            run = Run(
                package.RULES,
                example,
                module.COUNTERS,
                module.INPUTS,
                reverse=reverse,
                allowance=allowance,
            )
            run.is_traced = traced
            failure = _attempt(run, example, module.EXAMPLES[index], self.places)
            if failure and run.table.clashes:
                level = listing(islice(run.table.clashes, _MOST_SHOWN))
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
        hint = "\n  Give it after the piece's kind, or with `given` or `made up`."
        # A `then` that reads what a refused `when` would have made is not the cause.
        refused = run.unexpected_at is not None
        run.place = run.unexpected_at if refused else run.place
        expected = "this to be legal" if refused else "no error"
        happened = f"it is refused: {run.refusal}" if refused else str(error)
        happened += hint if isinstance(error, InputError) and not refused else ""
    else:
        return None
    span = (example.node.name if run.place is None else places[run.place]).span
    return Failure(span, expected or " ".join(span.text.split()), happened, tuple(run.trace))
