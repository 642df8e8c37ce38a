"""Fills in the templates of a report, which borrow the sheet's map and styles."""

import json
import re
from base64 import b64encode
from collections.abc import Sequence
from functools import cache, cached_property
from importlib.resources import files
from typing import Any

from jinja2 import ChoiceLoader, Environment, PackageLoader

from hon_dsl.model import Model
from hon_dsl.model.symbols import Definition
from hon_dsl.runtime.showing import spoken
from hon_dsl.syntax.depth import stack_room
from hon_dsl.website import rendering
from hon_dsl.website.escaping import Markdown, inline
from hon_dsl.website.scenarios import Sheet
from hon_dsl.website.seals import sealed
from hon_dsl.website.sheets import sheet_styles

from .. import writing
from ..report import Report
from .charts import columns_of, endings_of
from .marks import marks_of

SORT = "report"
"""What the page's seal calls it."""


class Pages:
    """The pages of one model's reports. A map is worked out once, however often a report grows."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._sheets: dict[Definition, Sheet] = {}

    def whole(self, report: Report) -> str:
        """A page that needs no other file, and no script."""
        html = _render("report-alone", report=report, body=self.body(report), styles=self._styles)
        return sealed(html.encode(), SORT)

    @stack_room()
    def body(self, report: Report, open_files: Sequence[str] = ()) -> str:
        """A line of one of the `open_files` is a button, and its `data-file` says which."""
        return _render("report", report=report, open_files=open_files, sheet_of=self._sheet_of)

    def _sheet_of(self, scenario: Definition) -> Sheet:
        if scenario not in self._sheets:
            self._sheets[scenario] = Sheet(self._model, scenario)
        return self._sheets[scenario]

    @cached_property
    def _styles(self) -> str:
        return sheet_styles() + files(__package__).joinpath("report.css").read_text("utf-8")


def _render(template: str, **values: object) -> str:
    return _environment().get_template(f"{template}.html.j2").render(values)


@cache
def _environment() -> Environment:
    site = rendering.environment()
    assert site.loader
    environment = site.overlay(loader=ChoiceLoader([PackageLoader(__package__), site.loader]))
    # An overlay shares these two with the site until it is given its own.
    environment.filters = site.filters | {"address": _address, "spoken": spoken, "words": _words}
    environment.globals = site.globals | {
        "columns_of": columns_of,
        "endings_of": endings_of,
        "marks_of": marks_of,
        "writing": writing,
    }
    return environment


def _words(message: str) -> Markdown:
    """Backticks mark code in a message, and all of it stays text."""
    return Markdown(re.sub(r"&#96;(.+?)&#96;", r"<code>\1</code>", inline(message)))


def _address(record: dict[str, Any]) -> Markdown:
    """The page holds the saved game itself, so that it goes wherever the page is sent."""
    data = b64encode(json.dumps(record).encode()).decode()
    return Markdown(f"data:application/json;base64,{data}")
