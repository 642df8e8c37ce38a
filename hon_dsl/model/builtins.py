"""The words that every pack has: the board, the clock, cards and lists."""

from hon_dsl.runtime.phases import Phase

from .symbols import Attribute, BuiltIn, Event, Kind, Local, Side, Symbol, Term, Terms
from .types import (
    ABILITY,
    ANY,
    CARD,
    CARD_CLASS,
    INTERSPACE,
    NONE,
    NUMBER,
    PLACE,
    POSITION,
    ROLL,
    SIDE,
    SPACE,
    TEXT,
    YES_NO,
    ListOf,
    Maybe,
    Type,
)

PIECE = Kind("piece")
UNIT = Kind("unit", parent=PIECE)
TILE = Kind("tile", parent=PIECE)
TERRAIN = Kind("terrain", parent=PIECE)
KINDS = (PIECE, UNIT, TILE, TERRAIN)

PHASE = Terms("phase")
PHASE.members += (Term(each.value, type=PHASE) for each in Phase)
PHASES = [each.word for each in PHASE.members]

EMPTY = Symbol("empty")
"""The word `empty`, which has a meaning only after `is`."""

NOBODY = Side("nobody", type=SIDE)

_LIST = ListOf(ANY)
_SPACES = ListOf(SPACE)
_CARDS = ListOf(CARD)


def _parameters(types: dict[str, Type]) -> list[Local]:
    return [Local(word, type=type_) for word, type_ in types.items()]


def _word(word: str, result: Type, /, **parameters: Type) -> BuiltIn:
    """Declares a built-in word. In its result, ANY stands for the element type of its argument."""
    return BuiltIn(word, type=result, parameters=_parameters(parameters))


_VALUES: list[Symbol] = [
    *PHASE.members,
    NOBODY,
    _word("none", NONE),
    _word("nowhere", POSITION),
    _word("turn", NUMBER),
    _word("part", NUMBER),
    _word("last_turn", NUMBER),
    _word("phase", PHASE),
    _word("initiative", SIDE),
    _word("sides", ListOf(SIDE)),
    _word("next_side", SIDE, side=SIDE),
    _word("allied", YES_NO, one=SIDE, other=SIDE),
    _word("spaces", _SPACES),
    _word("interspaces", ListOf(INTERSPACE)),
    _word("zones_of", _SPACES, side=SIDE),
    _word("distance", NUMBER, one=PLACE, other=PLACE),
    _word("around", _SPACES, place=PLACE, reach=NUMBER),
    _word("interspaces_around", ListOf(INTERSPACE), place=PLACE, reach=NUMBER),
    _word("offset", POSITION, position=POSITION, columns=NUMBER, rows=NUMBER),
    _word("on_map", YES_NO, position=POSITION),
    _word("line", _SPACES, start=POSITION, end=POSITION),
    _word("face_wall", YES_NO, one=POSITION, other=POSITION),
    _word("face_window", YES_NO, one=POSITION, other=POSITION),
    _word("face_walls_across", ListOf(_SPACES), start=POSITION, end=POSITION),
    _word("face_room", NUMBER, space=POSITION),
    _word("pieces_at", ListOf(PIECE), position=POSITION),
    _word("named", PIECE, name=TEXT),
    _word("abilities_of", ListOf(ABILITY), piece=PIECE),
    _word("hand", _CARDS, side=SIDE),
    _word("deck", _CARDS, side=SIDE),
    _word("discards", _CARDS, side=SIDE),
    _word("in_class", YES_NO, card=CARD, name=CARD_CLASS),
    _word("count", NUMBER, items=_LIST),
    _word("sum", NUMBER, numbers=ListOf(NUMBER)),
    _word("min", NUMBER, numbers=ListOf(NUMBER)),
    _word("max", NUMBER, numbers=ListOf(NUMBER)),
    _word("any", YES_NO, tests=ListOf(YES_NO)),
    _word("all", YES_NO, tests=ListOf(YES_NO)),
    _word("abs", NUMBER, number=NUMBER),
    _word("remainder", NUMBER, number=NUMBER, divisor=NUMBER),
    _word("first", ANY, items=_LIST),
    _word("last", ANY, items=_LIST),
    _word("item", ANY, items=_LIST, number=NUMBER),
    _word("distinct", _LIST, items=_LIST),
]

VALUES = {each.word: each for each in _VALUES}
CLOCK_FACTS = (VALUES["turn"], VALUES["part"])
_PURE = "count sum min max any all abs remainder first last item distinct none nowhere"
PURE = tuple(VALUES[word] for word in _PURE.split())
"""These depend on their arguments alone."""
EXAMPLE_VALUES = {word: _word(word, ListOf(NUMBER)) for word in ("totals", "faces")}

EVENTS = {
    word: Event(word, parameters=_parameters(parameters))
    for word, parameters in dict[str, dict[str, Type]](
        discard={"piece": PIECE},
        bring_back={"piece": PIECE},
        copy_ability={"ability": ABILITY, "giver": PIECE, "taker": PIECE},
        draw_card={"side": SIDE},
        take_card={"side": SIDE, "card": CARD},
        discard_card={"side": SIDE, "card": CARD},
        shuffle_in={"side": SIDE, "card": CARD},
        abandon_action={},
        roll={"roll": ROLL},
        end_phase={},
    ).items()
}

BRING_A_CARD = (EVENTS["take_card"], EVENTS["shuffle_in"])
ONLY_HOOKED_BY = {"roll": ("before", "after"), "end_phase": ("forbid", "allow")}
"""The built-in events that no step can raise."""


def _fixed(owner: Type, /, **types: Type) -> list[Attribute]:
    return [Attribute(word, type=it, owner=owner, changeable=False) for word, it in types.items()]


ATTRIBUTES = [
    *_fixed(PIECE, name=TEXT, position=POSITION, spaces=_SPACES, on_board=YES_NO, in_play=YES_NO),
    Attribute("side", type=SIDE, owner=PIECE),
    Attribute("group", type=TEXT, owner=PIECE),
    Attribute("tile", type=Maybe(TILE), owner=PIECE),
    Attribute("bought_as", type=TEXT, owner=PIECE),
    *_fixed(PIECE, price=NUMBER),
    Attribute("width", type=NUMBER, owner=TERRAIN, is_input=True),
    Attribute("height", type=NUMBER, owner=TERRAIN, is_input=True),
    *_fixed(POSITION, column=NUMBER, row=NUMBER),
    Attribute("face", type=NUMBER, owner=ROLL),
    Attribute("faces", type=ListOf(NUMBER), owner=ROLL),
    *_fixed(ROLL, total=NUMBER, roller=Maybe(PIECE)),
    Attribute("bonus", type=NUMBER, owner=ROLL),
    Attribute("dice", type=NUMBER, owner=ROLL),
]
