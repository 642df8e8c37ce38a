"""The passes, in order. Each runs over every pack before the next starts."""

from dataclasses import replace

from hon_dsl.diagnostics import Diagnostic, Source
from hon_dsl.packs import Library

from .allowance import ExcessError
from .armies import check_formations
from .declaring import declare_all, declare_extensions
from .definitions import check_part, declare_members, scope_of
from .examples import check_examples
from .model import Model
from .names import Names
from .placement import check_notes
from .scope import Scope
from .symbols import Pack
from .vocabulary import check_vocabulary, declare_signatures, link_kinds


def analyse(library: Library) -> Model:
    while True:
        model = Model(diagnostics=list(library.diagnostics))
        try:
            return _analysed(model, library)
        except ExcessError as excess:
            source = excess.diagnostic.span.source
            found = model.diagnostics[len(library.diagnostics) :]
            kept = [*(each for each in found if each.span.source is source), excess.diagnostic]
            library = _without(library, source, kept)


def _without(library: Library, source: Source, diagnostics: list[Diagnostic]) -> Library:
    """As if the file were unreadable, so that the others are still checked in full."""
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
    return Library(list(copies.values()), library.spare, library.diagnostics + diagnostics)


def _analysed(model: Model, library: Library) -> Model:
    _link_packs(model, library)
    names = Names(model, library)
    scopes = [Scope(names, pack) for pack in model.packs]
    for stage in (declare_all, declare_extensions, link_kinds, declare_signatures):
        for scope in scopes:
            stage(scope)
    parts = [(scope_of(scope, part), part) for scope in scopes for part in scope.pack.parts]
    parts.sort(key=lambda each: each[1].is_extension)
    lines = [declare_members(scope, part) for scope, part in parts]
    for scope in scopes:
        check_vocabulary(scope)
        check_formations(scope)
        if header := scope.pack.source.header:
            check_notes(scope, header.body, "pack")
    for (scope, part), kept in zip(parts, lines, strict=True):
        check_part(scope, part, kept)
    for scope in scopes:
        check_examples(scope)
    model.diagnostics += model.graph.cycles()
    return model


def _link_packs(model: Model, library: Library) -> None:
    packs = {source: Pack(source) for source in library.packs}
    for source, pack in packs.items():
        for required, name in source.requires.items():
            model.graph.add(pack, packs[required], "requires", name.span if name else None)
    model.packs = model.graph.build_order(list(packs.values()))
    places = {pack: place for place, pack in enumerate(model.packs)}
    for pack in model.packs:
        pack.sees = sorted(model.graph.required_by(pack), key=places.__getitem__)
