from collections import Counter
from collections.abc import Iterator

from hon_dsl.checks.queries import find_all, name_looked_up, valid_scenarios
from hon_dsl.diagnostics import Code, Diagnostic
from hon_dsl.model import Model
from hon_dsl.model.symbols import ArmyLine, Definition, Pack
from hon_dsl.syntax import ast

CODE = Code(
    "ambiguous-piece",
    "warning",
    "Several pieces have the name that `named` looks for, so it finds only the first.",
    """
    `named` finds only the first. That is reported when the map has several pieces of the name, when
    a unit is both on the map and in an army, and when a fact rests on one of several counters. Give
    the piece that matters a name of its own.
    """,
    bad="""
    scenario "The Ford":
      sides us, germany
      turns 4
      map:
        row "C1-A"
        place building "House" at (2, 2)
        place building "House" at (5, 5)
      fact razed: yes/no = not named("House").in_play "The house is gone"
      victory:
        us if razed
        germany otherwise
    """,
    good="""
    scenario "The Ford":
      sides us, germany
      turns 4
      map:
        row "C1-A"
        place building "House" at (2, 2)
        place building "Barn" at (5, 5)
      fact razed: yes/no = not named("House").in_play "The house is gone"
      victory:
        us if razed
        germany otherwise
    """,
)


def check(model: Model, pack: Pack) -> Iterator[Diagnostic]:
    for scenario in valid_scenarios(model, pack):
        calls = find_all(scenario.node, ast.Call)
        if wanted := {call: name for call in calls if (name := name_looked_up(model, call))}:
            yield from _in_scenario(scenario, wanted)


def _in_scenario(scenario: Definition, wanted: dict[ast.Call, str]) -> Iterator[Diagnostic]:
    pieces = (line.piece for line in find_all(scenario.node, ast.Placement))
    placed = Counter(piece.counter.text for piece in pieces if piece.counter)
    fielded: Counter[str] = Counter()
    for lines in scenario.armies.values():
        _count_units(lines, 1, fielded)
    in_facts = {it for fact in ast.only(ast.Fact, scenario.body) for it in find_all(fact, ast.Call)}
    reported = set()
    for call, name in wanted.items():
        count = placed[name] + fielded[name]
        if count > 1 and (placed[name] or call in in_facts) and name not in reported:
            reported.add(name)
            advice = "Give the one that is meant a name of its own."
            if placed[name] and fielded[name]:
                advice = "The map and an army each bring one. To move the army's, use `setup`."
            message = f'{count} pieces are called "{name}", and this finds only the first.'
            yield Diagnostic(CODE, call.span, message, advice)


def _count_units(lines: tuple[ArmyLine, ...], times: int, counts: Counter[str]) -> None:
    """Counts units by name. Tiles are left out, since a hero's tile may share his name."""
    for line in lines:
        copies = times * ((line.blueprint and line.copies) or 1)
        if line.keyword == "unit":
            counts[line.name] += copies
        _count_units(line.holds, copies, counts)
