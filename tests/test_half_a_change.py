"""A node that is added to the syntax tree alone makes mypy name each stage that lacks it."""

import re
import shutil
import subprocess
import sys

import pytest
from support import ROOT

# For each new node: the file of its union, that union, and the stages that have to handle it.
NEW_NODES = {
    "Banish": ("steps", "Effect", "model/steps codegen/steps english checks/play checks/leaks"),
    "Guess": ("expressions", "Expr", "model/expressions codegen/expressions english checks/leaks"),
    "Whenever": ("clauses", "Clause", "model/definitions codegen/clauses english"),
    "Weather": ("scenarios", "ScenarioLine", "model/scenarios codegen/scenarios english"),
    "ThenRains": ("examples", "Then", "model/examples examples/compiling english"),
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
