"""Starting and stopping, and the folders and files that change in between."""

import shutil

import pytest
from lsprotocol import types
from support.wire import connected

from hon_dsl.lsp.watching import may_matter

FAN = 'pack "Fan":\n  requires "Base"\n'


@pytest.fixture
def searched(tmp_path):
    """A folder with the pack that `FAN` requires."""
    (tmp_path / "searched" / "base").mkdir(parents=True)
    (tmp_path / "searched" / "base" / "pack.hon").write_bytes(b'pack "Base"\n')
    return tmp_path / "searched"


def codes(wire):
    return [each["code"] for each in wire.problems("untitled:fan")]


@pytest.mark.parametrize("shuts_down", [True, False])
@pytest.mark.parametrize("exits", [True, False])
def test_the_status_is_0_only_after_a_shutdown(shuts_down, exits):
    with connected() as wire:
        wire.start({})
        if shuts_down:
            assert wire.ask("shutdown") is None
        wire.tell("exit") if exits else wire.process.stdin.close()
        assert wire.status() == (0 if shuts_down else 1)


def test_a_request_that_is_too_early_or_too_late_is_refused():
    with connected() as wire:
        at = wire.open("untitled:early", "‸")
        early = wire.response("textDocument/hover", **at)
        wire.start({})
        wire.ask("shutdown")
        late = wire.response("textDocument/hover", **at)
        assert early["error"]["code"] == types.ErrorCodes.ServerNotInitialized
        assert late["error"]["code"] == types.ErrorCodes.InvalidRequest
        assert wire.unread == []


def test_a_folder_counts_from_when_it_is_added_until_it_is_removed(searched):
    folders = [{"uri": searched.as_uri(), "name": "Searched"}]
    with connected() as wire:
        wire.start({"workspace": {"workspaceFolders": True}})
        wire.open("untitled:fan", FAN)
        assert codes(wire) == ["unknown-name"]
        wire.tell("workspace/didChangeWorkspaceFolders", event={"added": folders, "removed": []})
        assert codes(wire) == []
        wire.tell("workspace/didChangeWorkspaceFolders", event={"added": [], "removed": folders})
        assert codes(wire) == ["unknown-name"]


def test_an_old_editor_may_give_its_folder_as_a_path(searched):
    with connected() as wire:
        wire.start({}, rootPath=str(searched))
        wire.open("untitled:fan", FAN)
        assert codes(wire) == []


@pytest.mark.parametrize("relative", [True, False])
def test_the_editor_is_asked_to_watch_and_may_refuse(searched, relative):
    watches = {"dynamicRegistration": True, "relativePatternSupport": relative}
    with connected("--packs", searched) as wire:
        wire.start({"workspace": {"didChangeWatchedFiles": watches}})
        request = wire.expect("client/registerCapability")
        [registration] = request["params"]["registrations"]
        assert registration["method"] == "workspace/didChangeWatchedFiles"
        patterns = [each["globPattern"] for each in registration["registerOptions"]["watchers"]]
        bare = [each for each in patterns if isinstance(each, str)]
        assert any((searched / "A.HON").match(each) for each in bare if each != "**/*")
        outside = [{"baseUri": searched.as_uri(), "pattern": each} for each in bare if relative]
        assert patterns == bare + outside
        refusal = {"error": {"code": -32601, "message": "No."}}
        wire.send(id=request["id"], **({"result": None} if relative else refusal))

        wire.open("untitled:fan", FAN)
        assert codes(wire) == []
        shutil.rmtree(searched / "base")
        deleted = {"uri": (searched / "base").as_uri(), "type": types.FileChangeType.Deleted}
        wire.tell("workspace/didChangeWatchedFiles", changes=[deleted])
        assert codes(wire) == ["unknown-name"]
        assert wire.unread == []


def test_other_files_start_no_check(searched):
    (searched / "notes.txt").touch()
    names = ["base", "base/pack.hon", "gone", "notes.txt", ".git/index.lock"]
    changes = (
        types.FileEvent((searched / it).as_uri(), types.FileChangeType.Created) for it in names
    )
    assert list(map(may_matter, changes)) == [True, True, True, False, False]
