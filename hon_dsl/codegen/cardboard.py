"""A pack's `_cardboard.py`: its counters, printed values and faces."""

from hon_dsl.model.cardboard.counters import as_printed
from hon_dsl.model.symbols import Counter, Face, Input, Pack

from .escaping import string
from .references import References, call, dict_of, tuple_of
from .scenarios import counter, zone


def cardboard(refs: References, pack: Pack) -> str:
    model = refs.model
    values = {model.meaning(it.name, Input).key: model.constants[it.value] for it in pack.printed}
    return call(
        "rt.Cardboard",
        counters=tuple_of(_counter(refs, each) for each in pack.declared_counters),
        values=dict_of((key, refs.literal(value)) for key, value in values.items()),
        faces=dict_of((face.name, _face(refs, face)) for face in pack.faces),
    )


def _counter(refs: References, declared: Counter) -> str:
    printed = counter(refs, as_printed(refs.model, declared))
    side = string(declared.side) if declared.side else None
    return call("rt.DeclaredCounter", string(declared.name), printed, side=side)


def _face(refs: References, face: Face) -> str:
    terrain = (
        call(
            "rt.Element",
            string(each.blueprint.name),
            counter(refs, each.blueprint),
            zone(refs, each.spaces),
        )
        for each in face.elements
    )
    edges = (call("rt.Edge", *map(refs.literal, each)) for each in face.edges)
    return call("rt.Face", terrain=tuple_of(terrain), edges=tuple_of(edges))
