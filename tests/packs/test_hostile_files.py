"""What a stranger can do with names, links and sizes."""

import json
import os
import re
import unicodedata
from pathlib import Path

import pytest
from support.files import TYPO, findings, hon, link, reported, save

from hon_dsl.diagnostics.escaping import json_text, printable
from hon_dsl.packs import grouping


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("given", [["."], ["--each", "."], ["p/a.hon"], ["p"]])
@pytest.mark.parametrize(
    "target", ["../.git/config", "../.env", "../.git/b.hon", "notes.txt", ".hidden/b.hon"]
)
def test_a_link_shows_no_other_file(given, target):
    save({"p/pack.hon": 'pack "P"', os.path.normpath(f"p/{target}"): "SECRET ???"})
    link("p/a.hon", target)
    assert findings(*given) == [("p/a.hon", "unreadable")]
    assert "SECRET" not in hon("check", *given).output


def test_a_link_cannot_reach_the_next_pack():
    save({"p/pack.hon": 'pack "P"', "q/pack.hon": 'pack "Q"', "q/b.hon": 'card "B"'})
    link("p/a.hon", "../q/b.hon")
    assert findings("--each") == [("p/a.hon", "unreadable")]


def test_a_link_that_is_given_leads_only_to_rules():
    save({"secret": "SECRET ???", "far/b.hon": f'pack "B"\n{TYPO}'})
    for name, target in {"a.hon": "secret", "b.hon": "far/b.hon", "c.hon": "gone.hon"}.items():
        link(name, target)
    assert [code for _, code in findings("--each", "a.hon", "b.hon", "c.hon")] == [
        "unreadable",
        "unknown-name",
        "unreadable",
    ]


def test_links_to_folders_are_not_followed_and_a_loop_ends():
    save({"p/pack.hon": 'pack "P"', "far/a.hon": "???"})
    for name, target in {"out": "../far", "here": ".", "a.hon": "b.hon", "b.hon": "a.hon"}.items():
        link(f"p/{name}", target)
    assert findings("p") == [("p/a.hon", "unreadable"), ("p/b.hon", "unreadable")]


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs pipes")
def test_pipes_and_devices_are_not_opened():
    os.mkfifo("a.hon")
    link("b.hon", os.devnull)
    assert findings("--each") == [("a.hon", "unreadable"), ("b.hon", "unreadable")]
    assert reported(os.devnull)[0]["message"] == "This is not an ordinary file."


def test_deep_folders():
    save({"d/" * 40 + "a.hon": "???", "b.hon": f'pack "B"\n{TYPO}'})
    assert [code for _, code in findings()] == ["unknown-name", "limit"]


def test_too_many_files_are_refused_unread(monkeypatch):
    save({f"p/{number}.hon": "" for number in ["pack", *range(5000)]})
    monkeypatch.delattr(grouping, "read")
    assert findings("p") == findings("--each") == [("p", "limit")]


def test_a_file_may_have_a_million_bytes_and_no_more():
    save({"a.hon": 'pack "A"\n'.ljust(10**6, "#"), "b.hon": 'pack "B"\n'.ljust(10**6 + 1, "#")})
    assert findings() == [("b.hon", "limit")]


def test_no_name_leads_a_build_out_of_its_folders():
    names = ["../../x", "/x", "C:x", "con", "NUL.txt", "..", "com1"]
    for number, name in enumerate(names):
        save({f"in/{number}.hon": f'pack "{name}"\ncard "{name}"'})
    save({"in/p/pack.hon": 'pack "P"', "in/p/aux.hon": "let a = 1"})
    save({"in/p/caf\udce9\n.hon": 'let b = 1\ncard "B"'})
    before = set(Path().rglob("*"))
    assert hon("build", "in", "--out", "a/b").exit_code == 0
    written = [each for each in set(Path().rglob("*")) - before if each.is_file()]
    assert {each.parts[:3] for each in written} == {("a", "b", "generated"), ("a", "b", "site")}
    device = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.I)
    assert [each for each in written if any(map(device.match, each.parts))] == []


ATTACK = "::stop-commands::x ##[error]x ##vso[task.x]"
CONTROLS = "\x1b[2J\x07\x7f\x9b\u202e\u200f\u2028"
SOUND = f"""pack "{ATTACK}"
scenario "{ATTACK}\u200f":
  sides us, germany
  turns 1
  fact held: yes/no "{ATTACK}"
  victory:
    us if held
    germany otherwise
example "{ATTACK}":
  then 1 == 2  # {ATTACK}{CONTROLS}
"""
BROKEN = f'pack "{ATTACK}"\nrule "R":\n  uses card "{ATTACK}"\n{ATTACK}\ncard "{CONTROLS}"'
FILE = f"{ATTACK}{CONTROLS}\udc9b\r\n  ::error::x.hon"
COMMANDS = [
    *(["check", "--format", it] for it in ("text", "json", "sarif", "github")),
    *(["graph", "--format", it] for it in ("dot", "mermaid", "json")),
    *(["list", "--format", it] for it in ("text", "json")),
    ["check", "--each"],
    ["check", f"missing{FILE}"],
    ["check", f"--{FILE}"],
    ["test"],
    ["build", "--check"],
    ["judge", "stop commands x error x vso task x"],
    ["judge", "unknown"],
]


@pytest.mark.parametrize("text", [SOUND, BROKEN], ids=["sound", "broken"])
@pytest.mark.parametrize("command", COMMANDS, ids=range(len(COMMANDS)))
def test_nothing_acts_on_a_terminal_or_a_runner(command, text):
    save({FILE: text})
    output = hon(*command).output
    assert output
    active = {it for it in output if unicodedata.category(it) in ("Cc", "Cf", "Cs", "Zl", "Zp")}
    assert active == {"\n"}
    assert not re.search(r"##\w*\[", output)
    ours = r"::(error|warning) file=[^:,]*,line=" if "github" in command else "$^"
    commands = [line for line in output.split("\n") if line.lstrip().startswith("::")]
    assert [line for line in commands if not re.match(ours, line)] == []


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        (" :::x", " :?:x"),
        ("####[x]", "###?[x]"),
        ("#\u034f#[x]", "#\u034f?[x]"),
        ("## a [b] c::d é", "## a [b] c::d é"),
    ],
)
def test_a_command_is_spoilt_and_other_text_is_kept(text, shown):
    assert printable(text) == shown
    assert json.loads(json_text(text)) == text
