"""A pack's counters and faces, as its page and `hon show` list them."""

from typing import NamedTuple

from hon_dsl.english import noun, side_name
from hon_dsl.english.cardboard import counter_particulars, face_particulars, printed_values
from hon_dsl.english.catalogue import Particular
from hon_dsl.model import Model
from hon_dsl.model.cardboard.counters import as_printed
from hon_dsl.model.symbols import Counter, Face, Pack

from .entries import Prose, prose


class CardboardEntry(NamedTuple):
    name: str
    about: str
    particulars: list[Particular]
    prose: Prose


class Cardboard(NamedTuple):
    counters: list[CardboardEntry]
    faces: list[CardboardEntry]
    printed: list[Particular]


def cardboard_entry(model: Model, item: Counter | Face) -> CardboardEntry:
    words = prose(model, item.node.body, item.pack)
    if isinstance(item, Face):
        particulars = list(face_particulars(model, item))
        return CardboardEntry(item.name, "" if particulars else "open ground", particulars, words)
    printed = as_printed(model, item)
    about = noun(printed.kind) + (f" for {side_name(item.side)}" if item.side else "")
    return CardboardEntry(item.name, about, counter_particulars(model, printed), words)


def cardboard_of(model: Model, pack: Pack) -> Cardboard:
    counters, faces = (
        sorted((cardboard_entry(model, it) for it in each), key=lambda it: (it.name, it.about))
        for each in (pack.declared_counters, pack.faces)
    )
    return Cardboard(counters, faces, printed_values(model, pack))
