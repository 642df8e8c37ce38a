"""The files of the mkdocs project."""

from collections.abc import Iterator, Mapping
from functools import partial
from importlib.resources import files
from itertools import chain

from hon_dsl import bundled
from hon_dsl.checks import all_codes
from hon_dsl.model import Model
from hon_dsl.model.symbols import Pack
from hon_dsl.syntax.depth import stack_room

from . import addresses, export
from .actions import ActionsPage, actions_pages
from .addresses import address, built
from .boxes import box_entries, deck_entries
from .campaigns import campaign
from .cardboard import cardboard_of
from .colours import palette
from .contents import books, in_order_of_play
from .entries import DefinitionEntry, definition_entries, pack_entry
from .errata import errata_of, errata_of_boxes
from .errors import SiteError
from .front_page import front_page
from .indexes import a_to_z, sections
from .manual import explanation, manual
from .mentions import with_mentions
from .navigation import menu
from .odds import odds_tables
from .rendering import render
from .settings import Settings
from .sheets import SHEET_END, SHEET_START, sheet_body
from .vocabulary import WordsPage, all_workings, words_pages
from .workshop_links import WorkshopLinks

_Page = tuple[str, str, Mapping[str, object]]
"""An address, a template and its values."""


@stack_room()
def site_files(model: Model, settings: Settings | None = None) -> dict[str, bytes]:
    """The files of the mkdocs project, keyed by path. The model must have no errors."""
    settings = settings or Settings()
    site, assets = _Site(model, settings), _own_files("assets")
    docs = {f"assets/{name}": data for name, data in assets.items()} | site.manual.pictures
    docs["assets/colours.css"] = render("colours.css", palette=palette(settings))
    docs[export.PATH] = export.export_file(model)
    mentions = partial(with_mentions, model)
    for page, template, values in site.pages():
        if page in docs:
            raise SiteError(f"Two names would share the page {page}. Respell one of them.")
        docs[page] = render(f"{template}.md", page=page, mentions=mentions, **values)
    docs[addresses.HOME] = site.home(settings, {*map(built, docs), built(addresses.HOME)})
    items = menu(site.sections, site.vocabulary, site.manual, site.boxes, site.decks)
    project = {
        "mkdocs.yml": render("mkdocs.yml", settings=settings, menu=items, assets=sorted(assets)),
        **{f"docs/{name}": data for name, data in docs.items()},
        **{f"theme/{name}": data for name, data in _own_files("theme").items()},
    }
    return dict(sorted(project.items()))


def _own_files(folder: str) -> dict[str, bytes]:
    """Reads the site's own assets as text, so that a checkout's line ends change nothing."""
    found: dict[str, bytes] = {}
    for each in files(__package__).joinpath(*folder.split("/")).iterdir():
        if each.is_dir():
            inner = _own_files(f"{folder}/{each.name}")
            found |= {f"{each.name}/{name}": data for name, data in inner.items()}
        elif each.name.endswith((".css", ".js", ".svg", ".html")) and each.name[0] != ".":
            found[each.name] = each.read_text(encoding="utf-8").encode()
    return found


class _Site:
    """What several pages share."""

    def __init__(self, model: Model, settings: Settings) -> None:
        self.model = model
        self.copies = WorkshopLinks(model, settings.workshop)
        self.entries = definition_entries(model)
        self.sections = sections(self.entries.values())
        self.books = [pack_entry(model, pack) for pack in books(model)]
        self.words = {each.pack: words_pages(model, each.pack) for each in self.books}
        self.actions = {pack: actions_pages(model, pack) for pack in self.words}
        self.vocabulary: dict[Pack, list[WordsPage | ActionsPage]] = {
            pack: [*pages, *self.actions[pack]] for pack, pages in self.words.items()
        }
        in_order = in_order_of_play(model)
        self.contents = {
            pack: sections(self.entries[each] for each in in_order if each.pack is pack)
            for pack in model.packs
        }
        self.boxes, self.decks = box_entries(model), deck_entries(model)
        self.errata = {
            each.pack: errata_of(each, self.entries.values(), self.words[each.pack])
            + errata_of_boxes(each.pack, self.boxes, self.decks)
            for each in self.books
        }
        self.manual = manual(bundled.DOCS)

    def home(self, settings: Settings, paths: set[str]) -> bytes:
        return render(
            "home.md",
            page=addresses.HOME,
            title=settings.title,
            export=export.PATH,
            front=settings.front_page and front_page(settings.front_page, paths),
            sections=self.sections,
            books=self.books,
            contents=self.contents,
            boxes=self.boxes,
        )

    def pages(self) -> Iterator[_Page]:
        odds = odds_tables(self.model)
        workings = all_workings(self.model, chain(*self.words.values()))
        for entry in self.entries.values():
            template, values = _definition_page(self.model, entry, self.copies)
            values |= {"odds": odds.get(entry.definition), "workings": workings[entry.definition]}
            yield address(entry.definition), template, values
        for book in self.books:
            words, contents = self.words[book.pack], self.contents[book.pack]
            values = {"book": book, "sections": contents, "words": self.vocabulary[book.pack]}
            values |= {"odds": odds.get(book.pack), "errata": self.errata[book.pack]}
            values["boxes"] = [each for each in self.boxes if each.box.pack is book.pack]
            values["decks"] = [each for each in self.decks if each.deck.pack is book.pack]
            values["cardboard"] = cardboard_of(self.model, book.pack)
            yield address(book.pack), "pack", values
            yield from ((each.page, "words", {"words": each}) for each in words)
            yield from ((each.page, "actions", {"words": each}) for each in self.actions[book.pack])
        yield from ((address(each.box), "box", {"contents": each}) for each in self.boxes)
        yield from ((address(each.deck), "deck", {"contents": each}) for each in self.decks)
        yield from self._indexes()
        yield addresses.MANUAL, "manual", {"chapters": self.manual.chapters}
        yield from ((each.page, "chapter", {"chapter": each}) for each in self.manual)
        codes = [(each, explanation(each)) for each in all_codes().values()]
        yield addresses.DIAGNOSTICS, "diagnostics", {"codes": codes}

    def _indexes(self) -> Iterator[_Page]:
        entries = self.entries.values()
        for section in self.sections:
            decks = self.decks if section.kind == "card" else []
            yield section.page, "kind", {"section": section, "decks": decks}
        if self.boxes:
            yield addresses.BOXES, "boxes", {"boxes": self.boxes}
        shelved = {"books": self.books, "contents": self.contents, "boxes": self.boxes}
        yield addresses.BOOKS, "books", shelved
        initials = a_to_z(entries, chain(*self.words.values()))
        yield addresses.A_TO_Z, "a-to-z", {"initials": initials}
        errata = {pack: each for pack, each in self.errata.items() if each}
        yield addresses.ERRATA, "errata", {"errata": errata}
        yield addresses.CREDITS, "credits", {"books": self.books}


def _definition_page(
    model: Model, entry: DefinitionEntry, copies: WorkshopLinks
) -> tuple[str, dict[str, object]]:
    definition = entry.definition
    values: dict[str, object] = {"entry": entry}
    if definition.kind == "scenario":
        body = sheet_body(model, definition, address(definition))
        return "scenario", values | {
            "sheet": f"{SHEET_START}\n{body}\n{SHEET_END}",
            "copy": copies.to(definition),
        }
    if definition.kind == "campaign":
        return "campaign", values | {"campaign": campaign(model, definition)}
    return "definition", values
