import json
import re
import textwrap

from support import ROOT, sound

from hon_dsl.bundled import RELEASE
from hon_dsl.diagnostics import Source
from hon_dsl.syntax.formatting import formatted
from hon_dsl.syntax.grammar import grammar

FOLDER = ROOT / "editors" / "vscode"


def read(name):
    return json.loads((FOLDER / name).read_text(encoding="utf-8"))


def test_its_keywords_are_those_of_the_grammar():
    pattern = read("hon.tmLanguage.json")["repository"]["keywords"]["match"]
    listed = re.findall(r"(?<=[(|])\w+", pattern)
    wanted = sorted(filter(str.isalpha, grammar().literals))
    assert listed == wanted, "Run `python editors/vscode/update_keywords.py`."


def test_its_manifest_has_our_version_and_packs_the_files_that_it_names():
    manifest = read("package.json")
    assert manifest["version"] == RELEASE
    assert set(re.findall(r'"\./([^"]+)"', json.dumps(manifest))) == set(manifest["files"])
    assert all(read(each) for each in manifest["files"] if each.endswith(".json"))


def expanded(snippet):
    """As it stands if Tab is pressed through it."""
    body = "\n".join(snippet["body"]).replace("\t", "  ")
    blank = r"\$\{(\d)(?::([^}]*)|\|(\w+)[^}]*)\}"
    defaults = {number: text or choice for number, text, choice in re.findall(blank, body)}
    return re.sub(rf"\$(\d)|{blank}", lambda it: defaults[it[1] or it[2]], body)


def test_the_snippets_make_a_sound_pack_in_the_one_style():
    outer, inner = [], []
    for snippet in read("snippets.json").values():
        (inner if snippet["description"].startswith("In a scenario") else outer).append(
            expanded(snippet)
        )
    outer[1] += "\n\n" + textwrap.indent("\n\n".join(inner), "  ")
    text = "\n\n".join(outer) + "\n"
    assert "$" not in text
    assert [each.failure for each in sound(text).test()] == [None]
    assert formatted(Source("", "", text)) == text
