"""The files of the mkdocs project."""

from collections.abc import Callable, Iterator, Mapping
from importlib.resources import files

from hon_dsl.model import Model
from hon_dsl.model.symbols import Definition

from .addresses import HOME, address
from .campaigns import campaign
from .contents import nav_sections
from .entries import definition_entry, pack_entry
from .errors import SiteError
from .export import export_files
from .rendering import render
from .scenarios import scenario

_MORE_FILES: tuple[Callable[[Model], Mapping[str, bytes]], ...] = (export_files,)
"""Each gives files that are not pages, by their path within the built site."""


def site_files(model: Model) -> dict[str, bytes]:
    """By path within the project. The model has no errors."""
    nav = [(pack, nav_sections(pack)) for pack in model.packs]
    assets = {each.name: each for each in (files(__package__) / "assets").iterdir()}
    project = {"mkdocs.yml": render("mkdocs.yml", nav=nav, assets=sorted(assets))}
    for name, asset in assets.items():
        project[f"docs/assets/{name}"] = asset.read_text(encoding="utf-8").encode()
    for more in _MORE_FILES:
        project |= {f"docs/{path}": data for path, data in more(model).items()}
    for page, template, values in _pages(model):
        if f"docs/{page}" in project:
            raise SiteError(f"Two names would share the page {page}. Respell one of them.")
        project[f"docs/{page}"] = render(f"{template}.md", page=page, **values)
    return dict(sorted(project.items()))


def _pages(model: Model) -> Iterator[tuple[str, str, dict[str, object]]]:
    """The address, template and values of each."""
    packs = [pack_entry(model, pack) for pack in model.packs]
    yield HOME, "home", {"entries": packs}
    for entry in packs:
        yield address(entry.pack), "pack", {"entry": entry}
    for definition in model.definitions:
        yield address(definition), *_definition_page(model, definition)


def _definition_page(model: Model, definition: Definition) -> tuple[str, dict[str, object]]:
    values: dict[str, object] = {"entry": definition_entry(model, definition)}
    if definition.kind == "scenario":
        return "scenario", values | {"scenario": scenario(model, definition)}
    if definition.kind == "campaign":
        return "campaign", values | {"campaign": campaign(model, definition)}
    return "definition", values
