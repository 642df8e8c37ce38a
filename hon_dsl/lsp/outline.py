"""The declarations of a file, and the clauses in each."""

from lsprotocol import types
from lsprotocol.types import SymbolKind as Icon

from hon_dsl.editor.describing import first_line
from hon_dsl.syntax import ast

from .buffers import Buffers

_CONTAINERS: dict[type, Icon] = {
    ast.Definition: Icon.Class,
    ast.Extension: Icon.Class,
    ast.Formation: Icon.Struct,
    ast.Box: Icon.Namespace,
    ast.BoxItem: Icon.Object,
    ast.Kind: Icon.Interface,
    ast.KindExtension: Icon.Interface,
    ast.Map: Icon.Namespace,
    ast.Army: Icon.Namespace,
    ast.Entry: Icon.Object,
}
_ICONS = _CONTAINERS | {
    ast.Pack: Icon.Package,
    ast.Deck: Icon.Array,
    ast.Attribute: Icon.Field,
    ast.Counter: Icon.Object,
    ast.Printed: Icon.Constant,
    ast.Face: Icon.Namespace,
    ast.Terms: Icon.Enum,
    ast.Value: Icon.Function,
    ast.Event: Icon.Event,
    ast.Input: Icon.Property,
    ast.State: Icon.Variable,
    ast.Let: Icon.Constant,
    ast.Action: Icon.Method,
    ast.Fact: Icon.Variable,
    ast.Zone: Icon.Array,
    ast.Example: Icon.Boolean,
    ast.Odds: Icon.Number,
    ast.Hook: Icon.Operator,
    ast.Timed: Icon.Event,
    ast.Setup: Icon.Event,
    ast.Victory: Icon.Key,
    ast.Play: Icon.Object,
    ast.AfterGame: Icon.Event,
}
"""The lines that the outline shows. A test lists those that it leaves out."""


def outline(buffers: Buffers, block: ast.Lines) -> list[types.DocumentSymbol]:
    lines = (ast.as_parsed(it) if isinstance(it, ast.Definition) else it for it in block)
    return [_symbol(buffers, each) for each in lines if type(each) in _ICONS]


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
        kind=buffers.capabilities.symbol_kind(_ICONS[type(node)]),
        range=buffers.range(node.span),
        selection_range=buffers.range(chosen),
        detail=detail or None,
        children=outline(buffers, vars(node)["body"]) if type(node) in _CONTAINERS else None,
    )
