"""What an author can start from. The workshop's build stores all this, so it needs no Python."""

import re
from collections.abc import Iterator

from hon_dsl import bundled
from hon_dsl.authoring import scaffolding
from hon_dsl.editor.forms.patterns import patterns
from hon_dsl.syntax.grammar import grammar

from . import checking
from .pack import Data

_PACK = "My Pack"
_SAMPLES = {
    "Three Farms": "three sides, a running score and a tie-break",
    "The Ford": "allies who win together",
    "Ladder": "a campaign of one battle, played three times",
    "Training Ground": "invented counters and terrain, ready to play",
}
_RECIPE = re.compile(r"(?ms)^## (.+?)\n\n```hon\n(.*?)^```")
_PURPOSE = re.compile(r"(?m)^\| (.+?) \| \[(.+?)\]")


def opening() -> Data:
    """What the page needs before Python has loaded."""
    files = scaffolding.small_pack("first.hon")
    return {
        "release": bundled.RELEASE,
        "keywords": sorted(filter(str.isalpha, grammar().literals)),
        "patterns": [
            {"key": key, "adds": it.get("adds", False)}
            | {name: it[name] for name in ("title", "about", "questions")}
            for key, it in patterns().items()
        ],
        "files": files,
        "reading": checking.read(files, None),
        "proof": checking.prove(files),
        "sheet": checking.sheet(files, None),
    }


def starts() -> list[Data]:
    blank, first = (scaffolding.small_pack(each) for each in ("blank.hon", "first.hon"))
    return [
        _start("Start", "A blank scenario", "no map and no armies yet", blank),
        _start("Start", "The sample", "a small scenario to change", first),
        *(
            _start("Start", each.scenario, _SAMPLES[each.scenario], dict(each.files))
            for each in scaffolding.samples_of(_PACK)
        ),
        *_recipes(),
        *(
            _start(book, start.scenario, "", dict(start.files))
            for book, start in scaffolding.copies_of_all(_PACK)
        ),
    ]


def _recipes() -> Iterator[Data]:
    page = (bundled.DOCS / "cookbook" / "scenarios.md").read_text(encoding="utf-8")
    purposes = {title: purpose for purpose, title in _PURPOSE.findall(page)}
    for title, text in _RECIPE.findall(page):
        yield _start("Recipes", title, purposes[title], scaffolding.pack_round(text))


def _start(group: str, title: str, about: str, files: dict[str, str]) -> Data:
    return {"group": group, "title": title, "about": about, "files": files}
