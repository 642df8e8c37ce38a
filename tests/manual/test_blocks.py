"""Every fenced block of the manual is checked, in the way that its label asks for."""

import json
import os
import re
import subprocess
import sys
import textwrap
import tomllib
from pathlib import Path

import pytest
import yaml
from support import ROOT, rulebook, sound
from support.files import hon, save
from support.manual import PAGES, assert_well_formed, blocks, commands, name_of, run

from hon_dsl.codegen import python_files
from hon_dsl.runtime import Seeded

README, DOCS = ROOT / "README.md", ROOT / "docs"
BLOCKS = [each for page in PAGES for each in blocks(page)]
RECIPES = [it for it in BLOCKS if it.page.parent.name == "cookbook" and it.label == "hon"]

# What `hon new` gives a reader. With no header, a snippet would compile every bundled pack.
HEADER = 'pack "Snippet":\n  requires "Core"\n\n'
# A fragment goes at the end of its wrapper.
WRAPPERS = {
    "hon": "",
    "hon in ability": 'kind mine\n\nability "Wrapper":\n',
    "hon in scenario": """\
scenario "Wrapper":
  sides us, germany
  turns 6
  fact crossed: 0..4
  fact lost: 0..4
  fact bridge_down: yes/no
  part 2 lasts 6 turns once bridge_down
  victory:
    us major if crossed >= 3 and lost <= 1 and bridge_down
    germany otherwise
""",
}
PARSERS = {"json": json.loads, "toml": tomllib.loads, "yaml": yaml.safe_load}
SHELLS = ("console", "sh")
# They run until they are stopped, or build a whole site. The tutorial's test does both.
ONLY_PARSED = ("hon serve", "hon lsp", "hon build")

# Blocks that need a setting of their own, and the test that gives it. Each checks one block.
ONE_OFFS = {
    ("archives.md", "text"): "test_the_summary_of_an_archive",
    ("commands.md", "text"): "test_the_sample_diagnostic",
    ("editors.md", "lua"): "test_other_editors_are_given_a_real_command",
    ("export.md", "python"): "test_the_manuals_program_runs",
    ("language/scenarios.md", "text"): "test_the_sample_of_what_a_proof_rests_on",
    ("lints.md", "hon warned"): "test_the_sample_warning",
    ("lints.md", "text"): "test_the_sample_warning",
    ("python-api.md", "python"): "test_the_game_in_twenty_lines",
    ("python-api.md", "text"): "test_the_sample_explanation",
}
IN_THE_TUTORIAL = ("console", "hon edit", "text output")


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def labelled(labels):
    chosen = [each for each in BLOCKS if each.label in labels]
    return pytest.mark.parametrize("block", chosen, ids=str)


def the(label, page):
    [text] = [each.text for each in blocks(DOCS / page) if each.label == label]
    return text


def assert_clean_and_tidy(path, *, with_examples=True):
    checking = ["test" if with_examples else "check", "--strict"]
    for command in (checking, ["fmt", "--check", "--diff"]):
        result = hon(*command, path)
        assert result.exit_code == 0, result.output


def test_no_block_goes_unchecked():
    def is_checked(block):
        page = name_of(block.page)
        return (
            block.label in (*WRAPPERS, *PARSERS, *SHELLS)
            or (page, block.label) in (*ONE_OFFS, ("python-api.md", "python continued"))
            or (page == "tutorial.md" and block.label in IN_THE_TUTORIAL)
        )

    assert [f"{each} ```{each.label}" for each in BLOCKS if not is_checked(each)] == []


def test_each_one_off_has_its_block_and_its_test():
    tests = "".join(each.read_text("utf-8") for each in (ROOT / "tests").rglob("test_*.py"))
    for (page, label), test in ONE_OFFS.items():
        assert the(label, page)
        assert f"def {test}(" in tests


@labelled(WRAPPERS)
def test_rules_check_clean_pass_their_examples_and_are_tidy(block):
    wrapper = WRAPPERS[block.label]
    text = wrapper + textwrap.indent(block.text, "  " if wrapper else "")
    save({"snippet.hon": text if re.search('^pack "', text, re.M) else HEADER + text})
    # The recipes' examples are run together, below.
    has_examples = re.search('^ *(example|odds) "', text, re.M) and block not in RECIPES
    assert_clean_and_tidy("snippet.hon", with_examples=has_examples)


def test_the_recipes_all_pass_in_the_tutorials_pack():
    assert [str(each) for each in RECIPES if "\n  example " not in each.text] == []
    hon("new", "my-pack")
    save({f"my-pack/{each.page.stem}-{each.line}.hon": each.text for each in RECIPES})
    assert_clean_and_tidy("my-pack")


@labelled(PARSERS)
def test_data_parses(block):
    assert isinstance(PARSERS[block.label](block.text), dict | list)


def assert_works(command, shown):
    if command.startswith(ONLY_PARSED):
        assert_well_formed(command)
    elif result := run(command):
        assert result.exit_code == 0, f"{command}\n{result.output}"
        assert shown.strip() in result.output, command


def test_the_commands_of_the_readme_work_in_order():
    for block in blocks(README):
        for command, shown in commands(block) if block.label in SHELLS else ():
            assert_works(command, shown)
    assert Path.cwd().name == "my-pack"


@pytest.mark.parametrize(
    ("page", "command", "shown"),
    [
        pytest.param(block.page, *each, id=f"{block}-{number}")
        for block in BLOCKS
        if block.label in SHELLS and block.page not in (README, DOCS / "tutorial.md")
        for number, each in enumerate(commands(block))
    ],
)
def test_a_command_works_and_prints_what_is_shown(page, command, shown):
    for folder in ("my-pack", "archive/patrol", "accepted/picket"):
        if folder.partition("/")[0] in command.split() and not command.startswith("hon new"):
            hon("new", folder)
    if recipes := [each.text for each in RECIPES if each.page == page]:
        save({"recipes.hon": HEADER + "\n".join(recipes)})
    assert_works(command, shown)


def test_the_game_in_twenty_lines():
    program = the("python", "python-api.md")
    assert len(program.splitlines()) <= 20
    continued = (it.text for it in blocks(DOCS / "python-api.md") if it.label == "python continued")
    anew = 'game = RULES.start("Duel", Seeded(1944), inputs)'
    program = "\n".join([program, anew, *continued])
    files = python_files(sound(the("hon", "python-api.md")).model)
    save({f"generated/{path}": source for path, source in files.items()})
    environment = {**os.environ, "PYTHONPATH": str(ROOT)}
    played = subprocess.run(
        [sys.executable, "-c", program], env=environment, capture_output=True, text=True
    )
    assert re.fullmatch("(us|germany) wins\n", played.stdout) and not played.stderr, played.stderr


def test_other_editors_are_given_a_real_command():
    neovim = json.loads("[{}]".format(re.search("cmd = {(.*?)}", the("lua", "editors.md"))[1]))
    helix = tomllib.loads(the("toml", "editors.md"))["language-server"]["hon"]
    assert neovim == [helix["command"], *helix["args"]] == ["hon", "lsp"]
    assert_well_formed(" ".join(neovim))


def test_the_sample_explanation():
    skirmish = """\
        pack "Skirmish"

        kind soldier is unit
        value armour(u: soldier): number = 3

        ability "Helmet":
          borne by soldier

          modify armour(self):
            only if turn > 1
            add 1

        scenario "Skirmish":
          sides us, germany
          turns 2
          army us:
            unit "Fire Team" is soldier, with "Helmet"
          victory:
            us otherwise
        """
    with rulebook(**{"skirmish.hon": skirmish}) as rules:
        game = rules.start("Skirmish", Seeded(1), {})
        assert f"{game.why('armour', game.piece('Fire Team'))}\n" == the("text", "python-api.md")


def test_the_sample_diagnostic():
    save({"mill.hon": "\n" * 6 + 'rule "R":\n  setup:\n    remove "Weak Pont" from both decks\n'})
    assert the("text", "commands.md") in hon("check", "mill.hon").output


def test_the_sample_warning():
    save({"farm.hon": the("hon warned", "lints.md")})
    result = hon("check", "farm.hon")
    assert the("text", "lints.md") in result.output
    assert "Proved for" not in result.output
    assert (result.exit_code, hon("check", "--strict", "farm.hon").exit_code) == (0, 1)


def test_the_summary_of_an_archive():
    save({
        "archive/clean.hon": 'pack "Clean"\n',
        "archive/ford.hon": b"%PDF-1.7\n",
        "archive/hedgerows/pack.hon": 'pack "Hedgerows"\n',
        "archive/hedgerows/lane.hon": 'rule "Lane":\n  uses card "Nope"\n',
    })  # fmt: skip
    assert the("text", "archives.md") in hon("check", "--each", "archive").output.replace("\\", "/")


def test_the_sample_of_what_a_proof_rests_on():
    page = "language/scenarios.md"
    [toll] = [it.text for it in blocks(DOCS / page) if it.text.startswith('scenario "The Toll"')]
    save({"toll.hon": toll})
    assert the("text", page).strip() in hon("check", "toll.hon").stderr
