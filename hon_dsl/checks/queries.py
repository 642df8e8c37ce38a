"""What lints ask of the model. Each answer is worked out once, so that many lints stay cheap."""

from collections.abc import Iterator
from typing import Any, TypeGuard, TypeVar

from hon_dsl.model import Model, builtins
from hon_dsl.model.budget import Budget, ExcessError
from hon_dsl.model.constants import NotConstantError, fold
from hon_dsl.model.cycles import onward_from
from hon_dsl.model.symbols import Constant, Definition, Member, Pack, Part
from hon_dsl.model.types import UNKNOWN
from hon_dsl.runtime.board import NOWHERE, Position
from hon_dsl.syntax import ast

from .error_free import is_error_free
from .memo import memoized

T = TypeVar("T")


def find_all(root: ast.Node, *sorts: type[T]) -> list[T]:
    """The nodes of exactly these classes below `root`, outside examples, grouped by class."""
    by_sort = _by_sort(root)
    return [node for sort in sorts for node in by_sort.get(sort, ())]


@memoized
def _by_sort(root: ast.Node) -> dict[type, list[Any]]:
    by_sort: dict[type, list[Any]] = {}
    for child in root.children():
        for node in () if isinstance(child, ast.Example) else child.walk():
            by_sort.setdefault(ast.plain_sort(node), []).append(node)
    return by_sort


def nonempty_parts(pack: Pack) -> list[Part]:
    """The parts that have lines under them. A file may name tens of thousands that have none."""
    return [part for part in pack.parts if part.node.body]


def holders_of_steps(pack: Pack) -> list[ast.Definition | ast.Extension | ast.Event]:
    events = (each.node for each in pack.vocabulary if isinstance(each.node, ast.Event))
    return [*(part.node for part in nonempty_parts(pack)), *events]


def is_scenario(owner: object) -> TypeGuard[Definition]:
    return isinstance(owner, Definition) and owner.kind == "scenario"


def scenarios(pack: Pack) -> Iterator[Definition]:
    return (part.definition for part in pack.parts if is_scenario(part.definition))


def valid_scenarios(model: Model, pack: Pack) -> Iterator[Definition]:
    """The scenarios in which no error lies."""
    return (each for each in scenarios(pack) if is_error_free(model, each.node))


def carry_overs(model: Model, pack: Pack) -> Iterator[tuple[ast.Assignment, Member]]:
    """Each `name = …` of a campaign's `play` line, with the scenario's input that it feeds."""
    for play in (line for part in pack.parts for line in ast.only(ast.Play, part.body)):
        for line in play.inputs or ():
            if isinstance(fed := model.meanings.get(line.name), Member):
                yield line, fed


def references(block: ast.Lines) -> list[ast.Reference]:
    """Everything that the `uses` lines of a block name."""
    return [each for line in ast.only(ast.Uses, block) for each in line.references]


def setup_steps(node: ast.Definition | ast.Extension) -> list[ast.Step]:
    """The steps that stand directly under a `setup` line."""
    return [step for setup in ast.only(ast.Setup, node.body) for step in setup.body]


def leaves_setup_to_players(scenario: Definition) -> bool:
    """Whether the set-up has a `tell`, which may ask the players for whatever seems missing."""
    return any(find_all(setup, ast.Tell) for setup in ast.only(ast.Setup, scenario.body))


def symbol_uses(model: Model, root: ast.Node) -> Iterator[tuple[ast.Word, object]]:
    """Each word below `root` that refers to a symbol and does not declare it, with the symbol."""
    for word in find_all(root, ast.Word):
        symbol = model.meanings.get(word)
        if symbol and getattr(getattr(symbol, "node", None), "name", None) is not word:
            yield word, symbol


def name_looked_up(model: Model, expr: ast.Node) -> str | None:
    """The name in `named("…")`, as its piece spells it."""
    match expr:
        case ast.Call(name=word, arguments=(ast.String() as name,)):
            if model.meanings.get(word) is builtins.VALUES["named"]:
                return str(model.meanings.get(name, name.text))
    return None


def fixed_value(model: Model, expr: ast.Expr) -> object:
    """The value of an expression that has no errors and is the same in every game, or None."""
    meanings = (model.meanings.get(each) for each in expr.walk())
    if expr not in model.types or not is_error_free(model, expr):
        return None
    if any(isinstance(it, Constant) and it.type is UNKNOWN for it in meanings):
        return None
    try:
        return fold(expr, model.meanings, _folding_budget(model))
    except (NotConstantError, ExcessError):
        return None


def fixed_positions(model: Model, where: ast.Expr) -> tuple[Position, ...]:
    """The positions that an expression stands for, if they are the same in every game."""
    value = model.constants[where] if where in model.constants else fixed_value(model, where)
    listed = value if type(value) is tuple else [value]
    return tuple(each for each in listed if isinstance(each, Position) and value != NOWHERE)


@memoized
def _folding_budget(_model: Model) -> Budget:
    return Budget()


@memoized
def hooks_by_subject(model: Model) -> dict[object, list[ast.Hook]]:
    """The clauses of every pack, by the value or event that they hook into."""
    lines = (line for pack in model.packs for part in pack.parts for line in part.body)
    return onward_from((model.meanings.get(it.subject), it) for it in ast.only(ast.Hook, lines))
