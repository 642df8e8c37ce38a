import subprocess
import sys
from pathlib import Path

import pytest
from support.files import TYPO, hon, link, save
from support.terminal import environment

SCENARIO = """\
scenario "{}":
  sides us, germany
  turns 4
  victory:
    draw otherwise
"""
FORD = 'pack "Test"\n' + SCENARIO.format("The Ford")
UNSAID = """\
  state seen: list of unit = []
  at end of turn 2:
    set seen to every unit
  fact count_seen: 0..9 = count(seen)
  ends early if count_seen == 9
"""


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def written(name="a.html"):
    return Path(name).read_text(encoding="utf-8")


def test_a_lone_scenario_needs_no_name_and_its_sheet_can_be_written_again():
    save({"a.hon": FORD})
    assert hon("sheet", "--out", "new/a.html").exit_code == 0
    assert "<title>The Ford</title>" in written("new/a.html")
    save({"a.hon": FORD.replace("Ford", "Mill")})
    assert hon("sheet", "--out", "new/a.html").exit_code == 0
    assert "<title>The Mill</title>" in written("new/a.html")


@pytest.mark.parametrize(
    ("name", "title"),
    [(["the", "mill"], "The Mill"), (["Test.The Ford"], "The Ford"), (["truce"], "Truce")],
)
def test_a_name_is_matched_loosely_and_then_among_the_bundled_packs(name, title):
    save({"a.hon": FORD + SCENARIO.format("The Mill")})
    assert hon("sheet", *name, "--out", "a.html").exit_code == 0
    assert f"<title>{title}</title>" in written()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], 'Name one of them:\n  "The Ford"\n  "The Mill"'),
        (["The Fjord"], 'Did you mean "The Ford"?'),
        (["a.hon"], "write `--path a.hon`"),
        (["Truce", "--path", "a.hon"], 'There is no scenario called "Truce".'),
    ],
)
def test_a_name_that_picks_no_scenario_is_wrong_usage(arguments, message):
    save({"a.hon": FORD + SCENARIO.format("The Mill")})
    result = hon("sheet", *arguments, "--out", "a.html")
    assert result.exit_code == 2 and message in result.stderr
    assert not Path("a.html").exists()


@pytest.mark.parametrize("out", ["a.hon", "new.hon", "mine.html", "link.html", "a.hon/b.html"])
def test_no_other_file_is_written_over(out):
    save(files := {"a.hon": FORD, "mine.html": "<h1>My own page</h1>"})
    link("link.html", "a.hon")
    result = hon("sheet", "--out", out)
    assert result.exit_code and out in result.stderr.replace("\\", "/")
    assert {name: written(name) for name in files} == files
    assert not Path("new.hon").exists()


def test_errors_stop_it():
    save({"a.hon": FORD + TYPO})
    result = hon("sheet", "--out", "a.html")
    assert result.exit_code == 1 and "Nothing was written." in result.stderr
    assert not Path("a.html").exists()


def test_a_line_with_no_sentence_is_named_without_failing_anything():
    save({"a.hon": FORD + UNSAID})
    for arguments in (["sheet", "--out", "a.html"], ["build", "--strict", "--out", "out"]):
        result = hon(*arguments)
        assert result.exit_code == 0
        assert result.stderr.count('a.hon:8:3: note: The sheet of "The Ford" prints') == 1
    assert "note:" not in hon("check", "--strict").output


def test_it_does_not_load_mkdocs():
    save({"a.hon": FORD})
    program = "import sys; sys.modules['mkdocs'] = None; from hon_dsl.cli import main; main()"
    command = [sys.executable, "-c", program, "sheet", "--out", "a.html"]
    subprocess.run(command, env=environment(), check=True, capture_output=True)
    assert "Deploy the armies." in written()


def test_a_sheet_that_has_been_edited_is_not_written_over():
    assert hon("sheet", "Truce", "--out", "s.html").exit_code == 0
    edited = Path("s.html").read_bytes().replace(b"Truce", b"Our Truce")
    Path("s.html").write_bytes(edited)
    run = hon("sheet", "Truce", "--out", "s.html")
    assert (run.exit_code, Path("s.html").read_bytes()) == (1, edited)
    assert "has been edited" in run.stderr
