"""A model to sentences. It takes only lines that have no errors.

One object words one clause, and remembers what it has called each thing. Its class is built in
layers, a file each: `Speaker`, `Stored`, `Lists`, `Things`, `Comparisons`, `Conditions`, `Pieces`,
`Steps`, `Clauses`, `Formulas`, `Declarations`, `Examples`. A layer calls only those before it, but
for `thing` and `claim`, through which any expression may hold any other.
"""

from hon_dsl.model import Model
from hon_dsl.model.symbols import Example, Part, Symbol
from hon_dsl.model.types import YES_NO
from hon_dsl.syntax import ast

from .declarations import Declarations
from .examples import Examples, result
from .inflection import side_does, side_name, title_of
from .phrases import Mention, Phrase, Sentence, as_lines, plain
from .speaker import noun

__all__ = [
    "Mention",
    "Phrase",
    "Sentence",
    "as_lines",
    "clause",
    "exact_rule",
    "expression",
    "noun",
    "plain",
    "result",
    "side_does",
    "side_name",
    "steps",
    "title_of",
    "word",
    "worked_example",
]

_ON_A_SCENARIOS_SHEET = (ast.Setup, ast.Timed, ast.Ends, ast.Part, ast.Assume, ast.Fact, ast.Uses)
_FIRST = (ast.Always, ast.Require, ast.Input)
_LAST = (ast.State, ast.Value, ast.Uses, ast.Overrides)


def _speaker(model: Model, part: Part) -> Declarations:
    return Declarations(model, part.pack, part)


def exact_rule(model: Model, part: Part) -> list[Sentence]:
    """All that a block does. Of a scenario, not its set-up, turn track and endings."""

    def place(line: ast.Node) -> int:
        is_markers = isinstance(line, ast.State) and line.name.text == "markers"
        return 0 if is_markers or isinstance(line, _FIRST) else 2 if isinstance(line, _LAST) else 1

    def is_elsewhere(line: ast.Node) -> bool:
        is_clock = not isinstance(getattr(line, "moment", None), ast.ActionEnd)
        return (
            part.definition.kind == "scenario"
            and isinstance(line, _ON_A_SCENARIOS_SHEET)
            and is_clock
        )

    lines = sorted((it for it in part.body if not is_elsewhere(it)), key=place)
    return list(filter(None, (_speaker(model, part).line(each) for each in lines)))


def clause(model: Model, part: Part, line: ast.Member) -> Sentence:
    return _speaker(model, part).line(line) or Sentence(())


def steps(model: Model, part: Part, line: ast.Setup | ast.Timed) -> list[Sentence]:
    return _speaker(model, part).block(line.body)


def expression(model: Model, part: Part, expr: ast.Expr) -> Phrase:
    speaker = _speaker(model, part)
    return speaker.claim(expr).words if model.types[expr] is YES_NO else speaker.thing(expr)


def word(model: Model, symbol: Symbol) -> Sentence:
    assert symbol.pack
    owner = getattr(symbol, "owner", None)
    return Declarations(model, symbol.pack, owner.parts[0] if owner else None).word(symbol)


def worked_example(model: Model, example: Example) -> list[Sentence]:
    return list(Examples(model, example.pack, example.part).worked(example))
