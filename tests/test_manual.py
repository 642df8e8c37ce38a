import os
import re
import subprocess
import sys

import pytest
from support import ROOT, failures, sound

from hon_dsl.api import Project
from hon_dsl.checks import all_codes
from hon_dsl.model import builtins
from hon_dsl.packs import load_texts

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def snippets(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.S)


@pytest.mark.parametrize(
    "text",
    [
        pytest.param(it, id=f"{p.stem}-{n}")
        for p in PAGES
        for n, it in enumerate(snippets(p, "hon"))
    ],
)
def test_a_snippet_checks_clean_and_passes_its_examples(text):
    checked = Project(load_texts({"snippet.hon": text}))
    assert [each.message for each in checked.diagnostics] == []
    assert failures(checked) == {}


def test_the_game_in_twenty_lines(tmp_path):
    page = ROOT / "docs" / "python-api.md"
    [rules], [program] = snippets(page, "hon"), snippets(page, "python")
    assert len(program.splitlines()) <= 20
    sound(rules).build(tmp_path)
    environment = {**os.environ, "PYTHONPATH": str(ROOT)}
    run = subprocess.run(
        [sys.executable, "-c", program],
        cwd=tmp_path,
        env=environment,
        capture_output=True,
        text=True,
    )
    assert re.fullmatch("(us|germany) wins\n", run.stdout), run.stderr


def test_every_code_and_built_in_word_is_documented():
    manual = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    rows = (f"| `{it.word}` | {it.severity} | {it.summary} |" for it in all_codes().values())
    assert [row for row in rows if row not in manual] == []
    words = [*builtins.VALUES, *builtins.EVENTS, *(each.word for each in builtins.ATTRIBUTES)]
    assert [word for word in words if not re.search(rf"`(\w+\.)?{word}[`(]", manual)] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_no_link_is_dead(page):
    links = re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
