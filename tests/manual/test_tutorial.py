"""Does what the tutorial says, in order, and expects to see what it shows."""

import re
import webbrowser
from itertools import takewhile
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

from click.testing import CliRunner
from support import ROOT
from support.files import hon
from support.manual import as_block, commands, run, tokens, words_of

from hon_dsl.cli import main, questions

PAGE = ROOT / "docs" / "tutorial.md"
SCENARIO = Path("scenario.hon")
ANSWER = re.compile(r"(?<=\): )(.*)\n")


def steps():
    """Each is a label and its content. A row of a table headed `Find` is a `change`."""
    every = tokens(PAGE)
    for at, token in enumerate(every):
        if token.type == "table_open":
            table = takewhile(lambda it: it.type != "table_close", every[at:])
            cells = [each.content.strip("`") for each in table if each.type == "inline"]
            if cells[0] == "Find":
                yield from (("change", it) for it in zip(cells[2::2], cells[3::2], strict=True))
        elif token.type == "fence" and token.info == "console":
            yield from (("command", each) for each, _ in commands(as_block(PAGE, token)))
        elif token.type == "fence":
            yield token.info, token.content


def change(old, new):
    text = SCENARIO.read_text(encoding="utf-8")
    assert text.count(old) == 1, old
    SCENARIO.write_text(text.replace(old, new), encoding="utf-8")


def edit(lines):
    """They replace the block that has the same first line, or else go at the end."""
    text = SCENARIO.read_text(encoding="utf-8")
    old = re.search(rf"^{re.escape(lines.splitlines()[0])}\n(    .*\n)+", text, re.M)
    SCENARIO.write_text(text.replace(old[0], lines) if old else f"{text}\n{lines}", "utf-8")


def converse(command, shown):
    """Types what the transcript has after each question. Only a terminal would echo it."""
    typed = "".join(f"{each}\n" for each in ANSWER.findall(shown))
    result = CliRunner().invoke(main, words_of(command)[1:], typed, catch_exceptions=False)
    assert result.output == ANSWER.sub("", shown)
    return result


def test_the_tutorial(tmp_path, monkeypatch):
    sheets = []

    def look_and_press_ctrl_c(address):
        with build_opener(ProxyHandler({})).open(address) as page:
            sheets.append(page.read().decode())
        raise KeyboardInterrupt

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(webbrowser, "open", look_and_press_ctrl_c)
    monkeypatch.setattr(questions, "can_ask", lambda: True)
    every = list(steps())
    for (label, content), (following, shown) in zip(every, [*every[1:], ("", "")], strict=True):
        if label == "change":
            change(*content)
        elif label == "hon edit":
            edit(content)
        elif label == "command" and following == "text output":
            if content.startswith("hon judge"):
                result = converse(content, shown)
            else:
                result = run(content)
                assert result.output == shown
            assert result.exit_code == ("error[" in shown)
        elif label == "command" and (result := run(content)):
            assert result.exit_code == 0, result.output

    [sheet] = sheets
    for promised in ("Dawn Patrol", "five turns", "130", "<svg", ">Print</button>"):
        assert promised in sheet
    assert hon("fmt", "--check").exit_code == 0


def test_the_commands_that_it_suggests_next(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    suggested = re.findall("`(hon (?:new|explain) [^`]+)`", PAGE.read_text(encoding="utf-8"))
    assert {run(each).exit_code for each in suggested} == {0}
