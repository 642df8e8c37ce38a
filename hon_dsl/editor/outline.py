"""The declarations of a file, and the clauses in each."""

from lsprotocol import types
from lsprotocol.types import SymbolKind as Icon

from hon_dsl.syntax import ast

from .buffers import Buffers
from .describing import first_line

_NAMED: dict[type, Icon] = {
    ast.Pack: Icon.Package,
    ast.Definition: Icon.Class,
    ast.Extension: Icon.Class,
    ast.Formation: Icon.Struct,
    ast.Kind: Icon.Interface,
    ast.KindExtension: Icon.Interface,
    ast.Attribute: Icon.Field,
    ast.Terms: Icon.Enum,
    ast.Value: Icon.Function,
    ast.Event: Icon.Event,
    ast.Input: Icon.Property,
    ast.State: Icon.Variable,
    ast.Let: Icon.Constant,
    ast.Action: Icon.Method,
    ast.Fact: Icon.Variable,
    ast.Zone: Icon.Array,
    ast.Entry: Icon.Object,
    ast.Example: Icon.Boolean,
    ast.Odds: Icon.Number,
}
_UNNAMED: dict[type, Icon] = {
    ast.Hook: Icon.Operator,
    ast.Timed: Icon.Event,
    ast.Setup: Icon.Event,
    ast.Map: Icon.Namespace,
    ast.Army: Icon.Namespace,
    ast.Victory: Icon.Key,
    ast.Play: Icon.Object,
}
_CONTAINERS = (
    ast.Definition, ast.Extension, ast.Formation, ast.Kind, ast.KindExtension, ast.Map, ast.Army,
    ast.Entry,
)  # fmt: skip


def outline(buffers: Buffers, block: ast.Lines) -> list[types.DocumentSymbol]:
    return [_symbol(buffers, each) for each in block if type(each) in _NAMED | _UNNAMED]


def _symbol(buffers: Buffers, node: ast.Node) -> types.DocumentSymbol:
    name: ast.Word | ast.String | None = getattr(node, "name", None)
    if name:
        label, chosen = name.text, name.span
        detail = node.span.text[: name.span.start - node.span.start].strip()
    else:
        label, detail = first_line(node).partition("#")[0].strip(" :"), ""
        chosen = node.span._replace(end=node.span.start + len(label))
    return types.DocumentSymbol(
        # An editor drops the whole outline if one name is blank.
        name=label.strip() or '""',
        kind=buffers.capabilities.symbol_kind((_NAMED | _UNNAMED)[type(node)]),
        range=buffers.range(node.span),
        selection_range=buffers.range(chosen),
        detail=detail or None,
        children=outline(buffers, node.body) if isinstance(node, _CONTAINERS) else None,
    )
