"""Talks to the editor. All compiling happens on one other thread, so messages never wait."""

import asyncio
import logging
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from traceback import format_exception
from typing import Any, TypeVar, cast

from lsprotocol import types
from pygls.exceptions import JsonRpcContentModified, JsonRpcException
from pygls.lsp.server import LanguageServer

from hon_dsl.bundled import RELEASE
from hon_dsl.editor.checking import Checker, is_bundled
from hon_dsl.editor.completion.items import Suggestion
from hon_dsl.editor.rename import RefusedError
from hon_dsl.packs import internal_error, keep_parses
from hon_dsl.packs.search_path import MOST_FILES
from hon_dsl.syntax.depth import stack_room

from . import watching
from .answers import Answers
from .buffers import Buffer, Buffers, path_of
from .capabilities import Capabilities, Feature
from .completion import as_item
from .lifecycle import Protocol
from .problems import APPLY_FIX, as_problem

T = TypeVar("T")

_PAUSE = 0.15
"""Seconds without a keystroke before a check starts."""
# A thread's own is as small as 512 kB on some systems, and expressions may be deep.
_STACK_BYTES = 64 * 1024 * 1024

_REQUESTS: dict[str, tuple[Callable[[Answers, Any], Any], object]] = {
    types.TEXT_DOCUMENT_HOVER: (Answers.hover, None),
    types.TEXT_DOCUMENT_SIGNATURE_HELP: (Answers.signature, types.SignatureHelpOptions(["(", ","])),
    types.TEXT_DOCUMENT_DEFINITION: (Answers.definition, None),
    types.TEXT_DOCUMENT_REFERENCES: (Answers.references, None),
    types.TEXT_DOCUMENT_DOCUMENT_HIGHLIGHT: (Answers.highlights, None),
    types.TEXT_DOCUMENT_PREPARE_RENAME: (Answers.prepare_rename, None),
    types.TEXT_DOCUMENT_RENAME: (Answers.rename, types.RenameOptions(prepare_provider=True)),
    types.TEXT_DOCUMENT_DOCUMENT_SYMBOL: (Answers.outline, None),
    types.TEXT_DOCUMENT_FORMATTING: (Answers.formatting, None),
}
_COMPLETION = types.CompletionOptions(trigger_characters=[".", '"', "{"], resolve_provider=True)


def serve(search: Sequence[Path]) -> bool:
    """Serves on standard input and output. Returns whether the editor left after `shutdown`."""
    keep_parses(MOST_FILES)
    threading.stack_size(_STACK_BYTES)
    # It logs a traceback for each refusal, and a warning for each late cancellation.
    logging.getLogger("pygls.protocol.json_rpc").setLevel(logging.CRITICAL)
    with ThreadPoolExecutor(1) as worker:
        server = _Session(Checker(search), worker).server
        server.start_io()
    return cast(Protocol, server.protocol).is_shut_down


class _Session:
    def __init__(self, checker: Checker, worker: ThreadPoolExecutor) -> None:
        self.checker, self.worker = checker, worker
        self.buffers = Buffers()
        self.checking: asyncio.Task[None] | None = None
        self.shown: dict[str, tuple[int | None, list[types.Diagnostic]]] = {}
        self.suggestions: list[Suggestion] = []
        self.server = LanguageServer(
            "hon", RELEASE, types.TextDocumentSyncKind.Full, protocol_cls=Protocol
        )
        self.listen(types.INITIALIZE, self.start)
        self.listen(types.INITIALIZED, self.watch_files)
        self.listen(types.SHUTDOWN, self.stop_checking)
        self.listen(types.TEXT_DOCUMENT_DID_OPEN, self.opened)
        self.listen(types.TEXT_DOCUMENT_DID_CHANGE, self.changed)
        self.listen(types.TEXT_DOCUMENT_DID_CLOSE, self.closed)
        self.listen(types.TEXT_DOCUMENT_DID_SAVE, self.disk_changed)
        self.listen(types.WORKSPACE_DID_CHANGE_WATCHED_FILES, self.files_changed)
        self.listen(types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS, self.folders_changed)
        self.reply(types.TEXT_DOCUMENT_COMPLETION, self.complete, _COMPLETION)
        self.reply(types.COMPLETION_ITEM_RESOLVE, self.resolve)
        for method, (answer, options) in _REQUESTS.items():
            self.reply(method, self.asking(answer), options)

    # pygls marks its handlers with attributes, which a bound method cannot take.
    def listen(self, method: str, handler: Callable[[Any], None]) -> None:
        self.server.feature(method)(lambda params: handler(params))

    def reply(self, method: str, handler: Callable[[Any], Any], options: object = None) -> None:
        async def replying(params: Any) -> Any:
            return await handler(params)

        self.server.feature(method, options)(replying)

    def start(self, params: types.InitializeParams) -> None:
        encoding = self.server.workspace.position_encoding or "utf-16"
        capabilities = Capabilities(params.capabilities)
        self.buffers = Buffers({}, getattr(encoding, "value", encoding), capabilities)
        folders = [each.uri for each in params.workspace_folders or ()]
        root = self.server.workspace.root_uri
        self.checker.workspace = [path_of(each) for each in folders or [root or ""] if each]
        self.offer_fixes(capabilities)

    def offer_fixes(self, capabilities: Capabilities) -> None:
        """Registers quick fixes as code actions or else as commands, if the editor takes either."""

        def apply_fix(uri: str, version: int, edit: types.WorkspaceEdit) -> None:
            if version != self.buffers.version(uri):
                raise JsonRpcContentModified("The file has changed since this fix was offered.")
            self.server.workspace_apply_edit(types.ApplyWorkspaceEditParams(edit))

        answer = self.asking(Answers.quick_fixes)
        if capabilities.has(Feature.CODE_ACTION_LITERALS):
            options = types.CodeActionOptions([types.CodeActionKind.QuickFix])
            self.reply(types.TEXT_DOCUMENT_CODE_ACTION, answer, options)
        elif capabilities.has(Feature.APPLY_EDIT):
            self.reply(types.TEXT_DOCUMENT_CODE_ACTION, answer)
            self.server.command(APPLY_FIX)(apply_fix)

    def watch_files(self, _params: object) -> None:
        if self.buffers.capabilities.has(Feature.WATCHED_FILES):
            wanted = watching.registration(self.buffers.capabilities, self.checker.search)
            self.server.client_register_capability(wanted)

    def files_changed(self, params: types.DidChangeWatchedFilesParams) -> None:
        if any(map(watching.may_matter, params.changes)):
            self.disk_changed(params)

    def folders_changed(self, params: types.DidChangeWorkspaceFoldersParams) -> None:
        removed = [path_of(each.uri) for each in params.event.removed]
        added = [path_of(each.uri) for each in params.event.added]
        self.worker.submit(self.checker.change_workspace, removed, added)
        self.check_soon(None)

    def opened(self, params: types.DidOpenTextDocumentParams) -> None:
        document = params.text_document
        self.buffers = self.buffers.having(Buffer(document.uri, document.text, document.version))
        self.shown.pop(document.uri, None)
        self.check_soon(path_of(document.uri))

    def changed(self, params: types.DidChangeTextDocumentParams) -> None:
        uri, number = params.text_document.uri, params.text_document.version
        for change in params.content_changes[-1:]:
            self.buffers = self.buffers.having(Buffer(uri, change.text, number, is_edited=True))
        self.check_soon(path_of(uri))

    def closed(self, params: types.DidCloseTextDocumentParams) -> None:
        self.buffers = self.buffers.without(path_of(params.text_document.uri))
        self.disk_changed(params)

    def disk_changed(self, _params: object) -> None:
        self.worker.submit(self.checker.forget)
        self.check_soon(None)

    async def on_worker(self, work: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self.worker, stack_room()(work))

    def log_fault(self, error: Exception) -> None:
        """Writes to the editor's log, since a message box for each keystroke would help nobody."""
        message = f"That is a fault in hon. Please report it.\n{''.join(format_exception(error))}"
        self.server.window_log_message(types.LogMessageParams(types.MessageType.Error, message))

    def stop_checking(self, _params: object = None) -> None:
        if self.checking:
            self.checking.cancel()

    def check_soon(self, first: Path | None) -> None:
        self.stop_checking()
        self.checking = asyncio.ensure_future(self.check(first))

    async def check(self, first: Path | None) -> None:
        """Checks each pack with an open file. A keystroke cancels it, so nothing stale is shown."""
        await asyncio.sleep(_PAUSE)
        buffers = self.buffers
        # A bundled file that was only looked up has no mistakes, and its pack is large.
        wanted = [at for at, it in buffers.by_path.items() if it.is_edited or not is_bundled(at)]
        done: set[str] = set()
        for path in sorted(wanted, key=lambda it: it != first):
            if buffers.by_path[path].uri not in done:
                found = await self.problems(buffers, path)
                for uri in found.keys() - done:
                    self.show(uri, found[uri])
                done |= found.keys()
        for uri in self.shown.keys() - done:
            self.show(uri, [])
            del self.shown[uri]

    async def problems(self, buffers: Buffers, path: Path) -> dict[str, list[types.Diagnostic]]:
        """The diagnostics of a pack, by URI. A keystroke before its second step skips the lints."""
        own = [path]
        try:
            analysis = await self.on_worker(lambda: self.checker.current(path, buffers.texts))
            diagnostics = await self.on_worker(lambda: analysis.diagnostics)
            own += analysis.own
        except Exception as error:
            self.log_fault(error)
            diagnostics = [internal_error(path, error)]
        found: dict[str, list[types.Diagnostic]] = {
            buffers.by_path[each].uri: [] for each in own if each in buffers.by_path
        }
        for each in diagnostics:
            # A required pack that is open reports for itself, with its warnings.
            home = Path(each.span.source.path)
            if home in own or home not in buffers.by_path:
                found.setdefault(buffers.uri(each.span.source), []).append(
                    as_problem(buffers, each)
                )
        return found

    def show(self, uri: str, problems: list[types.Diagnostic]) -> None:
        number = self.buffers.version(uri)
        if self.shown.get(uri) != (number, problems):
            self.shown[uri] = (number, problems)
            params = types.PublishDiagnosticsParams(uri, problems, number)
            self.server.text_document_publish_diagnostics(params)

    def asking(self, answer: Callable[[Answers, Any], T], *, even_if_stale: bool = False) -> Any:
        async def ask(params: Any) -> T | None:
            buffers = self.buffers
            buffer = buffers.by_path.get(path_of(params.text_document.uri))
            if buffer is None:
                return None

            def work() -> T | None:
                if not even_if_stale and self.buffers.by_path.get(buffer.path) is not buffer:
                    raise JsonRpcContentModified
                return answer(Answers(self.checker, buffers, buffer), params)

            try:
                return await self.on_worker(work)
            except RefusedError as refusal:
                raise JsonRpcException(str(refusal), types.LSPErrorCodes.RequestFailed) from None
            except JsonRpcContentModified:
                raise
            except Exception as error:
                self.log_fault(error)
                return None

        return ask

    async def complete(self, params: types.CompletionParams) -> list[types.CompletionItem]:
        buffers = self.buffers
        # The editor goes on filtering this list while the word is typed.
        found = await self.asking(Answers.suggestions, even_if_stale=True)(params)
        if found is None:
            return []
        typed, self.suggestions = found
        return [as_item(buffers, typed, each, rank) for rank, each in enumerate(self.suggestions)]

    async def resolve(self, item: types.CompletionItem) -> types.CompletionItem:
        suggestion = next((each for each in self.suggestions if each.label == item.label), None)
        if suggestion and suggestion.thing:
            markdown = await self.on_worker(suggestion.documentation)
            item.documentation = self.buffers.capabilities.documentation(markdown)
        return item
