from pathlib import Path

import pytest
from support.files import hon, save

from hon_dsl.authoring import scaffolding
from hon_dsl.cli.tab_suggestions import bundled_scenarios


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def is_sound(folder):
    tested = hon("test", "--strict", folder)
    assert tested.exit_code == 0, tested.output
    return not tested.stderr.startswith("0 passed") and hon("fmt", "--check", folder).exit_code == 0


def test_a_new_pack_passes_everything_and_builds():
    made = hon("new", "club/night raid")
    assert made.exit_code == 0
    assert f'cd "{Path("club/night raid")}"' in made.stderr
    assert is_sound("club/night raid")
    assert hon("build", "club/night raid").exit_code == 0
    assert "made up" in Path("site/html/packs/night-raid/index.html").read_text("utf-8")


@pytest.mark.parametrize("scenario", bundled_scenarios(None, None, ""))
def test_a_copy_of_a_bundled_scenario_is_sound(scenario):
    assert hon("new", "copy", "--from", scenario).exit_code == 0
    assert is_sound("copy")


@pytest.mark.parametrize(
    ("folder", "name"),
    [("core", "My Core"), ("pont_l'abbé", "Pont L'abbé"), ("---", "My Pack"), ('a"b', 'A\\"b')],
)
def test_the_pack_is_named_after_its_folder(folder, name):
    assert f'pack "{name}":' in scaffolding.starter(Path(folder)).files["pack.hon"]


@pytest.mark.parametrize("there", ["p", "p/pack.hon", "p/notes.txt"])
def test_nothing_is_overwritten(there):
    save({there: "precious"})
    assert hon("new", "p").exit_code == 1
    assert [each.read_text() for each in Path().rglob("*") if each.is_file()] == ["precious"]


def test_a_folder_with_only_hidden_files_will_do():
    save({".gitignore": ""})
    assert "cd " not in hon("new", ".").stderr
    assert Path("scenario.hon").is_file()


def test_an_unknown_scenario_makes_nothing():
    run = hon("new", "p", "--from", "Hostage")
    assert (run.exit_code, list(Path().iterdir())) == (2, [])
    assert 'Did you mean "Hostages"?' in run.stderr


def test_a_failure_takes_back_what_was_made():
    with pytest.raises(scaffolding.StartError, match="Could not make"):
        scaffolding.create(Path("a/b"), {"one.hon": "", "no/such.hon": ""})
    assert list(Path().iterdir()) == []


@pytest.mark.parametrize("folder", ["CON", "aux.pack", "a/lpt1/b", "why?", "end."])
def test_a_name_that_windows_forbids(folder, monkeypatch):
    monkeypatch.setattr(scaffolding, "_ON_WINDOWS", True)
    assert "Windows does not allow" in hon("new", folder).stderr
    assert list(Path().iterdir()) == []
