"""A witness, and a result, in a scenario's own words."""

from hon_dsl.diagnostics import listing
from hon_dsl.model import Model
from hon_dsl.model.scenarios.endings import facts_read
from hon_dsl.model.symbols import Definition
from hon_dsl.runtime.showing import spoken
from hon_dsl.syntax import ast

from .proof import Witness

_MOST_FACTS = 12
_LONGEST_LABEL = 100


def described(model: Model, scenario: Definition, witness: Witness, *about: ast.Node) -> str:
    """The turn, then the facts that these lines depend on, as in `on turn 6, with …`."""
    lines = {line.name.text: line for line in ast.only(ast.Fact, scenario.body)}
    words = facts_read(model, *about)
    seen = set(words)
    for word in words:
        if word in lines and (formula := lines[word].formula):
            words += (more := [it for it in facts_read(model, formula) if it not in seen])
            seen.update(more)
    facts = [_fact(model, scenario, lines[it], witness[it]) for it in lines if it in seen]
    if len(facts) > _MOST_FACTS:
        facts[_MOST_FACTS:] = [f"{len(facts) - _MOST_FACTS} more facts"]
    case = [] if scenario.kind == "campaign" else [on_turn(scenario, witness)]
    return ", ".join([*case, f"with {listing(facts)}"] if facts else case) or "in any way"


def the_end(model: Model, scenario: Definition, witness: Witness, *about: ast.Node) -> str:
    noun = "campaign" if scenario.kind == "campaign" else "game"
    return f"the {noun} ends {described(model, scenario, witness, *about)}"


def written_range(line: ast.Fact) -> str:
    return f"{line.floor.least.value} or more" if line.floor else line.range.span.text


def on_turn(scenario: Definition, witness: Witness) -> str:
    part = f" of part {witness['part']}" if scenario.turns[1:] else ""
    return f"on turn {witness['turn']}{part}"


def _fact(model: Model, scenario: Definition, line: ast.Fact, value: object) -> str:
    said = f"{line.name.text} = {spoken(value)}"
    if line.label is None:
        return said
    label = model.filled_in(line.label.text, scenario.pack, scenario.parts[0])
    return f'{said} ("{label[:_LONGEST_LABEL]}")'


def result_of(line: ast.VictoryLine) -> str:
    return f"`{line.winner.text} {line.tier.text}`" if line.tier else f"`{line.winner.text}`"
