from collections.abc import Iterator

from hon_dsl.checks.queries import symbol_uses, valid_scenarios
from hon_dsl.diagnostics import Code, Diagnostic
from hon_dsl.model import Model
from hon_dsl.model.scenarios.changes import changed_in
from hon_dsl.model.symbols import Pack, Symbol
from hon_dsl.syntax import ast

CODE = Code(
    "unchanged-state",
    "warning",
    "A fact is computed from a state that nothing changes.",
    """
    The state keeps its first value for the whole game, and so the result is settled before play.
    The trigger that should count is missing, or changes something else. A number that is meant to
    stay as it is can be a `let`.
    """,
    bad="""
    scenario "The Ford":
      sides us, germany
      turns 4
      state losses: number = 0
      fact lost: 0..9 = losses "American counters eliminated"
      victory:
        germany if lost >= 3
        us otherwise
    """,
    good="""
    scenario "The Ford":
      sides us, germany
      turns 4
      state losses: number = 0
      after discard(u: unit):
        only if u.side == us
        add 1 to losses
      fact lost: 0..9 = losses "American counters eliminated"
      victory:
        germany if lost >= 3
        us otherwise
    """,
)


def check(model: Model, pack: Pack) -> Iterator[Diagnostic]:
    for scenario in valid_scenarios(model, pack):
        changed = changed_in(model, scenario)
        shared = {each.span for each in changed if isinstance(each, Symbol)}
        facts = ast.only(ast.Fact, scenario.body)
        counted = {symbol for fact in facts for _, symbol in symbol_uses(model, fact)} - changed
        for name in (line.name for line in ast.only(ast.State, scenario.body)):
            if model.meanings.get(name) in counted and not pack.may_hide(name.text):
                # One side may well have no way to score, while the others have.
                if isinstance(name, ast.OneSides) and name.span in shared:
                    continue
                shared.add(name.span)
                use = (
                    "The endings read" if name.text in scenario.facts else "A fact is computed from"
                )
                yield Diagnostic(
                    CODE,
                    name.span,
                    f"{use} `{name.text.partition('.')[0]}`, but no step ever changes it.",
                    "Add the trigger that changes it, or let the players report the fact.",
                )
