"""Runs in Pyodide at build time, and does once all that a visit would otherwise wait for.

It compiles the modules, fills hon's cache at the paths that it will have in a browser, and works
out what the page shows before Python has loaded.
"""

import gzip
import io
import json
import marshal
import shutil
import sys
import zipfile
from collections.abc import Iterable, Iterator
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from typing import Any

HOME, BAKED = Path("/hon"), Path("/baked")
_UNCHECKED = b"\1\0\0\0" + bytes(8)
"""The rest of the header of a compiled file that has no source to be compared with."""

_MOSTLY_DOCSTRINGS = ("networkx/", "z3/", "jinja2/", "chardet/", "lark/", "platformdirs/")
_NO_USE_IN_A_BROWSER = (
    "_pyrepl", "dbm", "doctest", "email", "ftplib", "http", "imaplib", "mailbox", "multiprocessing",
    "optparse", "pdb", "pickletools", "poplib", "pydoc", "smtplib", "sqlite3", "tarfile",
    "unittest", "wsgiref", "xml/dom", "xml/sax", "xmlrpc",
)  # fmt: skip

_Files = Iterable[tuple[str, bytes]]


def compiled(name: str, source: bytes) -> tuple[str, bytes]:
    optimize = 2 if name.startswith(_MOSTLY_DOCSTRINGS) else 0
    code = compile(source, name, "exec", dont_inherit=True, optimize=optimize)
    return f"{name}c", MAGIC_NUMBER + _UNCHECKED + marshal.dumps(code)


def install() -> None:
    shutil.copytree("/stage/hon", HOME)
    for path in HOME.rglob("*.py"):
        name, data = compiled(str(path.relative_to(HOME)), path.read_bytes())
        (HOME / name).write_bytes(data)
        path.unlink()
    sys.path.insert(0, str(HOME))


def rehearse() -> None:
    """Does what a visitor does, so that the cache fills and every module needed is imported."""
    from hon_dsl.workshop import browser, starts

    browser.prepare()
    opening: dict[str, Any] = starts.opening()
    every_start = starts.starts()

    def ask(name: str, attachments: tuple[bytes, ...] = (), **arguments: Any) -> None:
        answer = json.loads(browser.answer(json.dumps([name, arguments]), attachments))
        assert "result" in answer, answer

    by_book: dict[object, Any] = {each["group"]: each["files"] for each in every_start}
    alone = {"alone.hon": opening["files"]["scenario.hon"].replace("us if", '"Scot" if')}
    # The army helper adds these to what a pack requires.
    recruiting = [
        {**opening["files"], "pack.hon": f'pack "Mine":\n  requires "Core", "Catalogue"{more}\n'}
        for more in ("", ', "US Army Box"')
    ]
    ask("read", files=opening["files"], place=None)
    for files in (*by_book.values(), opening["files"], alone, *recruiting):
        ask("prove", files=files)
        ask("sheet", files=files, place=None)
    ask("complete", files=opening["files"], file="scenario.hon", at=0)
    ask("tidy", files=opening["files"], file="scenario.hon")
    ask("examples", files=opening["files"])
    ask("start_playtest", files=opening["files"], subject=None, games=1, seed=1)
    ask("play_on")
    ask("playtest_report")
    ask("receive", (b"\xe9",), names=["a.hon"])
    ask("report", number=0)
    (BAKED / "opening.json").write_text(json.dumps(opening))
    (BAKED / "starts.json").write_text(json.dumps(every_start))


def pack_cache() -> None:
    from hon_dsl.workshop.browser import CACHE, PACKED_CACHE

    zstd = import_module("compression.zstd")
    paths = sorted(CACHE.rglob("*.cache"), key=lambda it: (it.stat().st_size, it))
    files = {str(each.relative_to(CACHE)): each.read_bytes() for each in paths}
    # The window has to reach back over several whole files.
    settings = zstd.CompressionParameter
    options = {settings.compression_level: 19, settings.window_log: 25}
    options[settings.enable_long_distance_matching] = 1
    PACKED_CACHE.write_bytes(zstd.compress(marshal.dumps(files), options=options))
    shutil.rmtree(CACHE)


def standard_library() -> Iterator[tuple[str, bytes]]:
    """The modules that have been needed come compiled. Source is smaller, so the rest stay so."""
    [path] = (each for each in sys.path if each.endswith(".zip"))
    used = {getattr(each, "__file__", None) for each in sys.modules.values()}
    with zipfile.ZipFile(path) as archive:
        for name in archive.namelist():
            source = archive.read(name)
            if f"{path}/{name}" in used:
                yield compiled(name, source)
            elif not name.startswith(_NO_USE_IN_A_BROWSER):
                yield name, source


def write_bundle(name: str, files: _Files) -> None:
    """A browser undoes gzip by itself, and far sooner than a script could undo a zip's packing."""
    with zipfile.ZipFile(stored := io.BytesIO(), "w") as archive:
        for path, contents in files:
            archive.writestr(zipfile.ZipInfo(path), contents)
    (BAKED / name).write_bytes(gzip.compress(stored.getvalue(), mtime=0))


def main() -> None:
    sys.dont_write_bytecode = True
    install()
    rehearse()
    pack_cache()
    write_bundle("stdlib.bin", standard_library())
    files = [(str(it)[1:], it.read_bytes()) for it in sorted(HOME.rglob("*")) if it.is_file()]
    # z3 stands apart, so that a browser need not fetch it again for each release.
    write_bundle("z3.bin", (it for it in files if it[0].startswith("hon/z3/")))
    write_bundle("hon.bin", (it for it in files if not it[0].startswith("hon/z3/")))


if __name__ == "__main__":
    main()
