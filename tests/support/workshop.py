"""The built workshop, served from a subfolder, and an author's ways of using it."""

import json
import shutil
import subprocess
import sys
import threading
import zipfile
import zlib
from base64 import urlsafe_b64encode
from contextlib import contextmanager
from functools import cache
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import pytest

from hon_dsl.workshop.requests import answer

from . import ROOT

HOME = ROOT / "editors" / "workshop"
FOLDER = "/club/tools/workshop/"
# Only so that a test that has gone wrong ends. In milliseconds.
PATIENCE = 90_000
HEADER = {"pack.hon": 'pack "Mine":\n  requires "Core"\n'}
# z3 works on this for minutes, without looking at its budget.
ENDLESS = """\
scenario "Hard":
  sides us, germany
  turns 3
  fact a: 1..1000000000
  fact b: 1..1000000000
  fact c: 1..1000000000
  victory:
    us if a*a*a*a*a*a*a*a*a*a*a + b*b*b*b*b*b*b*b*b*b*b > c*c*c*c*c*c*c*c*c*c*c
    germany if a*a*a*a*a*a*a*a*a*a*a + b*b*b*b*b*b*b*b*b*b*b < c*c*c*c*c*c*c*c*c*c*c
"""


@cache
def built():
    if not (shutil.which("node") and shutil.which("npm")):
        pytest.skip("Building the workshop needs Node.js.")
    subprocess.run([sys.executable, HOME / "build.py", "--build"], check=True)
    return HOME / "dist"


class Server(ThreadingHTTPServer):
    """`replaced` gives other bytes for some files, or None for a file that is missing."""

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.folder, self.replaced, self.asked = folder, {}, []
        self.is_down = False
        self.python_may_load = threading.Event()
        self.python_may_load.set()
        self.address = f"http://localhost:{self.server_port}{FOLDER}"

    def handle_error(self, *_):
        """A browser that ends a worker drops its connections."""


class _Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        path = urlsplit(self.path).path
        name = path.removeprefix(FOLDER) or "index.html"
        self.server.asked.append(path)
        if self.server.is_down:
            return
        if name.endswith(".bin"):
            self.server.python_may_load.wait()
        file = self.server.folder / name
        data = file.read_bytes() if path.startswith(FOLDER) and file.is_file() else None
        if (data := self.server.replaced.get(name, data)) is None:
            self.send_error(404)
            return
        self.send_response(200)
        is_script = name.endswith("js")
        self.send_header("Content-Type", "text/javascript" if is_script else self.guess_type(name))
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_):
        pass


@contextmanager
def serving(folder):
    with Server(folder) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.python_may_load.set()
            server.shutdown()


def ask(request, *attachments, **values):
    """What the workshop's Python answers, here in this process."""
    found = json.loads(answer(json.dumps([request, values]), attachments))
    assert "fault" not in found, found["fault"]
    return found["result"] if "result" in found else Refusal(found["refusal"])


class Refusal(str):
    pass


def fragment(files, version=1):
    packed = urlsafe_b64encode(zlib.compress(json.dumps({"files": files}).encode()))
    return f"#pack={version}.{packed.decode().rstrip('=')}"


class Tab:
    def __init__(self, page, downloads=None):
        from playwright.sync_api import expect

        expect.set_options(timeout=PATIENCE)
        page.set_default_timeout(PATIENCE)
        self.page, self.expect, self.downloads = page, expect, downloads
        self.editor = page.locator(".cm-content")
        self.sheet = page.get_by_role("region", name="Sheet", exact=True)
        self.helper = page.locator(".helper-pane")
        self.dialog = page.get_by_role("dialog")
        self.notices = page.locator(".notices")

    def button(self, name, within=None):
        return (within or self.page).get_by_role("button", name=name, exact=True)

    def press(self, name, within=None):
        self.button(name, within).click()

    def field(self, label, within=None):
        roles = ("textbox", "spinbutton", "combobox")
        first, *others = (
            (within or self.page).get_by_role(it, name=label, exact=True) for it in roles
        )
        return first.or_(others[0]).or_(others[1])

    def fill(self, label, value, within=None):
        """Types into a field, and leaves it."""
        field = self.field(label, within).element_handle()
        field.select_text()
        self.page.keyboard.type(str(value))
        field.press("Tab")

    def reach(self, control, key="Tab"):
        target = control.element_handle()
        for _ in range(200):
            if target.evaluate("it => it === document.activeElement"):
                return
            self.page.keyboard.press(key)
        raise AssertionError(f"The keyboard never reaches {control}")

    def add(self, label, **answers):
        """Opens a form, answers it by the names of its fields, and sends it."""
        self.press(label)
        form = self.page.get_by_role("form", name=label, exact=True)
        for name, value in answers.items():
            field = form.locator(f"[name={name}]")
            is_a_menu = field.evaluate("it => it.tagName") == "SELECT"
            field.select_option(label=value) if is_a_menu else field.fill(str(value))
        form.locator("button.primary").click()
        self.expect(form).to_have_count(0)

    def text(self):
        """The whole text of the file that is shown, even where it is scrolled out of sight."""
        return self.editor.evaluate("it => it.cmTile.root.view.state.doc.toString()")

    def has_in_text(self, words, *, is_there=True):
        text = "document.querySelector('.cm-content')?.cmTile.root.view.state.doc.toString()"
        self.until(f"([words, wanted]) => {text}.includes(words) === wanted", [words, is_there])

    def until(self, test, argument=None):
        """Playwright's own way to wait needs `eval`, which the page's policy forbids."""
        for _ in range(PATIENCE // 50):
            if self.page.evaluate(test, argument):
                return
            self.page.wait_for_timeout(50)
        raise AssertionError(f"{test} never held for {argument}")

    def write(self, text):
        self.editor.click()
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(text)

    def type_at_the_end(self, text):
        self.editor.focus()
        self.page.keyboard.press("ControlOrMeta+End")
        self.page.keyboard.type(text)

    def says(self, verdict):
        self.expect(self.page.locator(".status strong")).to_have_text(verdict)

    def loaded(self):
        self.until("() => performance.getEntriesByName('first sheet').length")
        return self

    def saved(self):
        self.expect(self.page.locator(".safety")).to_contain_text("Saved in this browser")

    def on_the_board(self, column, row):
        """Where a place on the map helper's board is on the screen."""
        place = """(board, [column, row]) => {
          const { x, y } = new DOMPoint(column, row).matrixTransform(board.getScreenCTM());
          return { x, y };
        }"""
        return self.page.locator(".board").evaluate(place, [column, row])

    def drag(self, start, end):
        self.page.mouse.move(**self.on_the_board(*start))
        self.page.mouse.down()
        self.page.mouse.move(**self.on_the_board(*end), steps=3)
        self.page.mouse.up()

    def start_from(self, title):
        self.press("New")
        self.dialog.get_by_role("button", name=title).click()

    def downloaded(self, name="Download", within=None):
        """The file that a button saves. Firefox does not tell Playwright of a download."""
        if self.page.context.browser.browser_type.name == "chromium":
            with self.page.expect_download() as download:
                self.press(name, within)
            download.value.save_as(file := self.downloads / download.value.suggested_filename)
            return file
        self.press(name, within)
        for _ in range(PATIENCE // 50):
            self.page.wait_for_timeout(50)
            if (saved := list(self.downloads.iterdir())) and all(map(zipfile.is_zipfile, saved)):
                return saved[0]
        raise AssertionError("Nothing was downloaded.")


@contextmanager
def watched(context, server):
    """Fails on a script error, a breach of the page's policy, or a request beyond the workshop."""
    faults = []

    def requested(request):
        if not request.url.startswith((server.address, "blob:", "data:")):
            faults.append(f"a request to {request.url}")

    context.on("request", requested)
    context.on("weberror", lambda error: faults.append(f"a script error: {error.error}"))
    context.on("console", lambda it: "Content Security" in it.text and faults.append(it.text))
    try:
        yield context
        assert not faults, faults
    finally:
        context.close()
