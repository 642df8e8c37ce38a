"""The values that are quicker to work out again than to keep."""

from hon_dsl.model import Model
from hon_dsl.model.symbols import BuiltIn, Fact, Value
from hon_dsl.model.types import ListOf, bare
from hon_dsl.syntax import ast

_LOOPING = (ast.Comprehension, ast.Routes, ast.Every, ast.Between, ast.Can)
_QUICK_ON_LISTS = ("first", "last", "item", "count")
_QUICK_WORDS: tuple[str, ...] = (
    *_QUICK_ON_LISTS,
    "abs",
    "min",
    "max",
    "distance",
    "offset",
    "on_map",
    "distinct",
)
_QUICK_WORDS += ("remainder", "allied")
_MOST_READ = 3


def is_quick(model: Model, value: Value) -> bool:
    """It has no loop, and reads a few values at most.

    Nor does it head a chain of more than three such, which could multiply the work.
    """
    read = _read_by(model, value)
    if read is None:
        return False
    inner = (_read_by(model, each) or () for each in read)
    return all(not _read_by(model, each) for it in inner for each in it)


def _read_by(model: Model, value: Value) -> list[Value] | None:
    """This is None if it is plainly not quick."""
    assert isinstance(value.node, ast.Value)
    nodes = list(value.node.base.walk())
    read = [each for each in map(model.meanings.get, nodes) if isinstance(each, Value)]
    return None if read[_MOST_READ:] or any(_is_slow(model, it) for it in nodes) else read


def _is_slow(model: Model, node: ast.Node) -> bool:
    """Whether it could go through a list."""

    def is_list(expr: ast.Node) -> bool:
        type_ = model.types.get(expr)  # type: ignore[call-overload]
        return (
            bool(type_)
            and isinstance(bare(type_), ListOf)
            and not isinstance(expr, ast.ListLiteral)
        )

    if isinstance(node, ast.Call) and isinstance(word := model.meanings.get(node.name), BuiltIn):
        takes_a_list = word.word not in _QUICK_ON_LISTS and any(map(is_list, node.arguments))
        return takes_a_list or word.word not in _QUICK_WORDS
    if isinstance(node, ast.Binary | ast.Membership):
        return any(map(is_list, node.children()))
    return isinstance(node, _LOOPING) or isinstance(model.meanings.get(node), Fact)
