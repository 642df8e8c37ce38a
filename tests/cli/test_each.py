import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support import MILL_ROAD, ROOT
from support.files import TYPO, findings, hon, link, reported, save

from hon_dsl import compilation
from hon_dsl.packs import archive, parse_cache

FAN = 'pack "Fan":\n  requires "Base"\nrule "R":\n  uses card "A"'
BASE = 'pack "Base"\ncard "A"'


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_packs_may_share_a_name():
    save({"a.hon": BASE, "b/pack.hon": BASE})
    assert findings("--each") == []
    assert findings() == [("a.hon", "duplicate-name")]


@pytest.mark.parametrize("options", [[], ["--packs", "."]])
def test_a_pack_called_core_replaces_nothing(options):
    user = 'pack "{}":\n  requires "Core"\nvalue pace(u: unit): number = movement(u)'
    save({"a.hon": user.format("A"), "core.hon": 'pack "Core"', "z.hon": user.format("Z")})
    assert "unknown-name" not in dict(findings("--each", *options)).values()


def test_a_sibling_is_found_only_through_packs():
    save({"fan.hon": FAN, "base.hon": BASE})
    assert findings("--each") == [("fan.hon", "unknown-name")]
    assert findings("--each", "--packs", ".") == []


def test_two_siblings_of_the_required_name_are_ambiguous_unless_one_is_searched_first():
    save({"fan.hon": FAN, "old/base.hon": 'pack "Base"', "new/base.hon": BASE})
    assert findings("--each", "--packs", ".") == [("fan.hon", "ambiguous-name")]
    assert findings("--each", "--packs", "new", "--packs", ".") == []


def test_an_error_in_a_required_sibling_is_shown_once_and_fails_both():
    save({"fan.hon": FAN, "base.hon": f"{BASE}\n{TYPO}"})
    assert findings("--each", "--packs", ".") == [("base.hon", "unknown-name")]
    assert "2 with errors" in hon("check", "--each", "--packs", ".").stderr


def test_a_neighbour_changes_not_even_the_advice():
    save({"a.hon": f'pack "A"\n{TYPO}'})
    alone = reported("a.hon")
    save({"b.hon": 'pack "B"\ncard "Nope"'})
    assert reported("--each", "--packs", ".") == alone


def test_a_loose_file_sees_no_other():
    save({"a.hon": TYPO, "b.hon": 'card "Nope"'})
    assert findings("--each") == [("a.hon", "unknown-name")]


def test_the_summary_comes_last():
    save({"a.hon": "%PDF-", "b/pack.hon": 'pack "B"', "b/r.hon": TYPO, "c.hon": BASE})
    run = hon("check", "--each")
    assert run.exit_code == 1
    assert run.stderr.splitlines()[1:] == [
        "By pack:",
        "  a.hon: 1 error, 0 warnings",
        "  b: 1 error, 0 warnings",
        "By code: 1 unreadable, 1 unknown-name.",
        "Checked 3 packs (4 files) in this folder and b/: "
        "1 clean, 0 with warnings only, 2 with errors. In all, 2 errors, 0 warnings.",
    ]


def test_a_long_run_shows_progress_and_only_a_pack_has_a_limit_on_files(monkeypatch):
    monkeypatch.setattr(archive, "MOST_FILES", 2)
    save({f"{number}.hon": 'pack "P"' for number in range(30)})
    save({"big/pack.hon": 'pack "Big"', "big/a.hon": "", "big/b.hon": ""})
    assert findings("--each") == [("big", "limit")]
    assert "25 of 31 checked\n" in hon("check", "--each").stderr


def break_on_boom(monkeypatch, module, name, text_of):
    real = getattr(module, name)

    def fragile(argument, **options):
        if "Boom" in text_of(argument):
            raise ValueError("boom")
        return real(argument, **options)

    monkeypatch.setattr(module, name, fragile)


def test_a_fault_in_hon_stops_only_its_pack(monkeypatch):
    break_on_boom(monkeypatch, compilation, "analyse", lambda library: library.packs[0].name)
    save({"a.hon": 'pack "Boom"', "b.hon": f'pack "B"\n{TYPO}'})
    assert findings("--each") == [("a.hon", "unreadable"), ("b.hon", "unknown-name")]
    assert "ValueError: boom" in reported("a.hon")[0]["message"]


def test_without_each_a_broken_file_hides_no_other_pack(monkeypatch):
    break_on_boom(monkeypatch, parse_cache, "parse", lambda source: source.text)
    save({"a.hon": 'card "Boom!"', "b.hon": "%PDF-", "c.hon": TYPO})
    assert [code for _, code in findings()] == ["unreadable", "unreadable", "unknown-name"]


@pytest.mark.parametrize("options", [[], ["--each"]])
def test_several_files_of_one_pack_are_one_check(options):
    save({"p/pack.hon": 'pack "P"', "p/a.hon": TYPO, "p/in/b.hon": 'rule "S":\n  uses rule "R"'})
    assert findings(*options, "p/in/b.hon") == [("p/a.hon", "unknown-name")]
    run = hon("check", *options, "p/a.hon", "p/in/b.hon", "p/in/../pack.hon", "p")
    assert "3 files" in run.stderr
    assert run.stdout.count("error[") == 1


def test_an_empty_archive_is_wrong_usage():
    assert hon("check", "--each").exit_code == 2


def test_a_pack_gets_what_it_would_get_alone():
    typo = MILL_ROAD.read_text(encoding="utf-8").replace('"Weak Point"', '"Weak Pont"')
    save({"a.hon": typo})
    assert reported("--each") == reported() != []


@pytest.mark.parametrize("named", ["archive/a.hon", "archive/b", "archive/b/x.hon"])
def test_a_link_that_a_pattern_names_is_not_followed(named):
    save({"private/x.hon": "the password", "archive/ok.hon": BASE})
    link("archive/a.hon", "../private/x.hon")
    link("archive/b", "../private")
    run = hon("check", "--each", "archive/ok.hon", named)
    assert run.exit_code == 1 and "is a link" in run.stdout and "password" not in run.output


def test_a_library_in_the_current_folder_is_never_loaded(tmp_path):
    """z3 looks there first for its own. Any other library stands in for a hostile one."""
    import _ctypes

    import z3

    for each in (Path(z3.__file__).parent / "lib").glob("libz3*"):
        shutil.copy(_ctypes.__file__, tmp_path / each.name)
    shutil.copy(ROOT / "hon_dsl/authoring/starter/first.hon", tmp_path)
    command = [sys.executable, "-P", "-m", "hon_dsl.cli", "check", "--each", "."]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "")
