"""The state of either player's game, in one form."""

from .interpreter.board import NOWHERE
from .interpreter.hiding import used_by
from .luck import plain

_OF_EVERY_PIECE = ("side", "group", "tile", "bought_as", "price")


def state_of(reference, viewer=None):
    """As the referee sees it, or as one side does."""
    world, pack, cells = reference.world, reference.pack, reference.world.cells

    def held(holder, slots):
        return {it.name: plain(cells[holder, it]) for it in slots}

    def of_copy(it):
        return it.definition.name, held(it, it.definition.slots)

    def is_seen(piece, it):
        is_revealed = not it.is_secret or (it.revealed_by and cells[piece, it.revealed_by])
        return is_revealed or viewer in (None, cells[piece, ".side"])

    def cards(side):
        hand, deck, discards = (plain(cells[side, it]) for it in ("hand", "deck", "discards"))
        seen = hand if viewer in (None, side) else None
        size = len(deck) + (cells[side, "gone unseen"] if seen is None else 0)
        return len(hand), size, discards, seen, None if viewer else sorted(deck)

    known = viewer and reference.public() + used_by(cells[viewer, "hand"])
    rules = [it for it in world.copies if not it.bearer and (not viewer or it.definition in known)]
    aside = cells[viewer, "thought aside"] if viewer else cells[None, "aside"]
    state = {
        "the clock": (world.part, world.turn, world.phase, cells[None, "initiative"]),
        "the last turn": cells[None, "last_turn"] if reference.scenario.moves_last_turn else None,
        "the result": world.result,
        "the messages": tuple(it for it in world.messages if not viewer or it[0] in (None, viewer)),
        "the state": held(
            None, [it for it in (pack.log, *pack.states) if not (viewer and it.is_secret)]
        ),
        "the rules": dict(map(of_copy, rules)),
        "the cards": {side: cards(side) for side in pack.sides},
        "the cards set aside": set(map(plain, aside)),
    }
    for piece in world.pieces:
        state[f"piece {piece.number}"] = (
            piece.kind.name,
            *(cells[piece, word] for word in (".name", ".in_play", ".position", ".spaces")),
            held(piece, [it for it in piece.kind.attributes if is_seen(piece, it)])
            | {word: plain(cells[piece, f".{word}"]) for word in _OF_EVERY_PIECE},
            _by_name(of_copy(it) for it in world.copies if it.bearer == piece),
        )
    return state


def _by_name(borne):
    """Only the copies of one declaration have an order."""
    return sorted(borne, key=lambda it: it[0])


def _decoded(data):
    if isinstance(data, list):
        return tuple(map(_decoded, data))
    if isinstance(data, dict) and len(data) == 1 and "piece" in data:
        return f"#{data['piece']}"
    return data


def state_in(view, name_of=str):
    def held(data):
        return {key.rpartition(".")[2]: _decoded(value) for key, value in data.items()}

    def own(data):
        """The dot in `vp.us` is part of the word. Unsaid: a `once` shows as a state "used …"."""
        return {key: _decoded(value) for key, value in data.items() if not key.startswith("used ")}

    def named(cards):
        return None if cards is None else tuple(map(name_of, cards))

    def cards(it):
        deck = None if it.get("deck") is None else sorted(named(it["deck"]))
        return it["hand_size"], it["deck_size"], named(it["discards"]), named(it.get("hand")), deck

    state = {
        "the clock": (view["part"], view["turn"], view["phase"], view["initiative"]),
        "the last turn": view.get("last_turn"),
        "the state": held(view["state"]),
        "the rules": {name_of(it["name"]): own(it["state"]) for it in view["rules"]},
        "the messages": tuple((it["side"], it["text"]) for it in view["messages"]),
        "the result": view["result"] and (view["result"]["winner"], view["result"]["tier"]),
        "the cards": {side: cards(it) for side, it in view["cards"].items()},
        "the cards set aside": set(named(view["set_aside"])),
    }
    for it in view["pieces"]:
        state[f"piece {it['id']}"] = (
            it["kind"],
            it["name"],
            it["in_play"],
            _decoded(it["position"]) or NOWHERE,
            _decoded(it["spaces"]),
            held(it["attributes"]),
            _by_name((name_of(each["name"]), own(each["state"])) for each in it["bears"]),
        )
    return state
