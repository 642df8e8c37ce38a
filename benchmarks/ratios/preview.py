"""One save under `hon serve`, by the clock, since much of it is waiting. It needs Chromium."""

import random
import re
import statistics
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from .editor import copy_of
from .measuring import HON, Row, of_command

if TYPE_CHECKING:
    from playwright.sync_api import Page

_ROUNDS = 9
_PATIENCE = 120_000
# The page notes when it first draws itself whole, so the time leaves out Playwright's own polling.
_NOTE_THE_TIME = """addEventListener("DOMContentLoaded", () =>
  requestAnimationFrame(() => setTimeout(() => (window.drawnAt = Date.now()))))"""
_DRAWN = "text => document.querySelector('main')?.textContent.includes(text) && window.drawnAt"


def save(folder: Path) -> Iterator[Row]:
    from support.browser import chromium

    of_command(*HON, "new", folder / "starter")
    juno = copy_of("gazette-1", folder) / "juno-beach.hon"
    with chromium() as browser:
        for work, file, sheet in (
            ("a starter pack", folder / "starter/scenario.hon", "starter/scenarios/the-crossroads"),
            ("Gazette 1", juno, "my-gazette-1/scenarios/juno-beach"),
        ):
            with browser.new_page() as page:
                saves, checks = zip(*_rounds(page, file, sheet), strict=True)
            yield Row(
                f"from a save in {work} until the browser has drawn the sheet",
                "`hon check` on that pack",
                statistics.median(saves),
                statistics.median(checks),
                1,
                "median by the clock",
            )


def _rounds(page: "Page", file: Path, sheet: str) -> Iterator[tuple[float, float]]:
    """The seconds of a save and of a check, each begun when the site has caught up."""
    text = file.read_text(encoding="utf-8")
    command = (*HON, "serve", "--port", "0", file.parent)
    with subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8") as server:

        def said(words: str) -> str:
            assert server.stderr
            return next(line for line in server.stderr if words in line)

        try:
            address = said("The site is at ").split()[-1]
            said("Built the site.")
            page.add_init_script(_NOTE_THE_TIME)
            page.goto(f"{address}packs/{sheet}.html")
            for number in range(_ROUNDS):
                started = time.time()
                of_command(*HON, "check", file.parent)
                check, mark = time.time() - started, f"Save number {number}."
                edited = re.sub("(?m)^scenario .*\n", rf'\g<0>  text "{mark}"\n', text, count=1)
                # A save may fall anywhere between two of the watcher's looks.
                time.sleep(random.uniform(0.5, 0.7))
                started = time.time()
                file.write_text(edited, encoding="utf-8")
                said("The sheets are up to date.")
                drawn = page.wait_for_function(_DRAWN, arg=mark, polling=100, timeout=_PATIENCE)
                yield drawn.json_value() / 1000 - started, check
                said("Built the site.")
        finally:
            server.terminate()
