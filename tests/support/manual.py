"""The manual's fenced blocks, and a reader who types its commands."""

import os
import re
import shlex
from dataclasses import dataclass
from pathlib import Path

import click
from markdown_it import MarkdownIt

from hon_dsl.cli import main

from . import ROOT
from .files import hon

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]

NOT_RUN = {
    r"py -m (pip|pipx) ": "installs into the user's own folders",
    r"python dev\.py test$": "is what runs these tests",
    r"python dev\.py build$": "rewrites the checkout; CI has `hon build --check`",
    r"python dev\.py workshop( --build)?$": "serves until it is stopped; CI has `--build`",
    r"(cd editors/vscode|npm install|npm run package)$": "is what editors/vscode/package.sh does",
    r"(python benchmarks/|python -m benchmarks\.|cd tests && python -m support\.)": "takes minutes",
}


@dataclass
class Block:
    page: Path
    line: int
    label: str
    """What follows the opening fence."""
    text: str

    def __str__(self):
        return f"{name_of(self.page)}:{self.line}"


def name_of(page):
    return page.relative_to(ROOT).as_posix().removeprefix("docs/")


def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def as_block(page, token):
    return Block(page, token.map[0] + 1, token.info.strip(), token.content)


def blocks(page):
    """An indented block has no label, like a bare fence."""
    return [as_block(page, it) for it in tokens(page) if it.type in ("fence", "code_block")]


def commands(block):
    """Each with the output shown under it. A block with no `$` has only commands."""
    if not block.text.startswith("$ "):
        return [(line, "") for line in block.text.splitlines()]
    return [each.partition("\n")[::2] for each in re.split(r"^\$ ", block.text, flags=re.M)[1:]]


def words_of(command):
    """Up to a pipe or a redirection, which would need a shell and other programs."""
    return shlex.split(re.split(r" (?:\||>>?) ", command)[0], comments=True)


def run(command):
    """In the current folder. There is a result only if `hon` ran."""
    if any(re.match(each, command) for each in NOT_RUN):
        return None
    match words_of(command):
        case ["hon", *arguments]:
            return hon(*arguments)
        case ["cd", folder]:
            os.chdir(folder)
        case ["notepad", file]:
            assert Path(file).is_file()
        case _:
            raise AssertionError(f"`{command}` is neither run nor in NOT_RUN")
    return None


def assert_well_formed(command):
    _, name, *arguments = words_of(command)
    main.get_command(click.Context(main), name).make_context(name, arguments)
