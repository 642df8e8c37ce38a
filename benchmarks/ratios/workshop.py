"""The workshop in Chromium. Several processes share the work, so these go by the clock."""

import gzip
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import Any

from .measuring import Row

_ROUNDS, _EDITS = 5, 30
_MOST_MEGABYTES = 16
_BARE = {
    "index.html": b'<script>new Worker("bare.js", {type: "module"}).onmessage = () => '
    b'performance.mark("started")</script>',
    "bare.js": b'import {loadPyodide} from "./pyodide.mjs"; await loadPyodide(); postMessage(0);',
}
# From a key to the moment at which the page has both the new sheet and its proof.
_TIME_A_KEY = """() => {
  window.taken = new Promise((resolve) => addEventListener("keydown", ({ timeStamp }) =>
    new MutationObserver((_, observer) => {
      observer.disconnect();
      resolve(performance.now() - timeStamp);
    }).observe(document.querySelector(".md-typeset"), { childList: true }),
  { once: true, capture: true }));
}"""


def _marks(browser: Any, address: str, *names: str) -> list[float]:
    from support.workshop import Tab

    with browser.new_context() as context:
        tab = Tab(context.new_page())
        tab.page.goto(address)
        tab.until("name => performance.getEntriesByName(name).length", names[-1])
        seconds = "name => performance.getEntriesByName(name)[0].startTime / 1000"
        return [tab.page.evaluate(seconds, each) for each in names]


def _edits(browser: Any, address: str) -> tuple[float, float]:
    from support.workshop import Tab, ask

    from hon_dsl.workshop.starts import opening

    sample: Any = opening()["files"]
    there, here = [], []
    with browser.new_context(service_workers="block") as context:
        tab = Tab(context.new_page())
        tab.page.goto(address)
        tab.loaded().editor.get_by_text("An American patrol").click()
        for _ in range(_EDITS):
            tab.page.evaluate(_TIME_A_KEY)
            tab.page.keyboard.press("x")
            there.append(tab.page.evaluate("taken") / 1000)
            tab.says("Proved")
            files = {**sample, "scenario.hon": tab.text()}
            started = time.perf_counter()
            ask("read", files=files, place=None)
            ask("prove", files=files)
            ask("sheet", files=files, place=None)
            here.append(time.perf_counter() - started)
    return median(there), median(here)


def visit(_folder: Path) -> Iterator[Row]:
    from support.browser import chromium
    from support.workshop import HOME, built, serving

    files = [each for each in built().rglob("*") if each.is_file()]
    size = sum(len(gzip.compress(each.read_bytes(), 6)) for each in files) / 1e6
    verdict = "met" if size <= _MOST_MEGABYTES else "missed"
    download = f"after a download of {size:.1f} MB with gzip ({_MOST_MEGABYTES} MB, {verdict})"
    with (
        chromium() as browser,
        serving(built()) as workshop,
        serving(HOME / "node_modules" / "pyodide") as bare,
    ):
        bare.replaced = _BARE
        marks = ("first-contentful-paint", "first proof", "first sheet")
        rounds = [
            [*_marks(browser, workshop.address, *marks), *_marks(browser, bare.address, "started")]
            for _ in range(_ROUNDS)
        ]
        there, here = _edits(browser, workshop.address)
    shown, proved, drawn, started = map(median, zip(*rounds, strict=True))
    against = "Pyodide starting with nothing in it"
    yield Row("a first visit to the workshop shows a sheet", against, shown, started, 1)
    yield Row("its first real proof", against, proved, started, 1.6, download)
    yield Row("its first real sheet", against, drawn, started, None)
    work = "a key in the workshop, until the proof and the sheet follow"
    yield Row(work, "the same work in native Python", there, here, 4)
