from lsprotocol import types
from support.editor import SAMPLE, edits_in, pack

from hon_dsl.checks.logic import solver
from hon_dsl.editor.checking import Checker
from hon_dsl.lsp.buffers import Buffers
from hon_dsl.lsp.problems import quick_fixes

OPTIONS = types.FormattingOptions(tab_size=8, insert_spaces=False)
TWICE = 'card "Flood"\nrule "Dry":\n  setup:\n    remove "Flood", "Flood" from both decks\n'


def names(symbols):
    return [(it.name, names(it.children)) if it.children else it.name for it in symbols]


async def test_the_outline_of_a_broken_file(edit):
    found = await edit(SAMPLE.replace("turns 4", "turns (") + 'card ""\n').ask("documentSymbol")
    assert names(found)[-3:] == [
        ("Wader", ["bonus", "wet", "modify movement(self)", "splash", "it splashes"]),
        (
            "The Ford",
            [
                ("map", ["bank"]),
                ("army us", [("Patrol", ["Scouts", "Rope"])]),
                "crossed",
                "victory",
            ],
        ),
        '""',
    ]
    assert found[-2].detail == "scenario"


async def test_formatting_keeps_the_line_endings(edit):
    file = edit('pack "T"\r\n\r\noption  “🪖” :\r\n\tcosts   5')
    edits = await file.ask("formatting", options=OPTIONS)
    assert file.edited(edits) == 'pack "T"\r\n\r\noption "🪖":\r\n  costs 5\r\n'


async def test_a_broken_file_is_not_formatted(edit):
    assert not await edit(pack("option  (\n")).ask("formatting", options=OPTIONS)


async def fixes(file):
    [problem] = await file.problems()
    found = await file.ask(
        "codeAction", range=problem.range, context=types.CodeActionContext([problem])
    )
    return {each.title: file.edited(edits_in(each.edit)[file.uri]) for each in found}


async def test_a_warning_is_silenced_once_the_reason_is_typed(edit):
    file = edit(pack(TWICE))
    silenced = (await fixes(file))["Silence duplicate-entry here, and say why"]
    assert "\n    # hon: silence duplicate-entry because \n    remove" in silenced
    assert "bad-silence" in [each.code for each in await file.type(silenced).problems()]
    assert await file.type(silenced.replace("because ", "because it is so")).problems() == []


async def test_a_misspelling_has_its_fix_and_an_error_cannot_be_silenced(edit):
    text = pack('ability "🪖 Rope"\noption "Kit":\n  uses ability "🪖 Roep"\n')
    assert await fixes(edit(text)) == {'Write "🪖 Rope"': text.replace("Roep", "Rope")}


def test_a_table_that_cannot_be_proved_may_be_silenced(monkeypatch, tmp_path):
    monkeypatch.setitem(solver._SECONDS_A_FILE, "endings", 0)
    head = 'scenario "S":\n  sides us, germany\n  turns 1\n  fact hills_held: 0..7\n'
    text = pack(f"{head}  victory:\n    us if hills_held > 3\n    germany if hills_held <= 3\n")
    (path := tmp_path / "a.hon").write_bytes(text.encode())
    [fix] = quick_fixes(Buffers(), Checker().current(path, {}), path, range(9))
    assert fix.title == "Silence victory-unproved here, and say why"
