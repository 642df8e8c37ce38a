from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from hon_dsl.checks.logic.arithmetic import UnsoundError
from hon_dsl.checks.logic.clauses import head_guards, lay_out_clock, occasion
from hon_dsl.checks.logic.guards import Guards
from hon_dsl.checks.logic.solver import UndecidedError, all_of, solver_for
from hon_dsl.checks.reading import written_parts
from hon_dsl.checks.soundness import is_understood
from hon_dsl.diagnostics import Code, Diagnostic, Note
from hon_dsl.model import Model
from hon_dsl.model.symbols import Definition, Pack, Part, Value
from hon_dsl.syntax import ast

CODE = Code(
    "set-clash",
    "warning",
    "Two rules can set one value at once, and neither wins.",
    """
    When both apply and give different results, the game stops with an error. Say which wins with
    `overrides`, or add a guard that keeps them apart.

    Rules of different classes do not clash, since the later class wins: rules, abilities, cards,
    options, then the scenario. Nor do rules that no game uses together. Where each of the two has a
    guard that the checker cannot see into, it says nothing.
    """,
    bad="""
    ability "Skis":
      modify movement(self):
        set to 5

    ability "Snowshoes":
      modify movement(self):
        set to 2
    """,
    good="""
    ability "Skis":
      overrides "Snowshoes"
      modify movement(self):
        set to 5

    ability "Snowshoes":
      modify movement(self):
        set to 2
    """,
)

# Every pair would be quadratic, so a value that very many rules set is only partly checked.
_MOST_RIVALS = 50


class _Setter(NamedTuple):
    part: Part
    hook: ast.Hook
    amount: ast.Expr
    overrides: set[object]


def check(model: Model, pack: Pack) -> Iterator[Diagnostic]:
    earlier: dict[tuple[Value, object], list[_Setter]] = {}
    together = _Company(model).can_meet
    for part in (
        each for it in (*pack.sees, pack) for each in sorted(written_parts(it), key=_by_name)
    ):
        definition = part.definition
        for value, setter in _setters(model, part):
            level = definition if definition.kind == "scenario" else definition.kind
            rivals = earlier.setdefault((value, level), [])
            for rival in rivals[-_MOST_RIVALS:] if part.pack is pack else ():
                if solver_for(model, setter.hook.span.source, "guards").is_spent:
                    break
                other = rival.part.definition
                is_settled = other in setter.overrides or definition in rival.overrides
                if not is_settled and _clash(model, value, setter, rival, together):
                    # Each pair, or how many there are would depend on the rules' names.
                    yield _report(value, setter, rival)
            rivals.append(setter)


def _by_name(part: Part) -> tuple[str, ...]:
    return part.definition.identity


def _setters(model: Model, part: Part) -> Iterator[tuple[Value, _Setter]]:
    hooks = [it for it in ast.only(ast.Hook, part.body) if it.keyword.text == "modify"]
    general = ast.only(ast.Overrides, (*part.definition.body, *part.body)) if hooks else []
    for hook in hooks:
        value = model.meanings.get(hook.subject)
        for stage in ast.only(ast.Stage, hook.body):
            if (
                stage.keyword.text == "set"
                and isinstance(value, Value)
                and is_understood(model, hook)
            ):
                lines = (*general, *ast.only(ast.Overrides, hook.body))
                beaten = {model.meanings.get(it.name) for line in lines for it in line.targets}
                yield value, _Setter(part, hook, stage.amount, beaten)


class _Company:
    """Which declarations can be in force in one game."""

    def __init__(self, model: Model) -> None:
        self.users = cache(model.graph.all_that_bring)

    def can_meet(self, one: Definition, other: Definition) -> bool:
        # Any counter may print an ability, any army buy an option, and any deck hold a card.
        if one.kind != "rule" or one is other:
            return True
        users = [self.users(each) for each in (one, other)]
        is_always = [any(ast.only(ast.Always, it.body) for it in each) for each in users]
        return any(is_always) or not users[0].isdisjoint(users[1])


def _clash(
    model: Model,
    value: Value,
    one: _Setter,
    other: _Setter,
    together: Callable[[Definition, Definition], bool],
) -> bool:
    solver = solver_for(model, one.hook.span.source, "guards")
    with suppress(UnsoundError, UndecidedError), solver.topic():
        if not together(one.part.definition, other.part.definition):
            return False
        guards = Guards(model, solver)
        lay_out_clock(guards, one.part.definition)
        applies, guesses, amounts = [], [], []
        for setter in (one, other):
            guards.bound, guards.guesses = {}, set()
            known = occasion(guards, setter.hook)
            applies.append(all_of(known, *dict(head_guards(guards, setter.hook.body)).values()))
            guesses.append(guards.guesses.copy())
            amounts.append(guards.term(setter.amount))
        if guesses[0] - guesses[1] and guesses[1] - guesses[0]:
            return False
        guards.tie_kinds()
        has_one_sort = guards.sort(one.amount) == guards.sort(other.amount)
        return solver.possible(
            *applies, f"(distinct {' '.join(amounts)})" if has_one_sort else "true"
        )
    return False


def _report(value: Value, setter: _Setter, rival: _Setter) -> Diagnostic:
    definition, other = setter.part.definition, rival.part.definition
    who, advice = (
        f"The {definition} and the {other}",
        f'Add `overrides "{other.name}"` if this one wins.',
    )
    if definition is other:
        who, advice = f"Two clauses of the {definition}", "Add a guard that keeps them apart."
    return Diagnostic(
        CODE,
        setter.amount.span,
        f"{who} can set `{value}` differently at once.",
        advice,
        (Note(rival.amount.span, "The other is here."),),
    )
