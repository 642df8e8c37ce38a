"""What lints ask of the model. Each answer is worked out once, so that many lints stay cheap."""

from bisect import bisect_left
from collections.abc import Iterator
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from hon_dsl.diagnostics import Source
from hon_dsl.model import Model, builtins
from hon_dsl.model.allowance import Allowance, ExcessError
from hon_dsl.model.constants import NotConstantError, fold
from hon_dsl.model.symbols import Constant, Definition, Pack, Part
from hon_dsl.model.types import UNKNOWN
from hon_dsl.runtime.names import loosely
from hon_dsl.syntax import ast

T = TypeVar("T")

_BY_SORT: WeakKeyDictionary[ast.Node, dict[type, list[Any]]] = WeakKeyDictionary()
_ERRORS: WeakKeyDictionary[Model, dict[Source, list[int]]] = WeakKeyDictionary()
_ALLOWANCES: WeakKeyDictionary[Model, Allowance] = WeakKeyDictionary()
_UNREAD: WeakKeyDictionary[Pack, frozenset[str]] = WeakKeyDictionary()


def inside(root: ast.Node, sort: type[T]) -> list[T]:
    """The nodes of exactly that class below `root`, in reading order, but for those of examples."""
    if (by_sort := _BY_SORT.get(root)) is None:
        by_sort = _BY_SORT[root] = {}
        for child in root.children():
            for node in () if isinstance(child, ast.Example) else child.walk():
                by_sort.setdefault(type(node), []).append(node)
    return list(by_sort.get(sort, ()))


def is_sound(model: Model, node: ast.Node) -> bool:
    """Whether no error lies within a node, so that it means what it seems to."""
    if not model.diagnostics:
        return True
    if model not in _ERRORS:
        errors = _ERRORS[model] = {}
        spans = (each.span for each in model.diagnostics if each.is_error)
        for span in sorted(spans, key=lambda span: span.start):
            errors.setdefault(span.source, []).append(span.start)
    starts = _ERRORS[model].get(node.span.source, [])
    return bisect_left(starts, node.span.start) == bisect_left(starts, node.span.end + 1)


def may_be_hidden(pack: Pack, word: str) -> bool:
    """Whether a line that did not parse, or a file that was not read, could hold a word."""
    if pack not in _UNREAD:
        _UNREAD[pack] = frozenset().union(*(file.unread for file in pack.source.files))
    return pack.source.damaged or loosely(word) in _UNREAD[pack]


def written_parts(pack: Pack) -> list[Part]:
    """Those with lines under them. A file may name tens of thousands that have none."""
    return [part for part in pack.parts if part.node.body]


def scenarios(pack: Pack) -> Iterator[Definition]:
    return (part.definition for part in pack.parts if part.node.keyword.text == "scenario")


def sound_scenarios(model: Model, pack: Pack) -> Iterator[Definition]:
    return (each for each in scenarios(pack) if is_sound(model, each.node))


def setup_steps(node: ast.Definition | ast.Extension) -> list[ast.Node]:
    """The outermost ones."""
    return [step for setup in ast.only(ast.Setup, node.body) for step in setup.body]


def leaves_setup_to_players(scenario: Definition) -> bool:
    """A `tell` can ask for anything, so what seems to be missing may be in it."""
    return any(inside(setup, ast.Tell) for setup in ast.only(ast.Setup, scenario.body))


def words_meaning(model: Model, root: ast.Node) -> Iterator[tuple[ast.Word, object]]:
    """Each word below `root` that uses a symbol, with that symbol. Declaring one is no use."""
    for word in inside(root, ast.Word):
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
    """None unless the expression is sound, and the same in every game."""
    meanings = (model.meanings.get(each) for each in expr.walk())
    if expr not in model.types or not is_sound(model, expr):
        return None
    if any(isinstance(it, Constant) and it.type is UNKNOWN for it in meanings):
        return None
    try:
        return fold(expr, model.meanings, _ALLOWANCES.setdefault(model, Allowance()))
    except (NotConstantError, ExcessError):
        return None
