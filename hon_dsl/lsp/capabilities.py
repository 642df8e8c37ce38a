"""Puts an answer in a form that the editor has said it understands."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from typing import Any

from lsprotocol import types
from lsprotocol.types import CompletionItemKind, MarkupKind, SymbolKind

from hon_dsl.editor.markdown import as_plain_text

# An editor that does not list the kinds that it knows has only those of the first protocol.
_EARLY_COMPLETION_KINDS = {
    CompletionItemKind.EnumMember: CompletionItemKind.Value,
    CompletionItemKind.Constant: CompletionItemKind.Value,
    CompletionItemKind.Event: CompletionItemKind.Function,
}
_EARLY_SYMBOL_KINDS = {
    SymbolKind.Object: SymbolKind.Class,
    SymbolKind.Struct: SymbolKind.Class,
    SymbolKind.Key: SymbolKind.Property,
    SymbolKind.Event: SymbolKind.Function,
    SymbolKind.Operator: SymbolKind.Function,
}


class Feature(Enum):
    """Something that an editor may support. The value is where it declares that."""

    RELATED_INFORMATION = "text_document.publish_diagnostics.related_information"
    CODE_ACTION_LITERALS = "text_document.code_action.code_action_literal_support"
    PREFERRED_ACTIONS = "text_document.code_action.is_preferred_support"
    APPLY_EDIT = "workspace.apply_edit"
    VERSIONED_EDITS = "workspace.workspace_edit.document_changes"
    WATCHED_FILES = "workspace.did_change_watched_files.dynamic_registration"
    RELATIVE_PATTERNS = "workspace.did_change_watched_files.relative_pattern_support"


@dataclass(frozen=True)
class Capabilities:
    declared: types.ClientCapabilities

    def has(self, feature: Feature) -> bool:
        return bool(self._get(feature.value))

    def hover(self, markdown: str) -> types.MarkupContent:
        if self._prefers_markdown("text_document.hover.content_format"):
            return types.MarkupContent(MarkupKind.Markdown, markdown)
        return types.MarkupContent(MarkupKind.PlainText, as_plain_text(markdown))

    def documentation(self, markdown: str) -> types.MarkupContent | str:
        if self._prefers_markdown("text_document.completion.completion_item.documentation_format"):
            return types.MarkupContent(MarkupKind.Markdown, markdown)
        return as_plain_text(markdown)

    def completion_kind(self, kind: CompletionItemKind) -> CompletionItemKind:
        if self._get("text_document.completion.completion_item_kind.value_set"):
            return kind
        return _EARLY_COMPLETION_KINDS.get(kind, kind)

    def symbol_kind(self, kind: SymbolKind) -> SymbolKind:
        if self._get("text_document.document_symbol.symbol_kind.value_set"):
            return kind
        return _EARLY_SYMBOL_KINDS.get(kind, kind)

    def symbols(
        self, uri: str, tree: list[types.DocumentSymbol]
    ) -> list[types.DocumentSymbol] | list[types.SymbolInformation]:
        if self._get("text_document.document_symbol.hierarchical_document_symbol_support"):
            return tree
        return [flat for each in tree for flat in _flattened(uri, each, None)]

    def _prefers_markdown(self, path: str) -> bool:
        """The formats are listed with the best first."""
        return next(iter(self._get(path) or ()), None) == MarkupKind.Markdown

    def _get(self, path: str) -> Any:
        found: Any = self.declared
        for name in path.split("."):
            found = found and getattr(found, name)
        return found


def _flattened(
    uri: str, symbol: types.DocumentSymbol, container: str | None
) -> Iterator[types.SymbolInformation]:
    place = types.Location(uri, symbol.range)
    yield types.SymbolInformation(place, symbol.name, symbol.kind, container_name=container)
    for child in symbol.children or ():
        yield from _flattened(uri, child, symbol.name)
