"""Makes a new pack."""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from hon_dsl import bundled
from hon_dsl.diagnostics import did_you_mean
from hon_dsl.diagnostics.escaping import printable
from hon_dsl.model.symbols import notes
from hon_dsl.packs import PackFiles, load
from hon_dsl.packs.finding import HEADER_FILE
from hon_dsl.packs.search_path import SearchPath
from hon_dsl.runtime.names import loosely, matching
from hon_dsl.syntax import ast
from hon_dsl.syntax.building import quoted

_STARTER = Path(__file__).with_name("starter")
_STARTER_NAME = "My Pack"
_LONGEST_NAME = 60
_CLUTTER = ("desktop.ini", "thumbs.db")
_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\..*)?", re.I)
_ON_WINDOWS = os.name == "nt"


class StartError(Exception):
    """Its message is for the user. Nothing has been written."""


class Start(NamedTuple):
    pack: str
    scenario: str
    files: Mapping[str, str]
    """The text of each file by its name, with the scenario's file first."""


def starter(folder: Path) -> Start:
    name = _pack_name(folder)
    files = {
        each: (_STARTER / each).read_text("utf-8")
        for each in ("scenario.hon", "ability.hon", HEADER_FILE)
    }
    files[HEADER_FILE] = files[HEADER_FILE].replace(quoted(_STARTER_NAME), quoted(name))
    return Start(name, "The Crossroads", files)


def copy_of(scenario: str, folder: Path) -> Start:
    """Starts from a bundled scenario, and requires its pack for the rules and counters it names."""
    if samples := matching(scenario, samples_of(_pack_name(folder)), lambda it: [it.scenario]):
        return samples[0]
    known = dict(_bundled_scenarios())
    found = matching(scenario, known, lambda it: (it.name.text, *notes(it.body, "alias")))
    if len(found) != 1:
        names = [*(it.scenario for it in samples_of("")), *sorted(it.name.text for it in known)]
        listed = "These are bundled:" + "".join(f"\n  {each}" for each in names)
        advice = did_you_mean(scenario, names, '"') or listed
        raise StartError(f'There is no bundled scenario called "{scenario}". {advice}')
    return _copy(found[0], known[found[0]].name, _pack_name(folder))


def samples_of(name: str) -> list[Start]:
    """A start from each sample of the manual, by the name of its last scenario or campaign."""
    found = []
    for path in sorted(bundled.SAMPLES.glob("*.hon")):
        text = path.read_text("utf-8")
        title = re.findall(r'(?m)^(?:scenario|campaign) "(.+)":', text)[-1]
        found.append(Start(name, title, pack_round(text, name)))
    return found


def copies_of_all(name: str) -> Iterator[tuple[str, Start]]:
    """A start from each bundled scenario, with the name of the pack that it is from."""
    return ((pack.name, _copy(node, pack.name, name)) for node, pack in _bundled_scenarios())


def _copy(node: ast.Definition, book: str, name: str) -> Start:
    lead = (
        f"# A copy of a scenario from the pack {quoted(book)}, for you to change.\n"
        "# The examples at the end describe the original: change or delete them as you go.\n"
    )
    return Start(name, node.name.text, pack_round(lead + _with_its_block(node), name, book))


def small_pack(file: str) -> dict[str, str]:
    """A pack of one of the starter's scenarios alone."""
    return pack_round((_STARTER / file).read_text("utf-8"))


def pack_round(scenario: str, name: str = _STARTER_NAME, book: str = "Core") -> dict[str, str]:
    header = (
        f"# The pack's name, and the packs whose rules it may use.\n"
        f'pack {quoted(name)}:\n  version "0.1"\n  requires {quoted(book)}\n'
    )
    return {"scenario.hon": scenario, HEADER_FILE: header}


def _bundled_scenarios() -> Iterator[tuple[ast.Definition, PackFiles]]:
    for pack in load([bundled.RULES]).packs:
        for file in pack.files:
            definitions = ast.only(ast.Definition, file.declarations)
            yield from ((it, pack) for it in definitions if it.keyword.text == "scenario")


def _with_its_block(node: ast.Definition) -> str:
    text = node.span.source.text
    return text[node.span.start : text.index("\n", node.span.end - 1)].rstrip() + "\n"


def _pack_name(folder: Path) -> str:
    written = printable(Path(os.path.abspath(folder)).name).replace("\ufffd", " ")  # noqa: PTH100
    words = re.split(r"[-_\s]+", written[:_LONGEST_NAME])
    name = " ".join(each[0].upper() + each[1:] for each in words if each)
    if not any(map(str.isalnum, name)):
        return _STARTER_NAME
    # A pack with the name of a bundled one would replace it.
    return f"My {name}" if loosely(name) in map(loosely, SearchPath(()).bundled) else name


def create(folder: Path, files: Mapping[str, str]) -> None:
    """Writes the files in a new or empty folder. If it fails, it removes all that it made."""
    made: list[Path] = []
    try:
        _need_room(folder)
        for each in reversed((folder, *folder.parents)):
            if not each.is_dir():
                each.mkdir()
                made.append(each)
        for name, text in files.items():
            with (folder / name).open("x", encoding="utf-8") as file:
                made.append(folder / name)
                file.write(text)
    except BaseException as error:
        for each in reversed(made):
            with suppress(OSError):
                each.rmdir() if each.is_dir() else each.unlink()
        if isinstance(error, OSError):
            place = error.filename or folder
            raise StartError(f"Could not make {place}: {error.strerror}.") from error
        raise


def _need_room(folder: Path) -> None:
    for part in folder.parts[bool(folder.anchor) :] if _ON_WINDOWS else ():
        if part != ".." and (_DEVICE.fullmatch(part) or re.search(r'[<>:"|?*]|[. ]$', part)):
            raise StartError(f"Windows does not allow a folder called `{part}`. Pick another name.")
    if not os.path.lexists(folder):
        return
    if not folder.is_dir():
        raise StartError(f"{folder} is already there, and is not a folder. Pick another name.")
    names = (each.name.lower() for each in folder.iterdir())
    if any(not name.startswith(".") and name not in _CLUTTER for name in names):
        where = "This folder" if folder == Path() else str(folder)
        raise StartError(f"{where} is not empty, so nothing was written. Name a new folder.")
