import os
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import pytest
from support import MILL_ROAD, codes, project

from hon_dsl import cache
from hon_dsl.codegen import python_files
from hon_dsl.model import bundled_cache

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="moves the folder as Linux does")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.delenv("HON_NO_CACHE", raising=False)
    return tmp_path / "hon"


def asked(answer, name="a"):
    return cache.disk_cached(name, lambda: answer)


def test_a_value_is_worked_out_once(folder):
    assert [asked([Fraction(1, 6)]), asked("again"), asked("b", "b")] == [[Fraction(1, 6)]] * 2 + [
        "b"
    ]
    assert folder.stat().st_mode & 0o777 == 0o700


def test_other_contents_replace_it(folder, monkeypatch):
    asked(1)
    monkeypatch.setattr(cache, "_contents", lambda: b"another version")
    assert [asked(2), asked(3), len(list(folder.iterdir()))] == [2, 2, 1]


@pytest.mark.parametrize(
    "damage", [lambda it: b"", lambda it: it[:-1], lambda it: it.replace(b"one", b"two")]
)
def test_a_damaged_file_is_mended(folder, damage):
    asked("one")
    [file] = folder.iterdir()
    file.write_bytes(damage(file.read_bytes()))
    assert [asked("new"), asked("newer")] == ["new", "new"]


def test_a_file_cannot_call_anything(folder):
    class Call:
        def __reduce__(self):
            return os.mkdir, (str(folder / "made"),)

    cache._write(cache._file_for("a"), "a", pickle.dumps(Call()))
    assert (asked(1), (folder / "made").exists()) == (1, False)


@pytest.mark.parametrize("what", ["folder", "file"])
def test_what_others_may_write_is_not_read(folder, what):
    asked(1)
    (folder if what == "folder" else next(folder.iterdir())).chmod(0o777)
    assert asked(2) == 2


def test_a_folder_that_cannot_be_made(folder):
    folder.write_text("in the way")
    assert [asked(1), asked(2)] == [1, 2]


@pytest.mark.parametrize(("name", "value"), [("XDG_CACHE_HOME", "here"), ("HON_NO_CACHE", "1")])
def test_nothing_lands_beside_the_packs(folder, monkeypatch, name, value):
    monkeypatch.chdir(folder.parent)
    monkeypatch.setenv("HOME", str(folder.parent / ".home"))
    monkeypatch.setenv(name, value)
    assert asked(1) == 1
    assert [each.name for each in folder.parent.iterdir() if each.name != ".home"] == []


def test_writers_at_once(folder):
    values = [[n] * 20_000 for n in range(8)]
    with ThreadPoolExecutor(8) as pool:
        assert all(each in values for each in pool.map(asked, values * 4))
    assert len(list(folder.iterdir())) == 1


FAN = """
pack "Fan":
  requires "Core"
extend kind unit:
  bold: yes/no = no
rule "Bold":
  modify movement(u):
    only if u.bold
    add 1
"""
EXTENDING = FAN + 'extend ability "Assault":\n  modify movement(self): add 1\n'


def test_the_cache_and_earlier_packs_change_no_result(monkeypatch):
    def results():
        wrong = project(FAN.replace("Fan", "Wrong").replace("  bold: yes", "  brave: yes"))
        built = [python_files(project(each).model) for each in (EXTENDING, FAN)]
        return [each.message for each in wrong.diagnostics], built

    results()
    bundled_cache._kept.clear()
    first, again = results(), results()
    bundled_cache._kept.clear()
    monkeypatch.setenv("HON_NO_CACHE", "1")
    assert first == again == results()
    assert first[0] == ["There is no attribute of a unit called `bold`."]


def test_too_many_attributes_hide_no_mistake_of_a_later_pack():
    many = "".join(f"  a{n}: number = 0\n" for n in range(302))
    use = "value v(u: unit): number = u.a301\n"
    assert codes(f"extend kind unit:\n{many}{use}") == ["limit"]
    assert codes(use) == ["unknown-name"]


def test_a_second_check_needs_neither_lark_nor_networkx(folder):
    script = f"""
import sys, hon_dsl
found = hon_dsl.check({str(MILL_ROAD)!r}).diagnostics
print(found, "lark" in sys.modules, "networkx" in sys.modules)
"""
    said = [subprocess.check_output([sys.executable, "-c", script], text=True) for _ in range(2)]
    assert said == ["[] True False\n", "[] False False\n"]
