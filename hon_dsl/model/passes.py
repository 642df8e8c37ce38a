"""The passes, in order. Each runs over every new pack before the next starts."""

from hon_dsl.packs import PackFiles

from .cardboard.checking import check_cardboard, check_use
from .catalogue.checking import check_boxes
from .cycles import reachable
from .declaring import declare_all, declare_extensions
from .definitions import check_part, declare_members, scope_of
from .examples import check_examples
from .model import Model
from .names import Names
from .placement import check_notes
from .scenarios.armies import check_formations, contents_of
from .scenarios.decks import check_decks
from .scope import Scope
from .symbols import Pack
from .vocabulary import check_vocabulary, declare_signatures, link_kinds


def add_packs(names: Names, sources: list[PackFiles]) -> None:
    """Runs the passes over some packs. All that they require has to be in the model already."""
    model = names.model
    scopes = [Scope(names, pack) for pack in _link_packs(model, sources)]
    for stage in (declare_all, declare_extensions, link_kinds, declare_signatures):
        for scope in scopes:
            stage(scope)
    parts = [(scope_of(scope, part), part) for scope in scopes for part in scope.pack.parts]
    parts.sort(key=lambda each: each[1].is_extension)
    lines = [declare_members(scope, part) for scope, part in parts]
    for scope in scopes:
        check_vocabulary(scope)
        check_cardboard(scope)
        check_decks(scope)
        for item in check_boxes(scope):
            names.memoized(contents_of, item)
        if header := scope.pack.source.header:
            check_notes(scope, header.body, "pack")
    for scope in scopes:
        check_formations(scope)
    for (scope, part), kept in zip(parts, lines, strict=True):
        check_part(scope, part, kept)
        if part.definition.kind == "scenario":
            check_use(scope, part.definition)
    for scope in scopes:
        check_examples(scope)


def _link_packs(model: Model, sources: list[PackFiles]) -> list[Pack]:
    cached = {pack.name: pack for pack in model.packs}
    packs = {source: Pack(source) for source in sources}
    for source, pack in packs.items():
        for required, name in source.requires.items():
            target = packs.get(required) or cached[required.name]
            model.graph.add(pack, target, "requires", name.span if name else None)
    model.packs = model.graph.build_order([*model.packs, *packs.values()])
    places = {pack: place for place, pack in enumerate(model.packs)}
    onward = model.graph.requirements()
    for pack in packs.values():
        pack.sees = sorted(reachable(onward, [pack]) - {pack}, key=places.__getitem__)
    return sorted(packs.values(), key=places.__getitem__)
