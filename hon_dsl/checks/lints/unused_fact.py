from collections.abc import Iterator

from hon_dsl.checks.queries import find_all, symbol_uses, valid_scenarios
from hon_dsl.diagnostics import Code, Diagnostic
from hon_dsl.model import Model
from hon_dsl.model.symbols import Definition, Fact, Pack
from hon_dsl.syntax import ast

CODE = Code(
    "unused-fact",
    "warning",
    "A fact is never used, so it cannot change who wins.",
    """
    No victory line, ending, assumption, other fact, clause or campaign reads it, so it cannot
    change a result. Usually a condition has been left out of the victory table. A computed fact
    that an example checks is taken to be there for the players to see.
    """,
    bad="""
    scenario "The Ford":
      sides us, germany
      turns 4
      fact crossed: 0..4 "American counters on the far bank"
      fact bridge_down: yes/no "The bridge is destroyed"
      victory:
        us if crossed >= 2
        germany otherwise
    """,
    good="""
    scenario "The Ford":
      sides us, germany
      turns 4
      fact crossed: 0..4 "American counters on the far bank"
      fact bridge_down: yes/no "The bridge is destroyed"
      victory:
        us if crossed >= 2 and bridge_down
        germany otherwise
    """,
)


def check(model: Model, pack: Pack) -> Iterator[Diagnostic]:
    unused = [it for each in valid_scenarios(model, pack) for it in _unused_within(model, each)]
    if not unused:
        return
    readers = [each for each in model.packs if each is pack or pack in each.sees]
    campaigns = [it for each in readers for it in each.parts if it.definition.kind == "campaign"]
    carried = {symbol for it in campaigns for _, symbol in symbol_uses(model, it.node)}
    for fact in unused:
        if fact.span and fact not in carried and not pack.may_hide(fact.word):
            word = fact.word.partition(".")[0]
            message = f"Nothing reads the fact `{word}`, so it cannot change a result."
            yield Diagnostic(CODE, fact.span, message, "Use it in `victory`, or remove it.")


def _unused_within(model: Model, scenario: Definition) -> Iterator[Fact]:
    read = {symbol for _, symbol in symbol_uses(model, scenario.node)}
    shown = {
        word.text
        for example in ast.only(ast.Example, scenario.body)
        for line in ast.only(ast.ThenHolds, example.body)
        for word in find_all(line, ast.Word)
    }
    # A fact that each side has is in use if any side's is.
    places = {each.span for each in read if isinstance(each, Fact)}
    for line in ast.only(ast.Fact, scenario.body):
        fact = model.meanings.get(line.name)
        is_shown = line.formula and line.name.text in shown
        if isinstance(fact, Fact) and fact.span not in places and not is_shown:
            places.add(fact.span)
            yield fact
