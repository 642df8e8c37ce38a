"""The clauses that `set` a value, and whether several can do so differently at once."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import combinations, product, zip_longest
from typing import NamedTuple

from hon_dsl.checks.error_free import is_well_typed
from hon_dsl.model import Model
from hon_dsl.model.symbols import Definition, Member, Part, Symbol, Value
from hon_dsl.model.types import as_kind
from hon_dsl.runtime.handlers import CLASS_ORDER
from hon_dsl.syntax import ast

from .clauses import has_a_sort, head_guards, lay_out_clock, occasion
from .footprints import footprint
from .small_game import Guess, SmallGame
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
        for stage in ast.only(ast.Stage, hook.body):
            if (
                stage.keyword.text == "set"
                and isinstance(value, Value)
                and is_well_typed(model, hook)
            ):
                lines = (*general, *ast.only(ast.Overrides, hook.body))
                beaten = (model.meanings.get(it.name) for line in lines for it in line.targets)
                yield Setter(part, hook, value, stage.amount, frozenset(beaten))


def can_differ(
    model: Model, solver: Solver, setters: Sequence[Setter], settling: Sequence[Setter]
) -> bool:
    """Whether all can apply at once, with two of the latest class giving different results.

    Each has a bearer of its own, which may or may not be another's too. The `settling` clauses
    have none, and would win, so they must not apply.
    """
    with solver.topic():
        game = SmallGame(model, solver)
        lay_out_clock(game, max(setters, key=lambda it: it.rank).definition)
        arguments = (it for it in setters[0].value.parameters if as_kind(it.type))
        bearers = [_bearer(game, number, each) for number, each in enumerate(setters)]
        game.cast = [*(game.atom((it,), it.type) for it in arguments), *filter(None, bearers)]
        applies, guesses, amounts = [], [], []
        latest = max(each.rank for each in setters)
        for setter, bearer in zip_longest((*setters, *settling), bearers):
            game.bound, game.guesses = _own_names(game, setter, bearer) if bearer else {}, {}
            known = occasion(game, setter.hook)
            holds = all_of(known, *dict(head_guards(game, setter.hook.body)).values())
            applies.append(negated(holds) if setter in settling else holds)
            guesses.append(game.guesses.copy())
            if setter.rank == latest:
                amounts.append((game.sort(setter.amount), game.term(setter.amount)))
        if any(_may_be_related(model, *pair) for pair in combinations(guesses, 2)):
            return False
        game.close()
        differ = (
            f"(distinct {one} {other})" if sort == other_sort else "true"
            for (sort, one), (other_sort, other) in combinations(amounts, 2)
        )
        return solver.possible(*applies, any_of(*differ))


def _bearer(game: SmallGame, number: int, setter: Setter) -> str | None:
    kind = setter.definition.bearer
    return game.atom(("bearer", number), kind) if kind else None


def _own_names(game: SmallGame, setter: Setter, bearer: str) -> dict[Symbol, str]:
    """`self`, and the states and parameters, which each bearer has for itself."""
    meanings = game.model.meanings
    names = {meanings[setter.part.node]: bearer}
    for member in (meanings.get(each) for each in setter.hook.walk()):
        if (
            isinstance(member, Member)
            and member.owner is setter.definition
            and has_a_sort(member.type)
        ):
            names[member] = game.applied(member, (bearer,), member.type)
    return names


def _may_be_related(
    model: Model, ones: dict[Hashable, Guess], others: dict[Hashable, Guess]
) -> bool:
    """Whether two clauses' guards may exclude each other in a way that the solver cannot see."""

    def looked_at(
        own: dict[Hashable, Guess], rival: dict[Hashable, Guess]
    ) -> Iterator[tuple[bool, set[object] | None]]:
        for is_seen_into in (False, True):
            alone = (it for key, it in own.items() if key not in rival)
            written = {
                each for it in alone if it.is_seen_into == is_seen_into for each in it.written
            }
            if written:
                yield is_seen_into, footprint(model, written)

    if all(each.is_seen_into for each in (*ones.values(), *others.values())):
        return False
    return any(
        not (is_seen and is_other_seen) and (one is None or other is None or one & other)
        for (is_seen, one), (is_other_seen, other) in product(
            looked_at(ones, others), looked_at(others, ones)
        )
    )
