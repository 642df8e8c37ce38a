"""The files that are open in the editor, and places in them as the editor counts."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from lsprotocol import types
from pygls.uris import to_fs_path

from hon_dsl.diagnostics import Edit, Source, Span
from hon_dsl.packs.decoding import with_plain_newlines

from .capabilities import Capabilities, Feature

_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


def path_of(uri: str) -> Path:
    """A buffer that is no file gets a path at which there is none, so that it is read alone."""
    if path := to_fs_path(uri):
        return Path(path)
    digest = hashlib.sha256(uri.encode(errors="replace")).hexdigest()
    return Path(f"/unsaved-{digest[:16]}/untitled.hon").absolute()


@dataclass(frozen=True)
class Buffer:
    uri: str
    text: str
    version: int
    is_edited: bool = False

    @cached_property
    def path(self) -> Path:
        return path_of(self.uri)

    @cached_property
    def source(self) -> Source:
        return Source(str(self.path), self.path.name, with_plain_newlines(self.text))


@dataclass(frozen=True)
class Buffers:
    """The open files at one moment. It never changes, so another thread may read it.

    pygls can convert positions too, but it also ends a line at a form feed or U+2028.
    """

    by_path: Mapping[Path, Buffer] = field(default_factory=dict)
    encoding: str = "utf-16"
    capabilities: Capabilities = field(
        default_factory=lambda: Capabilities(types.ClientCapabilities())
    )

    def having(self, buffer: Buffer) -> "Buffers":
        return replace(self, by_path={**self.by_path, buffer.path: buffer})

    def without(self, path: Path) -> "Buffers":
        return replace(self, by_path={at: it for at, it in self.by_path.items() if at != path})

    @property
    def texts(self) -> dict[Path, str]:
        return {path: each.source.text for path, each in self.by_path.items()}

    def uri(self, source: Source) -> str:
        """An open file keeps the editor's own spelling, such as `c%3A` for `C:`."""
        path = Path(source.path)
        return self.by_path[path].uri if path in self.by_path else path.absolute().as_uri()

    def version(self, uri: str) -> int | None:
        buffer = self.by_path.get(path_of(uri))
        return buffer.version if buffer else None

    def offset(self, source: Source, position: types.Position) -> int:
        if position.line >= len(source.lines):
            return len(source.text)
        column = units = 0
        for character in source.lines[position.line]:
            units += self._length(character)
            if units > position.character:
                break
            column += 1
        return sum(map(len, source.lines[: position.line])) + position.line + column

    def range(self, span: Span) -> types.Range:
        return types.Range(*(self._position(span.source, at) for at in (span.start, span.end)))

    def location(self, span: Span) -> types.Location:
        return types.Location(self.uri(span.source), self.range(span))

    def text_edit(self, edit: Edit) -> types.TextEdit:
        buffer = self.by_path.get(Path(edit.span.source.path))
        newline = "\r\n" if buffer and "\r\n" in buffer.text else "\n"
        return types.TextEdit(self.range(edit.span), edit.text.replace("\n", newline))

    def workspace_edit(self, edits: Iterable[Edit]) -> types.WorkspaceEdit:
        changes: dict[str, list[types.TextEdit]] = {}
        for edit in edits:
            changes.setdefault(self.uri(edit.span.source), []).append(self.text_edit(edit))
        if not self.capabilities.has(Feature.VERSIONED_EDITS):
            return types.WorkspaceEdit(changes=changes)
        # With its version, an edit is refused if the file has changed since it was worked out.
        return types.WorkspaceEdit(
            document_changes=[
                types.TextDocumentEdit(
                    types.OptionalVersionedTextDocumentIdentifier(uri, self.version(uri)), each
                )
                for uri, each in changes.items()
            ]
        )

    def _position(self, source: Source, offset: int) -> types.Position:
        line, column = source.place(min(offset, len(source.text)))
        return types.Position(line - 1, self._length(source.lines[line - 1][: column - 1]))

    def _length(self, text: str) -> int:
        codec, width = _CODECS[self.encoding]
        return len(text.encode(codec, "surrogatepass")) // width
