import json
import shutil
import subprocess
from xml.etree import ElementTree

import pytest
from support.files import TYPO, hon, save


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    save({
        "base.hon": 'pack "Base"\ncard "A"\ncard "Idle"\nrule "B":\n  uses card "A"',
        "fan.hon": 'pack "Fan":\n  requires "Base"\nvalue pace: number = 1\n'
        'rule "C":\n  uses rule "B"\n  modify pace:\n    add 1',
    })  # fmt: skip


def arrows(*options):
    drawn = json.loads(hon("graph", "fan.hon", "--packs", ".", "--format", "json", *options).stdout)
    names = {node["id"]: node["name"] for node in drawn["nodes"]}
    return {(names[it["from"]], *it["reasons"], names[it["to"]]) for it in drawn["edges"]}


def test_the_given_packs_and_what_they_use():
    assert arrows() == {("Fan", "requires", "Base"), ("C", "uses", "B")}
    assert arrows("--depth", 2) - arrows() == {("B", "uses", "A")}
    assert arrows("--vocabulary") - arrows() == {("C", "hooks", "pace")}


def test_a_focus_looks_both_ways():
    assert arrows("--focus", "b") == {("C", "uses", "B"), ("B", "uses", "A")}
    assert arrows("--focus", "pace") == {("C", "hooks", "pace")}
    run = hon("graph", "--focus", "Idel")
    assert (run.exit_code, 'Did you mean "Idle"?' in run.stderr) == (2, True)


def test_a_node_has_its_place():
    [node] = json.loads(hon("graph", "--focus", "Idle", "--format", "json").stdout)["nodes"]
    assert list(node.items()) == [
        *{"id": "n0", "kind": "card", "name": "Idle", "pack": "Base"}.items(),
        *{"given": True, "file": "base.hon", "line": 3}.items(),
    ]


def test_a_ring_is_drawn_but_other_errors_are_not():
    save({"ring.hon": 'pack "P"\nrule "A":\n  uses rule "B"\nrule "B":\n  uses rule "A"'})
    run = hon("graph", "ring.hon")
    assert (run.exit_code, run.stdout.count(" -> ")) == (1, 2)
    save({"typo.hon": f'pack "P"\n{TYPO}'})
    run = hon("graph", "typo.hon")
    assert (run.exit_code, run.stdout) == (1, "")


@pytest.mark.skipif(not shutil.which("dot"), reason="needs Graphviz")
def test_graphviz_shows_a_name_as_it_is():
    save({"odd.hon": r'pack "P"' + "\n" + r'card "\"]; x -> y \N <b>&lt; é"'})
    drawing = hon("graph", "odd.hon").stdout_bytes
    svg = subprocess.run(["dot", "-Tsvg"], input=drawing, capture_output=True, check=True).stdout
    texts = [each.text for each in ElementTree.fromstring(svg).findall(".//{*}text")]
    assert texts == ["P", "card", r'"]; x -> y \N <b>&lt; é', "pack", "P"]


def test_mermaid_gets_no_punctuation_of_a_name():
    save({"odd.hon": 'pack "P"\ncard "\\"]<b>%%`_ direction TB"'})
    label = "card<br>#34;#93;#60;b#62;#37;#37;#96;#95; direction#32;TB"
    assert f'n0["{label}"]\n' in hon("graph", "odd.hon", "--format", "mermaid").stdout
