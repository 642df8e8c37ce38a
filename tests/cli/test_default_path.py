"""What is read when no path is given, and what is said about it."""

import json
from pathlib import Path

import click
import pytest
from support import ROOT
from support.files import findings, hon, link, save

from hon_dsl.cli import tab_suggestions
from hon_dsl.cli.commands import serve
from hon_dsl.packs.defaults import default_paths

MINE = """\
pack "Mine"
scenario "Ford":
  sides us, germany
  turns 1
  victory:
    draw otherwise
"""
COMMANDS = [
    ["check"],
    ["check", "--each"],
    ["check", "--fix"],
    ["fmt", "--check"],
    ["test"],
    ["build", "--check"],
    ["list"],
    ["graph"],
    ["show", "Ford"],
    ["odds"],
    ["judge", "Ford"],
]


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def listed():
    return {it["name"]: it["pack"] for it in json.loads(hon("list", "--format", "json").stdout)}


@pytest.mark.parametrize("command", COMMANDS, ids=" ".join)
@pytest.mark.parametrize(
    ("files", "read", "unread"),
    [
        (["a.hon"], "1 file in this folder", ""),
        (["a.hon", "rules/book.pdf"], "1 file in this folder", ""),
        (["A.HON.txt", "rules/b.hon"], "2 files in this folder and rules/", ""),
        (["a.hon", "old/b.hon", "rules/c.hon"], "3 files in this folder, old/ and rules/", ""),
        (["mine/a.hon", "rules/book.pdf", "rules/.old/b.hon"], "1 file in mine/", ""),
        (["rules/in/a.hon", ".b.hon", "node_modules/c.hon"], "1 file in rules/", ""),
        (["rules/a.hon", "old/in/b.hon", "new/c.hon"], "1 file in rules/", "new/ and old/"),
    ],
)
def test_every_command_says_what_it_read_and_what_it_did_not(command, files, read, unread):
    save({name: f'pack "P{at}"\n' if at else MINE for at, name in enumerate(files)})
    said = hon(*command).stderr.replace(")", "")
    assert said.count(read) == 1
    assert f"Not read: the .hon files in {unread}." in said if unread else "Not read" not in said


@pytest.mark.parametrize("name", ["a.hon", "a.hon.rtf"])
def test_a_file_here_is_not_hidden_by_rules(name):
    save({name: "{\\rtf1", "rules/b.hon": MINE})
    assert findings() == findings("--each") == [(name, "unreadable")]


def test_a_file_here_is_fixed_tidied_and_completed():
    save({"a.hon": MINE.replace("turns", "turns:  "), "rules/b.hon": 'pack "B"\n'})
    assert (hon("check", "--fix").exit_code, hon("fmt").exit_code) == (0, 0)
    assert Path("a.hon").read_text() == MINE
    assert tab_suggestions.scenarios(click.Context(click.Command("judge")), None, "") == ["ford"]


def test_nothing_outside_rules_is_changed_unasked():
    save({"rules/a.hon": MINE, "old/b.hon": "let  a == 1"})
    assert (hon("check", "--fix").exit_code, hon("fmt").exit_code) == (0, 0)
    assert Path("old/b.hon").read_text() == "let  a == 1"


def test_a_header_here_makes_one_pack_with_rules():
    save({"pack.hon": 'pack "P"', "rules/a.hon": 'card "A"'})
    assert listed() == {"A": "P"}


def test_rules_that_is_a_link_is_still_read_beside_a_file():
    save({"a.hon": 'pack "A"\ncard "A"', ".kept/b.hon": 'pack "B"\ncard "B"'})
    link("rules", ".kept")
    assert listed() == {"A": "A", "B": "B"}


def test_a_folder_of_required_packs_is_not_called_unread():
    save({"rules/a.hon": 'pack "A":\n  requires "B"', "accepted/b.hon": 'pack "B"'})
    assert "Not read" not in hon("check", "--packs", "accepted").stderr


def test_a_named_path_needs_no_telling():
    save({"rules/a.hon": MINE, "old/b.hon": MINE})
    assert hon("check", "rules").stderr.startswith("Checked 1 file: ")
    assert hon("list", "rules").stderr == ""


def test_a_preview_follows_the_default_as_files_come(monkeypatch):
    def saves(watched):
        for name in ("rules/a.hon", "b.hon"):
            yield
            save({name: f'pack "{name}"'})
            assert Path(name) in watched()
        yield

    built = []
    monkeypatch.setattr("hon_dsl.authoring.preview.changes", saves)
    monkeypatch.setattr(serve, "_follow", lambda *given: built.append(given[2].given))
    said = hon("serve", "--port", "0").stderr
    assert built == [[ROOT / "rules"], [Path("rules")], [Path()]]
    assert "bundled packs" in said
    assert "Read 1 file in rules/." in said
    assert "Read 2 files in this folder and rules/." in said


def test_this_repository_means_its_rules(monkeypatch):
    monkeypatch.chdir(ROOT)
    assert default_paths() == [Path("rules")]
