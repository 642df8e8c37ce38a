"""One scenario's sheet as HTML, without mkdocs or the rest of the site."""

import re
from functools import partial
from importlib.resources import files

from hon_dsl.model import Model
from hon_dsl.model.symbols import Definition
from hon_dsl.syntax.depth import stack_room

from .addresses import address
from .entries import prose
from .mentions import with_mentions
from .rendering import render
from .scenarios import Sheet
from .seals import sealed

SHEET_START, SHEET_END = "<!-- hon-sheet -->", "<!-- /hon-sheet -->"
"""The comments that stand round the body of the sheet, on a scenario's page of the site."""

# A pack's text cannot match this, since its angle brackets and quotes are escaped.
_LINK_TO_A_PAGE = re.compile(r'<a\b[^>]* href="[^#"][^>]*>(.*?)</a>', re.DOTALL)


@stack_room()
def sheet_body(model: Model, scenario: Definition, page: str) -> str:
    """The sheet as the site has it, with links from `page`. The model must have no errors."""
    html = render(
        "scenario-body.html",
        page=page,
        definition=scenario,
        scenario=Sheet(model, scenario),
        mentions=partial(with_mentions, model),
    )
    return html.decode().strip()


@stack_room()
def sheet_html(model: Model, scenario: Definition) -> str:
    """A page that needs no other file. The model must have no errors."""
    html = render(
        "scenario-alone.html",
        definition=scenario,
        body=sheet_page_body(model, scenario),
        styles=sheet_styles(),
        scripts=sheet_scripts(),
    )
    return sealed(html, "sheet")


@stack_room()
def sheet_page_body(model: Model, scenario: Definition) -> str:
    """The title, the sheet and its errata, with no link to another page."""
    page = address(scenario)
    html = render(
        "scenario-titled.html",
        page=page,
        definition=scenario,
        body=_LINK_TO_A_PAGE.sub(r"\1", sheet_body(model, scenario, page)),
        errata=prose(model, scenario.body, scenario.pack, scenario.parts[0]).errata,
    )
    return html.decode().strip()


def sheet_styles() -> str:
    return _joined("standalone", ".css") + _joined("assets", ".css")


def sheet_scripts() -> str:
    """They bring a sheet to life as they load, and again at each `hon-sheet` event."""
    return _joined("assets", ".js")


def _joined(folder: str, ending: str) -> str:
    """The scenario's styles or scripts in a folder, in the order that the site loads them."""
    found = sorted(files(__package__).joinpath(folder).iterdir(), key=lambda each: each.name)
    wanted = (it for it in found if it.name.startswith("scenario-") and it.name.endswith(ending))
    return "".join(each.read_text(encoding="utf-8") for each in wanted)
