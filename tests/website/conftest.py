from contextlib import ExitStack
from typing import NamedTuple

import pytest
from support import browser
from support.pages import AWKWARD, pack_saying

from hon_dsl.bundled import RULES
from hon_dsl.model import Model, analyse
from hon_dsl.packs import load
from hon_dsl.website.addresses import address


class Site(NamedTuple):
    model: Model
    folder: object

    def file(self, kind, name):
        found = next(it for it in self.model.definitions if (it.kind, it.name) == (kind, name))
        return (self.folder / address(found)).with_suffix(".html")


@pytest.fixture(scope="session")
def bundled_site(tmp_path_factory):
    """The slowest thing here, so it is built once."""
    model = analyse(load([RULES]))
    return Site(model, browser.built(model, tmp_path_factory.mktemp("bundled")))


@pytest.fixture(scope="session")
def build_site(tmp_path_factory):
    return lambda model: Site(model, browser.built(model, tmp_path_factory.mktemp("site")))


# Playwright keeps an event loop running, which other tests must not inherit.
@pytest.fixture(scope="module")
def chromium():
    with browser.chromium() as started:
        yield started


@pytest.fixture
def visit(chromium):
    """Opens a file, with the options of `browser.visiting`."""
    with ExitStack() as stack:
        yield lambda file, **how: stack.enter_context(browser.visiting(chromium, file, **how))


@pytest.fixture(scope="session")
def awkward_site(build_site):
    return build_site(pack_saying(AWKWARD))
