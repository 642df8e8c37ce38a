from collections.abc import Iterator

from hon_dsl.diagnostics import Code, Diagnostic, listing
from hon_dsl.model import Model, builtins
from hon_dsl.model.cardboard.counters import counter_of_element, printed_on, with_bases
from hon_dsl.model.symbols import Blueprint, Kind, Pack
from hon_dsl.model.types import fits

CODE = Code(
    "incomplete-counter",
    "warning",
    "A counter, or a terrain element on a face, lacks a value that games need.",
    """
    A scenario that uses it cannot start until an app supplies the rest. Write `none` for a combat
    value that the counter does not show. A counter that others are based on may be incomplete.
    """,
    bad="""
    counter "Fire Team": infantry, steps 2, printed_movement 3, printed_defence 4,
        against_infantry 2, against_light_vehicles 1
    """,
    good="""
    counter "Fire Team": infantry, steps 2, printed_movement 3, printed_defence 4,
        against_infantry 2, against_light_vehicles 1, against_heavy_vehicles none
    """,
)


def check(model: Model, pack: Pack) -> Iterator[Diagnostic]:
    if not pack.has_cardboard or model.has_errors:
        return
    counters = (it for each in model.packs for it in each.declared_counters)
    bases = {base.node for it in counters if (base := model.blueprints[it.node.piece].base)}
    for node, counter in {it.node: it for it in reversed(pack.declared_counters)}.items():
        chain = with_bases(model, counter)
        kind = chain[-1].kind
        # A face or a `place` line may finish a terrain element's counter.
        if node in bases or fits(kind, builtins.TERRAIN):
            continue
        if missing := _missing(pack, kind, chain):
            message = f"The {counter} lacks {_listed(missing)}."
            yield Diagnostic(CODE, counter.span, message, f"Add `, {missing[0]} …`.")
    for element in (each for face in pack.faces for each in face.elements):
        own, printed = element.blueprint, counter_of_element(model, pack, element)
        chain = [*(with_bases(model, printed) if printed else ()), own]
        kind = chain[0].kind if fits(chain[0].kind, own.kind) else own.kind
        if missing := _missing(pack, kind, chain):
            message = f"This {own.kind.word.replace('_', ' ')} lacks {_listed(missing)}."
            shared = f'counter "{own.kind}": {own.kind}, {missing[0]} …'
            home = f"to the {printed}" if printed else f"say it once for all with `{shared}`"
            advice = f"Add `, {missing[0]} …` here, or {home}."
            yield Diagnostic(CODE, element.node.kind.span, message, advice)


def _missing(pack: Pack, kind: Kind, chain: list[Blueprint]) -> list[str]:
    given = {attribute for each in chain for attribute in each.settings}
    wanted = printed_on(pack, kind).items()
    return [it.word for it, default in wanted if default is None and it not in given]


def _listed(words: list[str]) -> str:
    return listing(f"`{each}`" for each in words)
