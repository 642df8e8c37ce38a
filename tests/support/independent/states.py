"""The state of either player's game, in one form."""

from .luck import plain
from .world import NOWHERE


def state_of(reference):
    world, pack = reference.world, reference.pack

    def held(holder, slots):
        return {it.name: plain(world.cells[holder, it]) for it in slots}

    def of_copy(it):
        return it.definition.name, held(it, it.definition.parameters + it.definition.states)

    state = {
        "the clock": (world.turn, world.phase, world.cells[None, "initiative"]),
        "the result": world.result,
        "the messages": world.messages,
        "the state": held(None, [pack.log, *pack.states]),
        "the rules": dict(of_copy(it) for it in world.copies if not it.bearer),
    }
    for piece in world.pieces:
        state[f"piece {piece.number}"] = (
            piece.kind.name,
            *(world.cells[piece, word] for word in (".in_play", ".position", ".side")),
            held(piece, piece.kind.attributes),
            [of_copy(it) for it in world.copies if it.bearer == piece],
        )
    return state


def _decoded(data):
    if isinstance(data, list):
        return tuple(map(_decoded, data))
    if isinstance(data, dict) and len(data) == 1 and "piece" in data:
        return f"#{data['piece']}"
    return data


def state_in(view, name_of=str):
    def held(data):
        return {key.rpartition(".")[2]: _decoded(value) for key, value in data.items()}

    state = {
        "the clock": (view["turn"], view["phase"], view["initiative"]),
        "the state": held(view["state"]),
        "the rules": {name_of(it["name"]): held(it["state"]) for it in view["rules"]},
        "the messages": tuple((it["side"], it["text"]) for it in view["messages"]),
        "the result": view["result"] and (view["result"]["winner"], view["result"]["tier"]),
    }
    for it in view["pieces"]:
        own = held(it["attributes"])
        side = own.pop("side")
        for word in ("group", "tile", "bought_as", "price"):
            own.pop(word, None)
        state[f"piece {it['id']}"] = (
            it["kind"],
            it["in_play"],
            _decoded(it["position"]) or NOWHERE,
            side,
            own,
            [(name_of(each["name"]), held(each["state"])) for each in it["bears"]],
        )
    return state
