"""Reads a finished game for its campaign, which may need facts that the game never asked for."""

from operator import itemgetter
from typing import Any

from ..endings.overruns import read_endings
from ..table import Table
from .deciding import fact_sheet
from .dialogue import Dialogue
from .reading import read
from .session import Session


def read_after_the_end(session: Session, word: str, table: Table, said: dict[str, Any]) -> Any:
    """Adds to `said` what is asked on the way. The game stays as its record has it."""
    engine, progress = session.engine, session.engine.progress
    facts, reported = engine.endings.facts, progress.reported
    answers = {it: given for it, given in said.get("facts", {}).items() if it in facts}
    at_the_end = session.steps[-1].get("looked_up", {})
    dialogue = Dialogue(table, (), at_the_end | said.get("looked_up", {}))
    with session.looking(dialogue), engine.memo.transaction() as journal:
        progress.reported = {**reported, **answers}
        progress.questions += len(answers)
        try:
            if word in facts:
                return read_endings(fact_sheet(engine), itemgetter(word)).answer
            return read(engine, word, ())
        finally:
            answers = {it: given for it, given in progress.reported.items() if it not in reported}
            looked_up = {it: got for it, got in dialogue.looked_up.items() if it not in at_the_end}
            said |= {key: it for key, it in (("facts", answers), ("looked_up", looked_up)) if it}
            engine.memo.undo(journal)
