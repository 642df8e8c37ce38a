import ast
import os
import shutil
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import MILL_ROAD, ROOT, project, skirmish

from hon_dsl.codegen import escaping, python_files, scenarios
from hon_dsl.codegen.naming import Naming
from hon_dsl.codegen.references import References
from hon_dsl.codegen.wrapping import statement
from hon_dsl.compilation import Compilation
from hon_dsl.model import Model
from hon_dsl.runtime import support

GOOD = ROOT / "tests" / "examples" / "good"


def write(files, folder):
    for path, source in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(source, encoding="utf-8")


def python(*arguments, cwd, **environment):
    env = {**os.environ, "PYTHONPATH": str(ROOT), "MYPYPATH": str(ROOT), **environment}
    return subprocess.run(
        [sys.executable, *arguments], cwd=cwd, env=env, capture_output=True, text=True
    )


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    """The packs that use every construct, built under another name than `generated`."""
    folder = tmp_path_factory.mktemp("app")
    checked = Compilation.of(GOOD, ROOT / "tests" / "support" / "skirmish.hon")
    write(python_files(checked.model), folder / "my_rules")
    return folder


@pytest.mark.parametrize(
    "tool",
    [["ruff", "check", "--isolated", "--no-cache"], ["mypy", "--strict"]],
    ids=lambda it: it[0],
)
def test_it_passes(app, tool):
    run = python("-m", *tool, "my_rules", cwd=app)
    assert run.returncode == 0, run.stdout + run.stderr


def test_importing_it_loads_only_the_standard_library_and_the_runtime(app):
    script = "import sys; old = set(sys.modules); import my_rules; print(*set(sys.modules) - old)"
    loaded = python("-c", script, cwd=app).stdout.split()
    assert "my_rules.skirmish" in loaded
    # Python 3.15 has a module of its own that it does not list.
    standard = {*sys.stdlib_module_names, "_missing_stdlib_info"}
    foreign = {each for each in loaded if each.partition(".")[0] not in standard}
    assert {it for it in foreign if not it.startswith(("my_rules", "hon_dsl.runtime"))} == {
        "hon_dsl"
    }


def test_it_refuses_a_runtime_of_another_version(app):
    script = "import hon_dsl.runtime.rulebook as r; r.VERSION += 1; import my_rules"
    assert "Run `hon build` again" in python("-c", script, cwd=app).stderr


def test_nothing_is_evaluated_at_run_time(app):
    for path in [*app.rglob("*.py"), *(ROOT / "hon_dsl" / "runtime").glob("*.py")]:
        names = {it.id for it in ast.walk(ast.parse(path.read_bytes())) if isinstance(it, ast.Name)}
        assert not names & {"eval", "exec", "compile", "__import__"}, path


def test_it_is_the_same_in_any_folder_and_with_any_hash_seed(tmp_path):
    script = (
        "import hashlib, pathlib; from hon_dsl.codegen import python_files; "
        "from hon_dsl.compilation import Compilation; "
        "files = python_files(Compilation.of(pathlib.Path()).model); "
        "print(hashlib.sha256(repr(sorted(files.items())).encode()).hexdigest())"
    )
    digests = set()
    for seed, name in enumerate(["here", "some where/élse"]):
        shutil.copytree(GOOD, tmp_path / name)
        shutil.copy(MILL_ROAD, tmp_path / name)
        digests.add(python("-c", script, cwd=tmp_path / name, PYTHONHASHSEED=str(seed)).stdout)
    assert [len(each) for each in digests] == [65]


def test_a_rule_reads_as_plain_python(snapshot):
    files = python_files(project(skirmish.TEXT).model)
    assert files["skirmish/ability_marksman.py"] == snapshot
    assert files["skirmish/rule_skirmishing.py"] == snapshot


@given(st.text())
def test_any_text_stays_text(text):
    assert ast.literal_eval(escaping.string(text)) == text
    assert ast.literal_eval(escaping.docstring(text, "End.")).split()[-1] == "End."
    assert isinstance(ast.literal_eval(escaping.docstring(text)), str)
    assert escaping.snake(text).isidentifier()


@given(st.text(alphabet="\"'\\ ,(])=:#lambdfor", min_size=30))
def test_wrapping_a_line_keeps_its_meaning(text):
    quoted = escaping.string(text)
    code = f"x = f({quoted}, (g(a for a in b if {quoted}),)) or {quoted} and c[{quoted}]"
    assert ast.dump(ast.parse("\n".join(statement(code)))) == ast.dump(ast.parse(code))


def test_a_docstring_has_the_whole_head_of_its_clause():
    text = """
        rule "R":
          action swap(a: unit,  # the first
                      b: unit) by a.side:  # "both"
            # Nothing else happens.
            tell "Swapped."
          at end of turn: tell "Over."
    """
    tree = ast.parse(python_files(project(text).model)["test/rule_r.py"])
    said = {it.name: ast.get_docstring(it) for it in tree.body if type(it) is ast.FunctionDef}
    assert said["swap"] == "action swap(a: unit,\nb: unit) by a.side"
    assert said["at_end_of_turn"] == "at end of turn"


def test_a_zone_is_written_as_rectangles():
    text = """
        scenario "S":
          sides a, b
          turns 1
          map:
            row "A", "B"
            zone wide on "B", (1, 1) to (2, 3), (5, 5)
          victory:
            draw otherwise
    """
    source = python_files(project(text).model)["test/scenario_s.py"]
    assert (
        "        *rt.rectangle(rt.Position(8, 1), rt.Position(14, 7)),\n"
        "        *rt.rectangle(rt.Position(1, 1), rt.Position(2, 3)),\n"
        "        rt.Position(5, 5),\n"
    ) in source


CORNERS = st.builds(support.Position, st.integers(1, 5), st.integers(1, 5))


@given(st.lists(st.tuples(CORNERS, CORNERS), max_size=4))
def test_a_zone_keeps_its_spaces_and_their_order(areas):
    spaces = tuple(dict.fromkeys(it for area in areas for it in support.rectangle(*area)))
    code = scenarios.zone(References(Naming(Model()), None), spaces)
    assert eval(code, {"rt": support}) == spaces


def test_a_long_chain_of_packs_and_a_long_cycle_of_rules_import(tmp_path):
    files = {
        f"{n}.hon": f'pack "P{n}":\n  requires "P{n + 1}"\nvalue v{n}: number = v{n + 1}'
        for n in range(200)
    }
    rules = (
        f'rule "R{n}":\n  state s: number = 1\n  value v: number = "R{(n + 1) % 300}".s\n'
        for n in range(300)
    )
    files["end.hon"] = f'pack "P200"\nvalue v200: number = 1\n{"".join(rules)}'
    checked = project(**files)
    assert checked.compiles
    write(python_files(checked.model), tmp_path / "my_rules")
    assert python("-c", "import my_rules", cwd=tmp_path).stderr == ""


@pytest.mark.parametrize("name", ["Game", "List", "Names", "Module", "Rt", "Rope", "Class"])
def test_a_pack_may_share_its_name_with_anything_in_the_code(name):
    word = f"{name.lower()}_"
    files = {
        "p/pack.hon": f'pack "{name}"\nvalue rope(u: number): number = u + 1',
        "p/more.hon": f"value twice({word}: number): number = rope(rope({word}))\n"
        'example "e":\n  then twice(1) == 3',
    }
    assert [each.failure for each in project(**files).test()] == [None]
