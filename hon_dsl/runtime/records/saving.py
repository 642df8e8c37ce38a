"""Makes the record of a game."""

from typing import Any

from ..play.session import Session
from ..state.view import view
from .format import GAME, sealed
from .maps import map_as_data
from .renaming import uses_of_texts
from .snapshot import snapshot


def record_of(session: Session) -> dict[str, Any]:
    """The state is that before any step that is under way, or that waits for an answer."""
    engine, header = session.engine, session.header
    name, inputs = header.scenario, engine.inputs
    with session.between_steps():
        state, seen = snapshot(engine), view(engine, None)
    optional = {
        "pending": session.pending and session.pending.step,
        "map": map_as_data(inputs),
        "earlier_games": header.earlier_games,
        "unrecovered": header.unrecovered,
    }
    functions = {key for key, each in inputs.values.items() if callable(each)}
    return sealed(
        {
            **GAME.header,
            "release": header.release,
            "scenario": name.name,
            "pack": name.pack,
            "rules": engine.rules.digests(name.pack),
            "texts": uses_of_texts(engine.rules, engine.packs),
            "inputs": header.inputs,
            "functions": sorted(functions | inputs.lacking),
            "steps": session.steps,
            "state": state,
            "view": view(engine, None) if session.pending else seen,
            **{field: value for field, value in optional.items() if value},
        }
    )
