"""The pack that the page has open."""

from collections.abc import Mapping
from pathlib import Path
from typing import TypedDict

from hon_dsl.diagnostics import Source, Span
from hon_dsl.editor.checking import Analysis, TextChecker
from hon_dsl.editor.forms.draft import Draft, ScenarioPlace, scenarios_of
from hon_dsl.model.symbols import Definition

Files = Mapping[str, str]
Data = dict[str, object]

checker = TextChecker()


class Place(TypedDict):
    """The scenario that the page shows."""

    file: str
    number: int


class Playable(TypedDict):
    """A scenario or a campaign."""

    kind: str
    name: str
    pack: str


def texts_of(files: Files) -> dict[Path, str]:
    return {Path(name): text for name, text in files.items()}


def files_of(texts: Mapping[Path, str]) -> dict[str, str]:
    return {path.as_posix(): text for path, text in texts.items()}


def analysis_of(files: Files) -> Analysis:
    return checker.current(Path(), texts_of(files))


def draft_of(files: Files, place: Place | None) -> Draft | None:
    """A draft of that scenario, or else of the first, if there is any."""
    found = scenarios_of(analysis_of(files))
    wanted = ScenarioPlace(Path(place["file"]), place["number"]) if place else None
    chosen = wanted if wanted in found else next(iter(found), None)
    return Draft(checker, texts_of(files), chosen) if chosen else None


def playable_in(analysis: Analysis) -> list[tuple[Playable, Definition]]:
    return [
        ({"kind": each.kind, "name": each.name, "pack": each.pack.name}, each)
        for each in analysis.model.definitions
        if each.pack.given and each.kind in ("scenario", "campaign")
    ]


def place_data(place: ScenarioPlace) -> Place:
    return {"file": place.path.as_posix(), "number": place.number}


def file_name(source: Source) -> str:
    return Path(source.path).as_posix()


# JavaScript counts a text in UTF-16 units, and Python in characters.
def _units(text: str) -> bytes:
    return text.encode("utf-16-le", "surrogatepass")


def range_of(span: Span) -> Data:
    text = span.source.text
    return {"from": len(_units(text[: span.start])) // 2, "to": len(_units(text[: span.end])) // 2}


def offset_in(text: str, at: int) -> int:
    return len(_units(text)[: at * 2].decode("utf-16-le", "surrogatepass"))
