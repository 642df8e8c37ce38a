"""Whether the assumptions leave the players something to answer on every turn."""

from hon_dsl.checks.logic.solver import all_of, negated
from hon_dsl.model.scenarios.endings import reads_the_clock, reads_the_game

from .endings import EndingEncoder
from .proof import Witness


def _clock(endings: EndingEncoder, part: int, turn: int) -> Witness:
    return {word: {"part": part, "turn": turn}[word] for word in endings.clock}


def every_turn_fits(endings: EndingEncoder) -> bool:
    if not reads_the_clock(endings.model, *endings.assumed):
        return True
    solver, fit = endings.solver, _fit(endings)
    free = [it.word for line, it in endings.facts.items() if line not in endings.derived]
    names = [endings.names[word] for word in free]
    for part, last in enumerate(endings.scenario.turns, 1):
        for turn in range(1, last + 1):
            found = solver.example([endings.fixing(_clock(endings, part, turn)), fit], names)
            if found is None:
                return False
            same = endings.fixing(endings.read(found, free))
            later = all_of(endings.in_part(part), f"(> {endings.turn} {turn})")
            if not solver.possible(same, later, negated(fit)):
                break
        else:
            if endings.scenario.is_open_ended:
                return False
    return True


def ending_with_no_facts(endings: EndingEncoder) -> Witness | None:
    """A turn that the players can reach and end the game on, though no facts fit it.

    Where the rules have a say in when the game ends, they may never let it come to that.
    """
    if endings.scenario.is_open_ended or reads_the_game(endings.model, *endings.exits):
        return None
    solver, fit = endings.solver, _fit(endings)
    for part, last in enumerate(endings.scenario.turns, 1):
        opens_next = False
        for turn in range(1, last + 1):
            now = endings.fixing(clock := _clock(endings, part, turn))
            if solver.possible(now, fit):
                now = all_of(now, fit)
            elif solver.possible(now, endings.is_ending):
                return clock
            opens_next = opens_next or solver.possible(now, endings.opens_part)
            if not solver.possible(now, negated(endings.is_ending), negated(endings.opens_part)):
                break
        if not opens_next:
            break
    return None


def _fit(endings: EndingEncoder) -> str:
    return all_of(*endings.assumed.values(), *map(endings.divides_safely, endings.assumed))
