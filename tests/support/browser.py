"""Built sites in real Chromium, opened from `file://`. The fixtures are in `website/conftest.py`.

Chromium is the program that `HON_CHROMIUM` names, or else the one on PATH. Without it these tests
are skipped, unless `HON_NO_SKIPS` is set.
"""

import os
import shutil
from contextlib import contextmanager

import pytest

from hon_dsl.website.building import html_files
from hon_dsl.website.project import site_files

PHONE = {"width": 375, "height": 740}
DESKTOP = {"width": 1366, "height": 900}

_PROGRAMS = ("chromium", "chromium-browser", "google-chrome", "chrome")
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


@contextmanager
def chromium():
    program = os.environ.get("HON_CHROMIUM") or next(filter(None, map(shutil.which, _PROGRAMS)), "")
    if not program:
        pytest.skip("Chromium is not installed. Put it on PATH, or its path in HON_CHROMIUM.")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=_QUIET)
        yield browser
        browser.close()


@contextmanager
def firefox(downloads):
    """An ordinary Firefox, which Playwright drives through WebDriver BiDi."""
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if not program:
        pytest.skip("Firefox is not installed.")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.firefox.launch(
            channel="moz-firefox", executable_path=program, downloads_path=downloads
        )
        yield browser
        browser.close()


def save(files, folder):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return folder


def built(model, folder):
    """Builds the HTML in that folder."""
    return save(html_files(site_files(model)), folder)


@contextmanager
def visiting(browser, file, *, viewport=DESKTOP, dark=False):
    """A Playwright page. It fails on a script error, a dialog, or a request beyond the site."""
    faults = []

    def requested(request):
        if not request.url.startswith(("file:", "data:", "about:")):
            faults.append(f"a request to {request.url}")

    def failed(request):
        # Leaving a page aborts what it was still loading.
        if "ABORTED" not in request.failure:
            faults.append(f"no file {request.url}")

    def opened(dialog):
        faults.append(f"a dialog saying {dialog.message}")
        dialog.dismiss()

    scheme = "dark" if dark else "light"
    context = browser.new_context(viewport=viewport, color_scheme=scheme, offline=True)
    try:
        page = context.new_page()
        page.on("request", requested)
        page.on("requestfailed", failed)
        page.on("pageerror", lambda error: faults.append(f"a script error: {error}"))
        page.on("dialog", opened)
        page.goto(file.as_uri())
        yield page
        assert not faults, faults
    finally:
        context.close()


def serious_findings(page):
    """What axe-core rates as serious or critical."""
    from axe_playwright_python.sync_playwright import Axe

    options = {"resultTypes": ["violations"], "iframes": False, "preload": False}
    return [
        f"{each['id']}: {node['html'][:200]} {node['failureSummary']}"
        for each in Axe().run(page, options=options).response["violations"]
        if each["impact"] in ("serious", "critical")
        for node in each["nodes"]
    ]


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > window.innerWidth")
