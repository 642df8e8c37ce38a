"""From a library of packs to their model."""

from dataclasses import replace

from hon_dsl.diagnostics import Diagnostic, Source
from hon_dsl.packs import Library
from hon_dsl.syntax.depth import stack_room

from .budget import ExcessError
from .bundled_cache import analysed_bundled_packs
from .model import Model
from .names import Names
from .passes import add_packs


@stack_room()
def analyse(library: Library, *, bundled_examples: bool = False) -> Model:
    """The examples of the bundled packs that are only required would double a check's time."""
    while True:
        bundled = analysed_bundled_packs(library, bundled_examples)
        model = bundled.model.copy()
        model.diagnostics += library.diagnostics
        known = len(model.diagnostics)
        names = Names(model, library)
        names.start_from(bundled)
        try:
            add_packs(names, [each for each in library.packs if not each.is_cached])
        except ExcessError as excess:
            source = excess.diagnostic.span.source
            found = model.diagnostics[known:]
            kept = [*(each for each in found if each.span.source is source), excess.diagnostic]
            library = _without(library, source, kept)
        else:
            model.diagnostics += model.graph.cycles()
            return model


def _without(library: Library, source: Source, diagnostics: list[Diagnostic]) -> Library:
    """The library as if one file were unreadable, so that the others are still checked in full."""
    copies = {pack: replace(pack) for pack in library.packs}
    for pack in copies.values():
        pack.requires = {copies[each]: name for each, name in pack.requires.items()}
        if any(file.span.source is source for file in pack.files):
            pack.damaged = True
            pack.files = [
                replace(it, declarations=()) if it.span.source is source else it
                for it in pack.files
            ]
            if pack.header and pack.header.span.source is source:
                pack.header = replace(pack.header, body=())
    return Library(list(copies.values()), library.unused, library.diagnostics + diagnostics)
