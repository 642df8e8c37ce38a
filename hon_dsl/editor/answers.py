"""The answer to each request, from the buffers as they were when it was made."""

from dataclasses import dataclass

from lsprotocol import types

from hon_dsl.diagnostics import Edit, Span
from hon_dsl.syntax import parse
from hon_dsl.syntax.formatting import formatted

from . import rename
from .buffers import Buffer, Buffers
from .checking import Checked, Checker
from .completion import items
from .completion.signatures import signature_help
from .hover import hover
from .mentions import Mention, declarations, mention_at, mentions_in, references
from .outline import outline
from .problems import quick_fixes


@dataclass
class Answers:
    checker: Checker
    buffers: Buffers
    buffer: Buffer

    def hover(self, params: types.HoverParams) -> types.Hover | None:
        checked = self._checked()
        if not (own := checked.files.get(self.buffer.path)):
            return None
        found = hover(checked.model, *own, self._offset(params.position))
        if not found:
            return None
        span, markdown = found
        return types.Hover(self.buffers.capabilities.hover(markdown), self.buffers.range(span))

    def offers(self, params: types.CompletionParams) -> tuple[Span, list[items.Offer]]:
        offset = self._offset(params.position)
        return items.offers(self.checker, self.buffers, self.buffer, offset)

    def signature(self, params: types.SignatureHelpParams) -> types.SignatureHelp | None:
        checked = self.checker.latest(self.buffer.path) or self._checked()
        if not (own := checked.files.get(self.buffer.path)):
            return None
        offset = self._offset(params.position)
        return signature_help(checked.model, own[0], self.buffer.source, offset)

    def definition(self, params: types.DefinitionParams) -> list[types.Location]:
        mention = self._mention(params.position)
        return list(map(self.buffers.location, declarations(mention.thing if mention else None)))

    def references(self, params: types.ReferenceParams) -> list[types.Location]:
        checked = self.checker.fresh(self.buffer.path, self.buffers.texts)
        mention = self._mention(params.position)
        found = references(checked.model, mention) if mention else []
        wanted = (it for it in found if params.context.include_declaration or not it.declares)
        return [self.buffers.location(each.span) for each in wanted]

    def highlights(self, params: types.DocumentHighlightParams) -> list[types.DocumentHighlight]:
        checked = self._checked()
        if not (mention := self._mention(params.position)):
            return []
        found = mentions_in(checked.model, *checked.files[self.buffer.path])
        same = (each.span for each in found if each.identity == mention.identity)
        return [types.DocumentHighlight(self.buffers.range(each)) for each in same]

    def prepare_rename(self, params: types.PrepareRenameParams) -> types.PrepareRenamePlaceholder:
        mention = rename.check_renamable(self._checked(), self._mention(params.position))
        return types.PrepareRenamePlaceholder(self.buffers.range(mention.span), mention.text)

    def rename(self, params: types.RenameParams) -> types.WorkspaceEdit:
        path, texts = self.buffer.path, self.buffers.texts
        checked = self.checker.fresh(path, texts)
        mention = rename.check_renamable(checked, self._mention(params.position))
        edits = rename.rename(self.checker, path, texts, mention, params.new_name)
        return self.buffers.workspace_edit(edits)

    def outline(self, _params: types.DocumentSymbolParams) -> types.DocumentSymbolResult:
        tree = outline(self.buffers, parse(self.buffer.source)[0].declarations)
        return self.buffers.capabilities.symbols(self.buffer.uri, tree)

    def quick_fixes(self, params: types.CodeActionParams) -> types.CodeActionResult:
        kinds = params.context.only
        if kinds and not {types.CodeActionKind.QuickFix, types.CodeActionKind.Empty} & {*kinds}:
            return []
        # Editors ask each time the cursor moves, and that should not run the lints.
        is_idle = params.context.trigger_kind == types.CodeActionTriggerKind.Automatic
        if is_idle and not params.context.diagnostics:
            return []
        lines = range(params.range.start.line, params.range.end.line + 1)
        return list(quick_fixes(self.buffers, self._checked(), self.buffer.path, lines))

    def formatting(self, _params: types.DocumentFormattingParams) -> list[types.TextEdit]:
        source = self.buffer.source
        text = formatted(source)
        if not isinstance(text, str) or text == source.text:
            return []
        return [self.buffers.text_edit(Edit(Span(source, 0, len(source.text)), text))]

    def _checked(self) -> Checked:
        return self.checker.current(self.buffer.path, self.buffers.texts)

    def _offset(self, position: types.Position) -> int:
        return self.buffers.offset(self.buffer.source, position)

    def _mention(self, position: types.Position) -> Mention | None:
        checked = self._checked()
        own = checked.files.get(self.buffer.path)
        return own and mention_at(checked.model, *own, self._offset(position))
