"""The clauses that `set` a value, and whether several can do so differently at once."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import combinations, product, zip_longest
from typing import NamedTuple

from hon_dsl.checks.error_free import is_well_typed
from hon_dsl.model import Model
from hon_dsl.model.symbols import Definition, Member, Part, Symbol, Value
from hon_dsl.model.types import as_kind
from hon_dsl.runtime.names import CLASS_ORDER
from hon_dsl.syntax import ast

from .bounded_game import BoundedGame, Subterm
from .clauses import constrain_clock, has_a_sort, head_guards, precondition
from .footprints import footprint
from .solver import Solver, all_of, any_of, negated


class Setter(NamedTuple):
    part: Part
    hook: ast.Hook
    value: Value
    amount: ast.Expr
    overrides: frozenset[object]

    @property
    def definition(self) -> Definition:
        return self.part.definition

    @property
    def rank(self) -> int:
        return CLASS_ORDER.index(self.definition.kind)


def setters_in(model: Model, part: Part) -> Iterator[Setter]:
    hooks = [it for it in ast.only(ast.Hook, part.body) if it.keyword.text == "modify"]
    general = ast.only(ast.Overrides, (*part.definition.body, *part.body)) if hooks else []
    for hook in hooks if part.definition.kind in CLASS_ORDER else ():
        value = model.meanings.get(hook.subject)
        stages = [it for it in ast.only(ast.Stage, hook.body) if it.keyword.text == "set"]
        if stages and isinstance(value, Value) and is_well_typed(model, hook):
            lines = (*general, *ast.only(ast.Overrides, hook.body))
            beaten = frozenset(model.meanings.get(it.name) for line in lines for it in line.targets)
            yield from (Setter(part, hook, value, each.amount, beaten) for each in stages)


def can_differ(
    model: Model, solver: Solver, setters: Sequence[Setter], overriding: Sequence[Setter]
) -> bool:
    """Whether all can apply at once, with two of the latest class giving different results.

    Each has a bearer of its own, which may or may not be another's too. The `overriding` clauses
    have none, and would win, so they must not apply.
    """
    with solver.scope():
        game = BoundedGame(model, solver)
        constrain_clock(game, max(setters, key=lambda it: it.rank).definition)
        arguments = (it for it in setters[0].value.parameters if as_kind(it.type))
        bearers = [_bearer(game, number, each) for number, each in enumerate(setters)]
        game.named = [*(game.atom((it,), it.type) for it in arguments), *filter(None, bearers)]
        applies, subterms, amounts = [], [], []
        latest = max(each.rank for each in setters)
        for setter, bearer in zip_longest((*setters, *overriding), bearers):
            game.bound, game.subterms = _own_names(game, setter, bearer) if bearer else {}, {}
            known = precondition(game, setter.hook)
            holds = all_of(known, *dict(head_guards(game, setter.hook.body)).values())
            applies.append(negated(holds) if setter in overriding else holds)
            subterms.append(game.subterms.copy())
            if setter.rank == latest:
                amounts.append((game.sort(setter.amount), game.term(setter.amount)))
        if any(_may_be_related(model, *pair) for pair in combinations(subterms, 2)):
            return False
        game.close()
        differ = (
            f"(distinct {one} {other})" if sort == other_sort else "true"
            for (sort, one), (other_sort, other) in combinations(amounts, 2)
        )
        return solver.possible(*applies, any_of(*differ))


def _bearer(game: BoundedGame, number: int, setter: Setter) -> str | None:
    kind = setter.definition.bearer
    return game.atom(("bearer", number), kind) if kind else None


def _own_names(game: BoundedGame, setter: Setter, bearer: str) -> dict[Symbol, str]:
    """The terms for `self` and for the states and parameters that each bearer has for itself."""
    meanings = game.model.meanings
    names = {meanings[setter.part.node]: bearer}
    for member in (meanings.get(each) for each in setter.hook.walk()):
        is_own = isinstance(member, Member) and member.owner is setter.definition
        if member and is_own and has_a_sort(member.type):
            names[member] = game.applied(member, (bearer,), member.type)
    return names


def _may_be_related(
    model: Model, ones: dict[Hashable, Subterm], others: dict[Hashable, Subterm]
) -> bool:
    """Whether two clauses' guards may exclude each other in a way that the solver cannot see."""
    if all(each.is_exact for each in (*ones.values(), *others.values())):
        return False
    pairs = product(_footprints(model, ones, others), _footprints(model, others, ones))
    return any(
        not (is_exact and is_other_exact) and (one is None or other is None or one & other)
        for (is_exact, one), (is_other_exact, other) in pairs
    )


def _footprints(
    model: Model, own: dict[Hashable, Subterm], rival: dict[Hashable, Subterm]
) -> Iterator[tuple[bool, set[object] | None]]:
    """What only one clause looks at: first in its inexact terms, then in its exact ones."""
    alone = [it for key, it in own.items() if key not in rival]
    for is_exact in (False, True):
        if written := {each for it in alone if it.is_exact == is_exact for each in it.written}:
            yield is_exact, footprint(model, written)
