from contextlib import ExitStack

import pytest
from support import browser as browsers
from support.workshop import Tab, built, serving, watched


@pytest.fixture(scope="module")
def downloads(tmp_path_factory):
    return tmp_path_factory.mktemp("downloads")


# Playwright keeps an event loop running, which other tests must not inherit.
@pytest.fixture(scope="module")
def browser(request, downloads):
    """Chromium, unless a module asks for each browser in turn."""
    built()
    is_firefox = getattr(request, "param", "") == "firefox"
    with browsers.firefox(downloads) if is_firefox else browsers.chromium() as started:
        yield started


@pytest.fixture
def server():
    with serving(built()) as started:
        yield started


@pytest.fixture
def visit(browser, server, downloads):
    """Opens a tab, in a browser that has never been here unless `beside` names another tab."""

    for earlier in downloads.iterdir():
        earlier.unlink()

    def visit(fragment="", *, beside=None, script=None, **options):
        options = {"viewport": browsers.DESKTOP, **options}
        if beside:
            context = beside.page.context
        else:
            context = stack.enter_context(watched(browser.new_context(**options), server))
        page = context.new_page()
        if script:
            page.add_init_script(script)
        page.goto(server.address + fragment)
        return Tab(page, downloads)

    with ExitStack() as stack:
        yield visit
