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

_ROUNDS = 7
_PATIENCE = 120_000
# The page notes when it first draws each save, and when it has last loaded, so that the times
# leave out Playwright's own polling.
_NOTE_THE_TIMES = """addEventListener("DOMContentLoaded", () => {
  const onceDrawn = (note) => requestAnimationFrame(() => setTimeout(note));
  const main = document.querySelector("main");
  const mark = () => main.textContent.match(/Save number \\d+/)?.[0];
  const look = (seen = mark()) => onceDrawn(() => (sessionStorage[seen] ??= Date.now()));
  new MutationObserver(() => look()).observe(main, { childList: true, subtree: true });
  look();
  const loaded = mark();
  onceDrawn(() => (window.loaded = [loaded, Date.now()]));
})"""
_TIMES = "mark => window.loaded?.[0] === mark && [Number(sessionStorage[mark]), window.loaded[1]]"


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
                rounds = zip(*_rounds(page, file, sheet), strict=True)
                drawn, reloaded, check = map(statistics.median, rounds)
            yield Row(
                f"from a save in {work} until the browser has drawn the sheet",
                "`hon check` on that pack",
                drawn,
                check,
                1,
                f"and {reloaded:.3g} s until it has reloaded with the whole site",
            )


def _rounds(page: "Page", file: Path, sheet: str) -> Iterator[tuple[float, float, float]]:
    """The seconds until a save is drawn, until the page has reloaded, and of a check."""
    text = file.read_text(encoding="utf-8")
    command = (*HON, "serve", "--port", "0", file.parent)
    with subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8") as server:

        def said(words: str) -> str:
            assert server.stderr
            return next(line for line in server.stderr if words in line)

        try:
            address = said("The site is at ").split()[-1]
            said("Built the site.")
            page.add_init_script(_NOTE_THE_TIMES)
            page.goto(f"{address}packs/{sheet}.html")
            for number in range(_ROUNDS):
                started = time.time()
                of_command(*HON, "check", file.parent)
                check, mark = time.time() - started, f"Save number {number}"
                edited = re.sub("(?m)^scenario .*\n", rf'\g<0>  text "{mark}"\n', text, count=1)
                # A save may fall anywhere between two of the watcher's looks.
                time.sleep(random.uniform(0.5, 0.7))
                started = time.time()
                file.write_text(edited, encoding="utf-8")
                said("Built the site.")
                times = page.wait_for_function(_TIMES, arg=mark, polling=100, timeout=_PATIENCE)
                drawn, reloaded = (each / 1000 - started for each in times.json_value())
                yield drawn, reloaded, check
                # The reloaded page goes on to index the site for its search.
                time.sleep(2)
        finally:
            server.terminate()
