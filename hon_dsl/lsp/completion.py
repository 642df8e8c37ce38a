"""A suggestion as the protocol has it."""

from lsprotocol import types
from lsprotocol.types import CompletionItemKind as Icon

from hon_dsl.diagnostics import Edit, Span
from hon_dsl.editor.completion.items import Sort, Suggestion, filter_text

from .buffers import Buffers

_ICONS: dict[Sort, Icon] = {
    "keyword": Icon.Keyword,
    "name": Icon.Value,
    "pack": Icon.Module,
    "type": Icon.Class,
    "terms": Icon.Enum,
    "term": Icon.EnumMember,
    "event": Icon.Event,
    "function": Icon.Function,
    "attribute": Icon.Field,
    "constant": Icon.Constant,
    "variable": Icon.Variable,
    "action": Icon.Method,
}


def as_item(
    buffers: Buffers, typed: Span, suggestion: Suggestion, rank: int
) -> types.CompletionItem:
    return types.CompletionItem(
        suggestion.label,
        kind=buffers.capabilities.completion_kind(_ICONS[suggestion.sort]),
        detail=suggestion.detail or None,
        sort_text=f"{rank:05}",
        filter_text=filter_text(typed, suggestion),
        text_edit=buffers.text_edit(Edit(typed, suggestion.label)),
    )
