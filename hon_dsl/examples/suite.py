"""Compiles examples with the rules, runs them, and says how each went."""

import importlib
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice, product
from types import ModuleType
from typing import TypeVar

from hon_dsl.codegen import python_files
from hon_dsl.codegen.naming import Naming
from hon_dsl.diagnostics import Source, Span, listing
from hon_dsl.model import Model
from hon_dsl.model.constants import spoken
from hon_dsl.model.odds import varied
from hon_dsl.model.symbols import Definition, Example, Pack
from hon_dsl.runtime import HonError, InputError
from hon_dsl.runtime.showing import shown
from hon_dsl.runtime.trace import Step
from hon_dsl.syntax import ast

from .budget import Budget
from .compiling import examples_module
from .harness import Run
from .importing import imported
from .odds import Odds, OddsRun, Row
from .scripted_table import ExampleError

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
    odds: Odds | None = None


_Attempt = Callable[[Run], Failure | None]
_R = TypeVar("_R", bound=Run)


class Suite:
    """Some examples, compiled together with the rules."""

    def __init__(self, model: Model, examples: Sequence[Example]) -> None:
        naming = Naming(model)
        self.model = model
        self.examples = examples
        self.files = python_files(model)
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
            yield from map(run, self.examples)

    @contextmanager
    def loaded(
        self, changes: Mapping[str, str] | None = None, *, traced: bool = True
    ) -> Iterator[Callable[[Example], Outcome]]:
        """Yields a function that runs an example, with some of the generated files replaced."""
        with imported({**self.files, **(changes or {})}) as package:
            yield partial(self._within_limits, package, traced, defaultdict(Budget))

    def _within_limits(
        self, package: ModuleType, traced: bool, left: Mapping[Source, Budget], example: Example
    ) -> Outcome:
        name, index = self.addresses[example]
        module = importlib.import_module(f"{package.__name__}.{name}")
        budget = left[example.node.span.source]
        given = (package.RULES._index, example, module.COUNTERS, module.INPUTS)
        attempt = partial(_attempt, example, module.EXAMPLES[index], self.places)
        budget.resume()
        try:
            budget.check()
            if isinstance(example.node, ast.Odds):
                return self._odds(example, partial(OddsRun, *given, budget=budget), attempt)
            start = partial(Run, *given, budget=budget, traced=traced)
            return Outcome(example, _in_both_orders(start, attempt)[1])
        except ExampleError as error:
            failure = Failure(example.node.name.span, error.expected, error.happened, ())
            return Outcome(example, failure)
        finally:
            budget.count_time()

    def _odds(self, example: Example, start: Callable[..., OddsRun], attempt: _Attempt) -> Outcome:
        axes = varied(self.model, example.node)
        labels = tuple(line.label.text for line in ast.only(ast.Chance, example.node.body))
        headings = tuple(line.label.text for line in axes)
        rows = []
        for row in product(*(range(len(each)) for each in axes.values())):
            values = tuple(_named(it[n]) for it, n in zip(axes.values(), row, strict=True))
            runs, failure = _in_both_orders(partial(start, row=row, traced=False), attempt)
            if failure:
                # Tracing every fall would be slow, so the row is played again.
                runs, failure = _in_both_orders(partial(start, row=row, traced=True), attempt)
            if failure:
                where = [f"{it}: {value}" for it, value in zip(headings, values, strict=True)]
                fallen = ", ".join(map(shown, runs[-1].table.fallen[:_MOST_SHOWN]))
                where += [f"the dice: {fallen}"] if fallen else []
                hint = f" ({'; '.join(where)})" if where else ""
                return Outcome(example, replace(failure, happened=failure.happened + hint))
            first, *others = (tuple(map(run.chance, labels)) for run in runs)
            if others and others != [first]:
                raise ExampleError("one answer", f"there are two{_tie_advice(runs[0])}")
            rows.append(Row(values, first))
        return Outcome(example, None, Odds(example, headings, labels, tuple(rows)))


def _in_both_orders(start: Callable[..., _R], attempt: _Attempt) -> tuple[list[_R], Failure | None]:
    """Runs an example, and again in the opposite order if some rules were tied."""
    runs = []
    for reverse in (False, True):
        runs.append(run := start(reverse=reverse))
        failure = attempt(run)
        if failure and run.table.clashes:
            return runs, replace(failure, happened=failure.happened.rstrip(".") + _tie_advice(run))
        if failure or not run.table.clashes:
            return runs, failure
    return runs, None


def _named(value: object) -> str:
    said = spoken(value)
    return said if isinstance(value, str | Definition) else said.replace("_", " ") or "none"


def _tie_advice(run: Run) -> str:
    level = listing(islice(run.table.clashes, _MOST_SHOWN))
    return f". {level} were level: order them with `overrides`, or with `given first`"


def _attempt(
    example: Example, function: Callable[[Run], None], places: list[ast.Node], run: Run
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
