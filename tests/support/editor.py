"""An author at an editor, with pytest-lsp's client and the real `hon lsp`."""

import asyncio
import re
import sys
import textwrap

from lsprotocol import types
from pygls.protocol import default_converter
from pytest_lsp import ClientServerConfig, LanguageClient, client_capabilities
from pytest_lsp.client import DEFAULT_CLIENT_FEATURES, register_lsp_features

from hon_dsl.lsp.buffers import path_of

from . import ROOT

CURSOR = "‸"

_CODECS = {"utf-8": "utf-8", "utf-16": "utf-16-le", "utf-32": "utf-32-le"}
_PATIENCE = 120


def _client():
    """pytest-lsp's own, but it also keeps the version that each list of diagnostics is for."""

    def remember(client: LanguageClient, params):
        client.published[params.uri] = params

    client = LanguageClient(converter_factory=default_converter)
    client.published = {}
    features = {
        **DEFAULT_CLIENT_FEATURES,
        types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS: remember,
        types.CLIENT_REGISTER_CAPABILITY: lambda params: None,
    }
    register_lsp_features(client, features)
    return client


SERVER = ClientServerConfig([sys.executable, "-m", "hon_dsl.cli", "lsp"], _client)


async def start(client, encoding="utf-16", root=None):
    capabilities = client_capabilities("visual-studio-code")
    capabilities.general.position_encodings = [encoding]
    params = types.InitializeParams(capabilities, root_uri=root and root.as_uri())
    agreed = await client.initialize_session(params)
    assert agreed.capabilities.position_encoding == encoding
    client.codec = _CODECS[encoding]


class Document:
    """An open file. A `‸` in its text is the cursor."""

    def __init__(self, client, uri, text):
        self.client, self.uri, self.version = client, uri, 1
        self.id = types.TextDocumentIdentifier(uri)
        self._take(text)
        client.published.pop(uri, None)
        item = types.TextDocumentItem(uri, "hon", 1, self.text)
        client.text_document_did_open(types.DidOpenTextDocumentParams(item))

    def _take(self, text):
        self.text = text.replace(CURSOR, "")
        lines = re.split("\r\n?|\n", text.partition(CURSOR)[0])
        self.cursor = types.Position(len(lines) - 1, self._units(lines[-1]))

    def _units(self, text):
        return len(text.encode(self.client.codec, "surrogatepass")) // self._width

    @property
    def _width(self):
        return len("a".encode(self.client.codec))

    def type(self, text):
        self._take(text)
        self.version += 1
        self.client.text_document_did_change(
            types.DidChangeTextDocumentParams(
                types.VersionedTextDocumentIdentifier(self.version, self.uri),
                [types.TextDocumentContentChangeWholeDocument(self.text)],
            )
        )
        return self

    def at(self, marked):
        """Moves the cursor to the first place that reads like this."""
        self._take(self.text.replace(marked.replace(CURSOR, ""), marked, 1))
        assert marked.replace(CURSOR, "") in self.text
        return self

    def close(self):
        self.client.text_document_did_close(types.DidCloseTextDocumentParams(self.id))

    def offset(self, position, text=None):
        lines = re.findall("[^\r\n]*(?:\r\n?|\n|$)", self.text if text is None else text)
        head = lines[position.line].encode(self.client.codec)[: position.character * self._width]
        return len("".join(lines[: position.line]) + head.decode(self.client.codec))

    def text_in(self, range_):
        return self.text[self.offset(range_.start) : self.offset(range_.end)]

    def edited(self, edits, text=None):
        text = self.text if text is None else text
        for edit in sorted(edits, key=lambda it: it.range.start, reverse=True):
            start, end = (self.offset(it, text) for it in (edit.range.start, edit.range.end))
            text = text[:start] + edit.new_text + text[end:]
        return text

    async def problems(self):
        return await published(self.client, self.uri, lambda it: it.version == self.version)

    async def ask(self, what, **more):
        method = f"textDocument/{what}"
        params = types.METHOD_TO_TYPES[method][2]
        if hasattr(params, "position"):
            more["position"] = self.cursor
        return await self.client.protocol.send_request_async(
            method, params(text_document=self.id, **more)
        )

    async def hover(self):
        found = await self.ask("hover")
        return found and found.contents.value

    async def completions(self):
        return [each.label for each in await self.ask("completion")]


async def published(client, uri, is_awaited):
    async with asyncio.timeout(_PATIENCE):
        while not (uri in client.published and is_awaited(client.published[uri])):
            await asyncio.sleep(0.01)
    return list(client.published[uri].diagnostics)


def uri_of(path):
    """As the server spells a file that is not open: on Windows, with a small drive letter."""
    return path_of(path.as_uri()).as_uri()


def edits_in(workspace_edit):
    """By URI."""
    return {each.text_document.uri: each.edits for each in workspace_edit.document_changes}


def pack(text):
    """With a header that requires nothing."""
    return 'pack "Test"\n' + textwrap.dedent(text)


SAMPLE = (ROOT / "tests" / "editor" / "skirmish.hon").read_text(encoding="utf-8")
