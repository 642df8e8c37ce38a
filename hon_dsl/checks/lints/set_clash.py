from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations

from hon_dsl.checks.logic.arithmetic import EncodingError
from hon_dsl.checks.logic.setters import Setter, can_differ, setters_in
from hon_dsl.checks.logic.solver import SolverError, UndecidedError, solver_for
from hon_dsl.checks.play.budget import CHECK_INCOMPLETE, Budget, OverBudgetError
from hon_dsl.checks.play.coexistence import Coexistence
from hon_dsl.checks.play.games import AbstractGame, games_of
from hon_dsl.checks.queries import fixed_value, nonempty_parts
from hon_dsl.diagnostics import Code, Diagnostic, Note, Source, Span, listing
from hon_dsl.model import Model
from hon_dsl.model.cycles import Link, cyclic_components, onward_from
from hon_dsl.model.symbols import Local, Pack, Part, Value

CODE = Code(
    "set-clash",
    "warning",
    "Two rules can set one value at once, and neither wins.",
    """
    When both apply and give different results, the game stops with an error. Say which wins with
    `overrides`, or add a guard that keeps them apart. Two bearers of one ability or option can
    clash too, and so can rules whose clauses override each other in a cycle.

    Rules of different classes do not clash, since the later class wins: rules, abilities, cards,
    options, then the scenario. Nor do rules that no game uses together. The checker sees into
    distances, attributes, kinds, `has` and counts of pieces. Where one guard rests on anything
    else, and looks at the same part of the game as the other's, it says nothing.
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

_MOST_CYCLES = 100
_MOST_NAMED = 5
_PAIR_COST = 10
"""The steps of the budget that comparing two clauses costs."""

_Group = Sequence[Setter]


def check(model: Model, pack: Pack) -> Iterator[Diagnostic]:
    parts = (it for each in (*pack.sees, pack) for it in sorted(nonempty_parts(each), key=_by_name))
    by_value = onward_from((it.value, it) for part in parts for it in setters_in(model, part))
    search = _Search(model, pack)
    for setters in by_value.values():
        try:
            yield from search.among(setters)
        except OverBudgetError:
            own = (it.amount.span for it in setters if it.part.pack is pack)
            search.give_up(setters[0].value, next(own, None) or search.games[0].scenario.span)
    yield from search.unfinished.values()


def _by_name(part: Part) -> tuple[str, ...]:
    return part.definition.identity


class _Search:
    def __init__(self, model: Model, pack: Pack) -> None:
        self.model = model
        self.pack = pack
        kept = games_of(model, pack)
        self.games = list(kept[1].values()) if kept else []
        self.has_errors = kept is None
        self.budget = Budget()
        self.coexistence = Coexistence(model, self.budget)
        self.unfinished: dict[Source, Diagnostic] = {}
        self._fixed = cache(lambda amount: fixed_value(model, amount))

    def among(self, setters: list[Setter]) -> Iterator[Diagnostic]:
        """Reports every group that clashes, so that no rule's name decides which are reported."""
        own = [each for each in setters if each.part.pack is self.pack]
        if not (own or self.games) or self._all_agree(setters):
            return
        for group in self._groups(setters):
            blamed = next((it for it in reversed(group) if it.part.pack is self.pack), None)
            if blamed is None:
                yield from self._in_scenarios(group, own)
                continue
            definitions = [each.definition for each in group]
            can_coexist = self.coexistence.can_coexist(definitions, self.pack, self.games)
            if can_coexist and self._clash(group, blamed.amount.span):
                yield _report(group, blamed)

    def _in_scenarios(self, group: _Group, own: _Group) -> Iterator[Diagnostic]:
        """Reports each scenario that brings together clashing clauses of the required packs."""
        definitions = [each.definition for each in group]
        if self.coexistence.is_inherited(definitions, [it.part.pack for it in group], self.pack):
            return
        self.budget.spend(len(self.games))
        for game in self.games:
            if all(each in game.reachable for each in definitions):
                lines = filter(None, (game.reachable[each] for each in reversed(definitions)))
                span = next(lines, game.scenario.node.name).span.first_line
                if self._clash(group, span, [it for it in own if it.definition is game.scenario]):
                    yield _report_in(game, group, span)

    def _all_agree(self, setters: _Group) -> bool:
        first = self._fixed(setters[0].amount)
        return first is not None and all(self._fixed(it.amount) == first for it in setters)

    def _groups(self, setters: list[Setter]) -> Iterator[_Group]:
        """The groups of clauses of which none would win, if they and no others applied."""
        yield from ((each, each) for each in setters if self._may_clash_with_itself(each))
        levels = (
            (it.definition if it.definition.kind == "scenario" else it.rank, it) for it in setters
        )
        for level in onward_from(levels).values():
            for one, other in combinations(level, 2):
                self.budget.spend(_PAIR_COST)
                is_ranked = other.definition in one.overrides or one.definition in other.overrides
                is_level = one.definition is other.definition or not is_ranked
                if is_level and not self._all_agree((one, other)):
                    yield one, other
        # A cycle of whole declarations is an error already.
        if not self.has_errors:
            yield from (each for each in self._cycles(setters) if not self._all_agree(each))

    def _may_clash_with_itself(self, setter: Setter) -> bool:
        """Whether two bearers could both apply a clause, and set different values."""
        meanings = self.model.meanings
        bearer = meanings.get(setter.part.node)
        if not isinstance(bearer, Local) or self._fixed(setter.amount) is not None:
            return False
        return not any(meanings.get(each.value) is bearer for each in setter.hook.patterns)

    def _cycles(self, setters: list[Setter]) -> Iterator[_Group]:
        """The groups in which each clause overrides the next, so that none is left to win."""
        links: list[Link] = [
            (each, beaten) for each in setters for beaten in each.overrides - {each.definition}
        ]
        links += [(each.definition, each) for each in setters if each.overrides]
        for component in cyclic_components(links):
            import networkx as nx

            for count, cycle in enumerate(nx.simple_cycles(component)):
                if count >= _MOST_CYCLES:
                    raise OverBudgetError
                self.budget.spend(len(cycle) ** 2)
                yield sorted(
                    (it for it in cycle if isinstance(it, Setter)), key=lambda it: _by_name(it.part)
                )

    def _clash(self, group: _Group, at: Span, overriding: _Group = ()) -> bool:
        try:
            return can_differ(
                self.model, solver_for(self.model, at.source, "guards"), group, overriding
            )
        except (SolverError, EncodingError):
            # A failure of z3, or an error in the guards, has a diagnostic of its own.
            pass
        except UndecidedError:
            self.give_up(group[0].value, at)
        return False

    def give_up(self, value: Value, at: Span) -> None:
        message = f"The rules that set `{value}` were not all compared, so a clash may be missed."
        advice = "Simplify their guards, or move some of this file's rules to another pack."
        self.unfinished.setdefault(at.source, Diagnostic(CHECK_INCOMPLETE, at, message, advice))


def _is_a_cycle(group: _Group) -> bool:
    return group[0].definition is not group[1].definition and any(
        group[0].definition in each.overrides for each in group
    )


def _report(group: _Group, blamed: Setter) -> Diagnostic:
    others = [each for each in group if each is not blamed]
    definition = blamed.definition
    who = listing(f"the {each.definition}" for each in (blamed, *others[:_MOST_NAMED]))
    if not others:
        who = f"two bearers of the {definition}"
        advice = "Add a guard that only one can pass, or write `at least` or `at most` instead."
    elif _is_a_cycle(group):
        advice = "They override each other, so none wins. Remove one of the `overrides` lines."
    elif others[0].definition is definition:
        who, advice = f"two clauses of the {definition}", "Add a guard that keeps them apart."
        if definition.bearer:
            advice += " Each may apply for a different bearer."
    else:
        advice = f'Add `overrides "{others[0].definition.name}"` if this one wins.'
    message = f"{who[0].upper()}{who[1:]} can set `{blamed.value}` differently at once."
    where = "Another is here." if others[1:] else "The other is here."
    notes = tuple(Note(each.amount.span, where) for each in others[:_MOST_NAMED])
    return Diagnostic(CODE, blamed.amount.span, message, advice, notes)


def _report_in(game: AbstractGame, group: _Group, span: Span) -> Diagnostic:
    who = listing(f"the {each.definition} of {each.part.pack}" for each in group[:_MOST_NAMED])
    return Diagnostic(
        CODE,
        span,
        f"{game} brings together {who}, which can set `{group[0].value}` differently at once.",
        f"Leave one out, or give the scenario a `modify {group[0].value}` of its own, which wins.",
        tuple(Note(each.amount.span, "It is set here.") for each in group[:_MOST_NAMED]),
    )
