"""The passes, in order. Each runs over every pack before the next starts."""

from hon_dsl.packs import Library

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
    model = Model(diagnostics=list(library.diagnostics))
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
