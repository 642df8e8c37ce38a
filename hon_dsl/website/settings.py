"""Reads `hon-site.toml`. It is only data: nothing in it reaches mkdocs as it was written."""

import re
import tomllib
from dataclasses import dataclass
from pathlib import Path

from hon_dsl.diagnostics import Diagnostic, Source, Span, did_you_mean, listing
from hon_dsl.packs.code_pages import not_unicode
from hon_dsl.packs.decoding import NotTextError, decode

from .errors import SiteError, mistake

_LARGEST_FILE = 200_000
_ADDRESS = r"https?://[A-Za-z0-9][A-Za-z0-9.-]*(:[0-9]{1,5})?(/[A-Za-z0-9._~%/-]*)?"
_COLOUR = (r"#([0-9a-fA-F]{3}){1,2}", "red, green and blue in hexadecimal", "#434f2c")
_FORMS = {
    "title": (r"(?=.*\S).{1,80}", "one line of up to 80 characters", "Our club's rules"),
    "address": (
        _ADDRESS,
        "the web address of the home page's folder",
        "https://example.org/rules/",
    ),
    "workshop": (_ADDRESS, "the web address of a workshop", "https://example.org/workshop/"),
    "colour": _COLOUR,
    "accent": _COLOUR,
    "front_page": (r"[^\x00-\x1f]+\.md", "the name of a Markdown file", "welcome.md"),
}
"""The pattern of each setting, that pattern in words, and an example."""


@dataclass(frozen=True)
class Settings:
    title: str = "Heroes of Normandie reference"
    address: str = ""
    workshop: str = ""
    colour: str = "#3d4a2a"
    accent: str = "#9a4a12"
    front_page: Source | None = None
    warnings: tuple[Diagnostic, ...] = ()
    """Warnings that this file, or the front page, is not Unicode."""


def read_settings(path: Path) -> Settings:
    warnings: list[Diagnostic] = []
    source = _read(path, warnings)
    values: dict[str, str] = {}
    for key, value in _parsed(source).items():
        if key not in _FORMS:
            known = f"The settings are {listing(f'`{each}`' for each in _FORMS)}."
            advice = did_you_mean(key, _FORMS) or known
            raise mistake(_place(source, key), f"There is no setting `{key}`.", advice)
        pattern, form, example = _FORMS[key]
        if not isinstance(value, str) or not re.fullmatch(pattern, value):
            advice = f'Write it like this: {key} = "{example}"'
            raise mistake(_place(source, key), f"`{key}` has to be {form}, in quotes.", advice)
        values[key] = value
    for key in values.keys() & {"address", "workshop"}:
        values[key] = values[key].removesuffix("/index.html").rstrip("/") + "/"
    name = values.pop("front_page", None)
    front_page = _read(_front_page(source, name), warnings) if name else None
    return Settings(**values, front_page=front_page, warnings=tuple(warnings))


def _read(path: Path, warnings: list[Diagnostic]) -> Source:
    try:
        if path.exists() and not path.is_file():
            raise SiteError(f"{path} is not an ordinary file.")
        with path.open("rb") as file:
            data = file.read(_LARGEST_FILE + 1)
        if len(data) > _LARGEST_FILE:
            raise SiteError(f"{path} is larger than {_LARGEST_FILE // 1000} kB.")
        text, is_unicode = decode(data)
    except OSError as error:
        raise SiteError(f"{path} cannot be opened: {error.strerror}.") from error
    except NotTextError as error:
        raise SiteError(f"{path} is not plain text: {error}. Save it in UTF-8.") from error
    source = Source(str(path), path.name, text)
    if not is_unicode:
        warnings.append(not_unicode(source))
    return source


def _parsed(source: Source) -> dict[str, object]:
    try:
        return tomllib.loads(source.text)
    except (ValueError, RecursionError) as error:
        # Before Python 3.14, the place is only in the message.
        at = re.search(r"\(at line (\d+), column \d+\)", str(error))
        line = int(at[1]) if at else len(source.text.rstrip().split("\n"))
        start = sum(len(each) + 1 for each in source.lines[: line - 1])
        span = Span(source, start, start + len(source.lines[line - 1]))
        if "overwrite" in str(error):
            raise mistake(span, "This setting is given twice.", "Remove one.") from error
        advice = 'Write a name, `=`, and a value in straight quotes: title = "Our club\'s rules"'
        raise mistake(span, "This line is not a setting.", advice) from error


def _place(source: Source, key: str) -> Span:
    found = re.search(rf"^[ \t\[\"']*({re.escape(key)})(?![\w-])", source.text, re.M)
    return Span(source, *(found.span(1) if found else (0, 0)))


def _front_page(source: Source, name: str) -> Path:
    folder, span = Path(source.path).parent, _place(source, "front_page")
    try:
        real = (folder / name).resolve()
        is_there = real.is_file()
    except (OSError, RuntimeError):
        is_there = False
    if not is_there:
        advice = f"Put it in the same folder as {source.name}."
        raise mistake(span, f"There is no file {folder / name}.", advice)
    # Settings that came with a stranger's pack must not be able to publish other files.
    if not real.is_relative_to(folder.resolve()) or real.suffix != ".md":
        message = f"The front page has to be a Markdown file within the folder of {source.name}."
        raise mistake(span, message, "Copy it in.")
    return folder / name
