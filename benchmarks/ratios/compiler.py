"""Checking and building."""

import re
import shutil
import sys
from collections.abc import Iterator
from functools import partial
from itertools import count
from pathlib import Path

from lark import Lark
from lark.indenter import Indenter

from hon_dsl.bundled import GRAMMAR, RULES
from hon_dsl.model import analyse
from hon_dsl.packs import keep_parses, load
from hon_dsl.syntax.grammar import grammar

from .measuring import HON, Row, least, of_call, of_command
from .packs import FAN_FILE, write_rules, write_scenarios

# chardet puts off loading its tables, which is most of its cost, until it is first called.
_IMPORTS = "import chardet, lark, networkx, z3; chardet.detect(b'hon')"


def check(folder: Path) -> Iterator[Row]:
    file, edits = folder / "fan.hon", count()

    def edit_and_check(text: str) -> float:
        file.write_text(text.replace("Two canvas", f"{next(edits)} canvas"), encoding="utf-8")
        return of_command(*HON, "check", file).seconds

    headless = FAN_FILE[FAN_FILE.index("card ") :]
    times = least(
        7,
        {
            "two": partial(edit_and_check, FAN_FILE),
            "all": partial(edit_and_check, headless),
            "imports": lambda: of_command(sys.executable, "-c", _IMPORTS).seconds,
        },
    )
    against = "importing chardet, lark, networkx and z3"
    yield Row("`hon check`, a just-edited fan file", against, times["two"], times["imports"], 1.5)
    yield Row("the same, seeing every bundled pack", against, times["all"], times["imports"], 1.5)


class _Layout(Indenter):
    NL_type, INDENT_type, DEDENT_type, tab_len = "_NEWLINE", "_INDENT", "_DEDENT", 4
    OPEN_PAREN_types, CLOSE_PAREN_types = ["LPAR", "LSQB"], ["RPAR", "RSQB"]


def plain_lark() -> Lark:
    """The grammar leaves spaces and line ends to hon's scanner, so they are added."""
    text = GRAMMAR.read_text(encoding="utf-8").replace("%declare _NEWLINE", "%declare")
    text = re.sub(r"(?m)^NAME\.\d+:", "NAME:", text).replace(
        "start: _decl", "start: _NEWLINE? _decl"
    )
    text += '_NEWLINE: /(\\n *)+/\n%ignore " "\n'
    return Lark(text, parser="lalr", postlex=_Layout(), propagate_positions=True)


def parse(folder: Path) -> Iterator[Row]:
    files, lark = write_rules(folder / "knacks", 50_000), plain_lark()
    grammar()
    # An earlier benchmark may have asked for parses to be kept, which would flatter this one.
    keep_parses(0)

    def ours() -> None:
        assert not analyse(load([folder / "knacks"])).diagnostics

    def theirs() -> object:
        return [lark.parse(each.read_text(encoding="utf-8")) for each in files]

    times = least(2, {"ours": partial(of_call, ours), "lark": partial(of_call, theirs)})
    yield Row(
        "parse, resolve and type-check 50,000 lines", "Lark alone", times["ours"], times["lark"], 2
    )


def build(folder: Path) -> Iterator[Row]:
    out = folder / "out"

    def ours() -> float:
        shutil.rmtree(out, ignore_errors=True)
        return of_command(*HON, "build", RULES, "--out", out).seconds

    def theirs() -> float:
        project = ("-f", out / "site/mkdocs.yml", "-d", folder / "html")
        return of_command(sys.executable, "-m", "mkdocs", "build", "-q", *project).seconds

    times = least(2, {"ours": ours, "mkdocs": theirs})
    yield Row("`hon build` on `rules/`", "mkdocs alone", times["ours"], times["mkdocs"], 2)


def growth(folder: Path) -> Iterator[Row]:
    few, many = (write_scenarios(folder / str(each), each) for each in (90, 900))
    for command in (["check"], ["build", "--out", str(folder / "out")]):
        small, large = (of_command(*HON, *command, each) for each in (few, many))
        work, memory = f"`hon {command[0]}` on 900 scenarios", f"{large.megabytes:.0f} MB"
        yield Row(work, "on 90", large.seconds, small.seconds, 12, memory)
