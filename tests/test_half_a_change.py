"""A node that is added to the syntax tree alone makes mypy name each stage that lacks it."""

import re
import shutil
import subprocess
import sys

import pytest
from support import ROOT
from support.corpus import RELEASES
from support.unions import classes_in

from hon_dsl.codegen import python_files
from hon_dsl.editor import manual
from hon_dsl.examples import Mutant
from hon_dsl.model import analyse
from hon_dsl.packs import load
from hon_dsl.syntax import ast
from hon_dsl.syntax.recovery.explanations import _step_keywords

# For each new node: the file of its union, that union, and the stages that have to handle it.
NEW_NODES = {
    "NewEffect": ("steps", "Effect", "model/steps codegen/steps english checks/play checks/leaks"),
    "NewExpr": (
        "expressions",
        "Expr",
        "model/expressions codegen/expressions english checks/leaks",
    ),
    "NewClause": ("clauses", "Clause", "model/definitions codegen/clauses english"),
    "NewLine": ("scenarios", "ScenarioLine", "model/scenarios codegen/endings english"),
    "NewThen": ("examples", "Then", "model/examples examples/compiling english"),
}


@pytest.fixture(scope="module")
def complaints(tmp_path_factory):
    folder = tmp_path_factory.mktemp("half")
    package = shutil.copytree(ROOT / "hon_dsl", folder / "hon_dsl")
    for name, (module, union, _) in NEW_NODES.items():
        file = package / "syntax" / "ast" / f"{module}.py"
        added = rf"@node\nclass {name}(Node):\n    pass\n\n\n{union} = \1{name} | "
        text, count = re.subn(rf"(?m)^{union} = (\(\n)?", added, file.read_text(encoding="utf-8"))
        assert count == 1
        file.write_text(text, encoding="utf-8")
    command = [sys.executable, "-m", "mypy", "--strict", "hon_dsl"]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True).stdout.splitlines()


@pytest.mark.parametrize("name", NEW_NODES)
def test_mypy_names_each_stage(complaints, name):
    about = [each.replace("\\", "/") for each in complaints if "assert_never" in each]
    files = [each.partition(":")[0] for each in about if name in each]
    for stage in NEW_NODES[name][2].split():
        assert any(each.startswith(f"hon_dsl/{stage}") for each in files), (stage, files)


def _python(library):
    model = analyse(library)
    files = {} if model.has_errors else python_files(model)
    return {name: re.sub(r'"[0-9a-f]{12}"', "", text) for name, text in files.items()}


def _paths(path):
    for child in path[-1].children():
        if not isinstance(child, ast.Example):
            yield (*path, child)
            yield from _paths((*path, child))


def test_every_sort_of_line_leaves_its_mark_on_the_python():
    # A stage can list a new node as needing nothing. Then taking the line out changes nothing.
    wanted = classes_in(ast.Member | ast.Step) - {ast.Note, ast.Broken, ast.Example, ast.Odds}
    for release in RELEASES:
        library = load([release / "packs"])
        whole = _python(library)
        for pack in (each for each in library.packs if each.given):
            for index, file in enumerate(pack.files):
                for path in (each for each in _paths((file,)) if type(each[-1]) in wanted):
                    pack.files[index] = Mutant(path, None, path[-1].span, "").file()
                    if _python(library) != whole:
                        wanted.remove(type(path[-1]))
                    pack.files[index] = file
    assert wanted == set()


def test_the_manual_has_a_row_for_each_step_for_the_editor_to_show():
    # The two stages of a `modify` are in a numbered list, which gives their order.
    forms = " ".join(it for rows in manual._rows().values() for row in rows for it in row.forms)
    assert set(_step_keywords()) - set(forms.split()) <= {"multiply", "divide"}
