"""The answer to each request, from the buffers as they were when it was made."""

from dataclasses import dataclass

from lsprotocol import types

from hon_dsl.diagnostics import Edit, Span
from hon_dsl.editor import rename
from hon_dsl.editor.checking import Analysis, Checker
from hon_dsl.editor.completion import items
from hon_dsl.editor.cursor import Cursor
from hon_dsl.editor.hover import hover
from hon_dsl.editor.mentions import Mention, declarations, mention_at, mentions_in, references
from hon_dsl.syntax import parse
from hon_dsl.syntax.formatting import formatted

from .buffers import Buffer, Buffers
from .outline import outline
from .problems import quick_fixes
from .signatures import signature_help


@dataclass
class Answers:
    checker: Checker
    buffers: Buffers
    buffer: Buffer

    def hover(self, params: types.HoverParams) -> types.Hover | None:
        root = self._root()
        if not (found := root and hover(root, self._offset(params.position))):
            return None
        span, markdown = found
        return types.Hover(self.buffers.capabilities.hover(markdown), self.buffers.range(span))

    def suggestions(self, params: types.CompletionParams) -> tuple[Span, list[items.Suggestion]]:
        offset = self._offset(params.position)
        return items.suggestions(self.checker, self.buffers.texts, self.buffer.path, offset)

    def signature(self, params: types.SignatureHelpParams) -> types.SignatureHelp | None:
        analysis = self.checker.latest(self.buffer.path) or self._analysis()
        if not (root := analysis.files.get(self.buffer.path)):
            return None
        return signature_help(root, self.buffer.source, self._offset(params.position))

    def definition(self, params: types.DefinitionParams) -> list[types.Location]:
        mention = self._mention(params.position)
        return list(map(self.buffers.location, declarations(mention.thing))) if mention else []

    def references(self, params: types.ReferenceParams) -> list[types.Location]:
        # Files that are not open are searched too, so they have to be as they are on disk now.
        self.checker.forget()
        mention = self._mention(params.position)
        found = references(mention) if mention else []
        wanted = (it for it in found if params.context.include_declaration or not it.declares)
        return [self.buffers.location(each.span) for each in wanted]

    def highlights(self, params: types.DocumentHighlightParams) -> list[types.DocumentHighlight]:
        if not (mention := self._mention(params.position)):
            return []
        found = mentions_in(mention.cursor)
        same = (each.span for each in found if each.identity == mention.identity)
        return [types.DocumentHighlight(self.buffers.range(each)) for each in same]

    def prepare_rename(self, params: types.PrepareRenameParams) -> types.PrepareRenamePlaceholder:
        mention = rename.check_renamable(self._analysis(), self._mention(params.position))
        return types.PrepareRenamePlaceholder(self.buffers.range(mention.span), mention.text)

    def rename(self, params: types.RenameParams) -> types.WorkspaceEdit:
        # Files that are not open are edited too, so they have to be as they are on disk now.
        self.checker.forget()
        path, texts = self.buffer.path, self.buffers.texts
        mention = rename.check_renamable(self._analysis(), self._mention(params.position))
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
        return list(quick_fixes(self.buffers, self._analysis(), self.buffer.path, lines))

    def formatting(self, _params: types.DocumentFormattingParams) -> list[types.TextEdit]:
        source = self.buffer.source
        text = formatted(source)
        if not isinstance(text, str) or text == source.text:
            return []
        return [self.buffers.text_edit(Edit(Span(source, 0, len(source.text)), text))]

    def _analysis(self) -> Analysis:
        return self.checker.current(self.buffer.path, self.buffers.texts)

    def _offset(self, position: types.Position) -> int:
        return self.buffers.offset(self.buffer.source, position)

    def _root(self) -> Cursor | None:
        return self._analysis().files.get(self.buffer.path)

    def _mention(self, position: types.Position) -> Mention | None:
        root = self._root()
        return mention_at(root, self._offset(position)) if root else None
