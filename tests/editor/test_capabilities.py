"""An editor gets only what it has asked for, whether that is nothing or everything."""

import pytest
from lsprotocol import types
from pygls.protocol import default_converter
from pytest_lsp import client_capabilities
from support.editor import SAMPLE, pack, uri_of
from support.wire import connected

from hon_dsl.editor.markdown import as_plain_text
from hon_dsl.lsp import completion, outline
from hon_dsl.lsp.capabilities import Capabilities

EVERYTHING = default_converter().unstructure(client_capabilities("visual-studio-code"))
MARKED_UP = pack('ability "R‸ope":\n  text "*Long* <b> & [a](b) \\\\ 1_2"\n')
MISSPELT = pack('ability "Rope"\noption "Kit":\n  uses ability "R‸oep"\n')


@pytest.fixture(scope="module")
def minimal():
    with connected() as wire:
        wire.start({})
        yield wire
        assert [it for it in wire.unread if "publishDiagnostics" not in it["method"]] == []


@pytest.fixture(scope="module")
def full():
    with connected() as wire:
        wire.start(EVERYTHING)
        yield wire


@pytest.fixture
def uri(tmp_path):
    return (tmp_path / "a.hon").as_uri()


def fixes(wire, at, **context):
    place = {"start": at["position"], "end": at["position"]}
    params = {"range": place, "context": {"diagnostics": [], **context}}
    return wire.ask("textDocument/codeAction", textDocument=at["textDocument"], **params)


def test_what_the_server_offers(minimal, full):
    assert minimal.offered["renameProvider"] is True
    assert full.offered["renameProvider"] == {"prepareProvider": True}
    assert "codeActionProvider" not in minimal.offered
    assert full.offered["codeActionProvider"]["codeActionKinds"] == ["quickfix"]
    assert minimal.offered["positionEncoding"] == "utf-16"


def test_hover(minimal, full, uri):
    plain, rich = (
        it.ask("textDocument/hover", **it.open(uri, MARKED_UP))["contents"]
        for it in (minimal, full)
    )
    assert plain == {"kind": "plaintext", "value": 'ability "Rope"\n\n*Long* <b> & [a](b) \\ 1_2'}
    assert (rich["kind"], rich["value"][:7]) == ("markdown", "```hon\n")


@pytest.mark.parametrize("formats", [["plaintext", "markdown"], ["markdown", "plaintext"]])
def test_the_first_format_is_the_one_wanted_and_each_request_has_its_own(formats):
    hover = types.HoverClientCapabilities(content_format=list(map(types.MarkupKind, formats)))
    declared = types.TextDocumentClientCapabilities(hover=hover)
    capabilities = Capabilities(types.ClientCapabilities(text_document=declared))
    assert capabilities.hover("*a*").kind == formats[0]
    assert capabilities.documentation("*a*") == "a"


def test_plain_text_keeps_the_lists():
    markdown = "**Exact rule**\n\nIf `a`:\n1. One\\.\n   - Inner\n2. Two\n\n---\n\n*From Core*"
    plain = "Exact rule\n\nIf a:\n\n1. One.\n   - Inner\n2. Two\n\nFrom Core"
    assert as_plain_text(markdown) == plain
    deep = "\n".join(f"{'  ' * depth}- Step" for depth in range(40))
    assert as_plain_text(deep) == deep


def test_completion(minimal, full, uri):
    text = pack('let far = 1\nability "Rope":\n  text "*Long*"\noption "Kit":\n  uses ability ‸\n')
    said = []
    for wire in (minimal, full):
        [item] = wire.ask("textDocument/completion", **wire.open(uri, text))
        assert "insertTextFormat" not in item
        said.append(wire.ask("completionItem/resolve", **item)["documentation"])
        at = wire.open(uri, pack("let far = 1\nlet near = f‸\n"))
        items = wire.ask("textDocument/completion", **at)
        said += [types.CompletionItemKind(it["kind"]).name for it in items if it["label"] == "far"]
    assert said == ["*Long*", "Value", {"kind": "markdown", "value": r"\*Long\*"}, "Constant"]


def test_every_kind_has_one_from_the_first_protocol():
    nothing = Capabilities(types.ClientCapabilities())
    offered, outlined = completion._ICONS.values(), outline._ICONS.values()
    assert max(map(nothing.completion_kind, offered)) <= types.CompletionItemKind.Reference
    assert max(map(nothing.symbol_kind, outlined)) <= types.SymbolKind.Array


def test_the_outline(minimal, full, uri):
    flat, tree = (
        it.ask("textDocument/documentSymbol", textDocument=it.open(uri, SAMPLE)["textDocument"])
        for it in (minimal, full)
    )

    def walk(symbols, container=None):
        for each in symbols:
            yield each["name"], container, {"uri": uri, "range": each["range"]}
            yield from walk(each.get("children", []), each["name"])

    assert [(it["name"], it.get("containerName"), it["location"]) for it in flat] == [*walk(tree)]
    assert len(flat) > len(tree)
    assert not any("children" in each or each["kind"] > types.SymbolKind.Array for each in flat)


def test_a_note(minimal, full, uri):
    for wire in (minimal, full):
        wire.open(uri, pack('card "A"\ncard "A"\n'))
    [plain], [rich] = minimal.problems(uri), full.problems(uri)
    [note] = rich["relatedInformation"]
    assert "relatedInformation" not in plain
    assert f"a.hon:2:6: {note['message']}" in plain["message"]
    assert note["message"] not in rich["message"]


def test_a_rename(minimal, full, tmp_path, uri):
    for name, text in (("pack.hon", 'pack "P"\nlet near = far\n'), ("a.hon", "")):
        (tmp_path / name).write_bytes(text.encode())
    closed = uri_of(tmp_path / "pack.hon")
    plain, versioned = (
        it.ask("textDocument/rename", **it.open(uri, "let f‸ar = 1\n"), newName="reach")
        for it in (minimal, full)
    )
    assert list(plain) == ["changes"]
    assert versioned == {
        "documentChanges": [
            {"textDocument": {"uri": file, "version": version}, "edits": plain["changes"][file]}
            for file, version in ((closed, None), (uri, 1))
        ]
    }


def test_fixes_are_of_the_kind_that_is_asked_for(full, uri):
    at = full.open(uri, MISSPELT)
    assert [each["kind"] for each in fixes(full, at, only=["quickfix"])] == ["quickfix"]
    assert fixes(full, at, only=["refactor", "source.fixAll"]) == []


def test_a_fix_is_a_command_for_an_editor_that_takes_no_edit_with_it(uri):
    with connected() as wire:
        wire.start({"workspace": {"applyEdit": True}})
        assert wire.offered["codeActionProvider"] is True
        [fix] = fixes(wire, wire.open(uri, MISSPELT))
        assert (fix.pop("title"), "edit" in fix) == ('Write "Rope"', False)
        assert wire.offered["executeCommandProvider"]["commands"] == [fix["command"]]
        wire.ask("workspace/executeCommand", **fix)
        request = wire.expect("workspace/applyEdit")
        assert [it["newText"] for it in request["params"]["edit"]["changes"][uri]] == ["Rope"]
        wire.send(id=request["id"], result={"applied": True})

        changed = {"textDocument": {"uri": uri, "version": 2}, "contentChanges": [{"text": ""}]}
        wire.tell("textDocument/didChange", **changed)
        assert "has changed" in wire.response("workspace/executeCommand", **fix)["error"]["message"]
        assert "workspace/applyEdit" not in [each["method"] for each in wire.unread]
