"""The sheets of the author's own scenarios, made without waiting for the rest of the site."""

from collections.abc import Callable, Mapping
from operator import attrgetter
from typing import NamedTuple

from hon_dsl.model import Model
from hon_dsl.model.symbols import Definition
from hon_dsl.website.addresses import address, built
from hon_dsl.website.sheets import SHEET_END, SHEET_START, sheet_body, sheet_html


class Sheet(NamedTuple):
    name: str
    file: str
    """The file that declares the scenario."""
    html: bytes


def sheets_of(model: Model, site: Mapping[str, bytes]) -> dict[str, Sheet]:
    """Each page with its new sheet in it. A sheet that the site lacks so far stands by itself."""
    own = [it for it in model.definitions if it.kind == "scenario" and it.pack.given]
    own.sort(key=lambda it: (it.parts[0].node.span.source.path, it.parts[0].node.span.start))
    pages = {built(address(each)): each for each in own}
    return {
        page: Sheet(it.name, it.parts[0].node.span.source.path, _html(model, it, site.get(page)))
        for page, it in pages.items()
    }


def _html(model: Model, scenario: Definition, last: bytes | None) -> bytes:
    before, _, rest = (last or b"").decode().partition(SHEET_START)
    _, end, after = rest.rpartition(SHEET_END)
    if not end:
        return sheet_html(model, scenario).encode()
    body = sheet_body(model, scenario, address(scenario))
    return f"{before}{SHEET_START}\n{body}\n{SHEET_END}{after}".encode()


def renames(old: Mapping[str, Sheet], new: Mapping[str, Sheet]) -> dict[str, str]:
    """The new page of each sheet that has left its old one.

    A sheet is known by its name, or else by its file, or else by being the only one left. Where
    as many have come as have gone, they are paired in the order written.
    """
    gone, come = [it for it in old if it not in new], [it for it in new if it not in old]
    found: dict[str, str] = {}
    keys: list[Callable[[Sheet], str]] = [attrgetter("name"), attrgetter("file")]
    for key in keys:
        for shared in {key(old[each]) for each in gone}:
            before = [it for it in gone if key(old[it]) == shared and it not in found]
            after = [it for it in come if key(new[it]) == shared and it not in found.values()]
            if len(before) == len(after):
                found |= zip(before, after, strict=True)
    if len(gone) == len(come) == 1:
        found[gone[0]] = come[0]
    return found
