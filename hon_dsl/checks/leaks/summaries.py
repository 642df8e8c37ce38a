"""What each value and event reads and asks, worked out once and only when it is needed."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from itertools import chain
from typing import NamedTuple, assert_never

from hon_dsl.checks.play.budget import Budget
from hon_dsl.checks.silences import silenced_lines
from hon_dsl.diagnostics import Code
from hon_dsl.model import Model, secrets
from hon_dsl.model.cycles import onward_from
from hon_dsl.model.graph import Permission
from hon_dsl.model.node_queries import (
    computed_from,
    formula_of,
    is_pure,
    steps_in,
    symbol_at,
    target_of,
)
from hon_dsl.model.symbols import (
    Definition,
    Event,
    Fact,
    Input,
    Local,
    Member,
    Pack,
    Part,
    Routine,
    Symbol,
    Value,
)
from hon_dsl.model.types import ListOf, Type, bare, comparable, fits
from hon_dsl.syntax import ast

from .clauses import ClauseAnalysis
from .decks import Decks
from .hidden_cards import HiddenCards
from .played_cards import PlayedCards
from .program import Program
from .questions import EVERYONE, Offer, Reports
from .taint import CLEAN, Read, Taint, join, join_by_item
from .terms import ITEM, YES, Group, conjoin

Subject = Symbol | Permission
"""What can be summarised. An event stands for its default effect."""

_Owned = tuple[Symbol | Definition, Group]
"""A secret, and who knows it."""

_BUDGET = 400_000
"""The most expressions that are analysed for one pack. A bundled pack takes a few thousand."""


class EventEffect(NamedTuple):
    questions: Sequence[Offer] = ()
    observers: Group = EVERYONE
    """The sides that can see that the event has happened."""


class Summaries:
    """The summaries for one pack. A pack that it does not require changes none of them."""

    def __init__(self, model: Model, pack: Pack, code: Code) -> None:
        self.model = model
        self.program = program = Program(model, pack)
        self.spend = Budget(_BUDGET).spend
        self.cards = HiddenCards(program, self.spend)
        self.decks = Decks(program)
        self.played_cards = PlayedCards(program, self.cards)
        self.declassified: dict[ast.Node, Read] = {}
        """For each silenced node of this pack, a read that the silence makes public."""
        self._own = {file.span.source for file in pack.source.files}
        files = {file.span.source: file for each in program.packs for file in each.source.files}
        self._silenced_lines = cache(lambda source: silenced_lines(files[source], code))
        self._refinements = secrets.secret_refinements(program.packs)
        self._taints: dict[Subject, Taint] = {}
        self._effects: dict[Event, EventEffect] = {}
        self._reports: dict[tuple[Fact, bool | None], Reports] = {}
        self._made_secret: dict[Routine, dict[object, _Owned]] = {}

    def taint_of(self, subject: Subject) -> Taint:
        return self._taints.get(subject, CLEAN)

    def effect_of(self, event: Event) -> EventEffect:
        return self._effects.get(event, EventEffect())

    def reports_of(self, fact: Fact, ending: bool | None) -> Reports:
        """`ending` is the value of the fact that would end the game or its part."""
        if not formula_of(fact):
            return Reports((fact,), (fact,))
        return self._reports.get((fact, ending)) or self._reports.get((fact, None), Reports())

    def is_public(self, step: ast.Effect) -> bool:
        """Whether every side sees the change that the step itself makes."""
        match step:
            case ast.Assign() | ast.Increase() | ast.Decrease() | ast.Remove():
                target = target_of(step)
                return target is not None and not self._is_private(target)
            case ast.RemoveClasses():
                return False
            case ast.Tell():
                return not step.side
            case ast.Raise():
                return not self.model.meanings[step.event.name].pack
            case ast.SetAside() | ast.Draw():
                return True
            case ast.Place() | ast.Create() | ast.Grant() | ast.Revoke() | ast.Reroll():
                return True
            case _:
                assert_never(step)

    def _is_private(self, target: ast.Expr) -> bool:
        """Whether it is a clause's own state, a secret, or the state of a hidden card."""
        symbol = symbol_at(self.model, target)
        if isinstance(symbol, Member) and symbol.owner in self.cards.hidden:
            return True
        kind = self.model.types.get(target.owner) if isinstance(target, ast.Field) else None
        is_secret = isinstance(symbol, Symbol) and self.secrecy_of(symbol, kind) is not None
        return is_secret or isinstance(symbol, Local)

    def made_secret_by(self, event: Routine) -> dict[object, _Owned]:
        """The parameters that it puts into a hand, or stores as they are in a secret."""
        if event is secrets.TAKE_CARD:
            side, card = event.parameters
            return {card: (secrets.HAND, frozenset([(side,)]))}
        if event not in self._made_secret:
            analysis = ClauseAnalysis(self)
            analysis.bind_parameters(event.parameters)
            self._made_secret[event] = {
                self.model.meanings.get(step.value): (read.secret, read.knowers)
                for step in ast.only(ast.Assign, event.body)
                for read in analysis.of(step.target).reads
            }
        return self._made_secret[event]

    def is_prepared(self, subject: Subject) -> bool:
        return subject in self._taints

    def secrecy_of(self, symbol: Symbol, kind: Type | None) -> ast.Secrecy | None:
        """An attribute is also secret for a piece that may be of a kind that makes it so."""
        kinds = self._refinements.get(symbol, ())
        refined = (it for it in kinds if kind and comparable(it.owner, bare(kind)))
        return secrets.secrecy_of(symbol) or secrets.secrecy_of(next(refined, None))

    # Silences

    def unless_silenced(self, head: ast.Node, taint: Taint) -> Taint:
        """A silence makes a line's reads public. On a block's first line, it covers the block."""
        lines = self._silenced_lines(head.span.source) if taint.reads else None
        if not (lines and head.span.line in lines):
            return taint
        if self.is_own(head):
            self.declassified.setdefault(head, taint.reads[0])
        return taint._replace(reads=())

    def is_own(self, node: ast.Node) -> bool:
        return node.span.source in self._own

    # Computing the summaries

    def prepare(self, lines: Iterable[ast.Node] = (), subjects: Iterable[Subject] = ()) -> None:
        """This summarises the subjects and all that the lines call on, with callees first.

        It does not recurse, since a long chain of calls would overflow the stack. Events may raise
        each other in a cycle, and one that is still being summarised counts as asking nothing.
        """
        roots = chain(self._called_by(lines), subjects)
        pending: list[tuple[Subject | None, Iterator[Subject]]] = [(None, roots)]
        while pending:
            subject, callees = pending[-1]
            if (callee := next(callees, None)) is None:
                pending.pop()
                if subject:
                    self._summarise(subject)
            elif callee not in self._taints:
                self._taints[callee] = CLEAN
                pending.append((callee, self._called_by(self._lines_of(callee))))

    def _called_by(self, lines: Iterable[ast.Node]) -> Iterator[Subject]:
        meanings = self.model.meanings
        for node in (each for line in lines for each in line.walk()):
            if isinstance(node, ast.Word):
                if isinstance(symbol := meanings.get(node), Value | Input | Fact):
                    yield symbol
                elif isinstance(symbol, Event):
                    yield Permission(symbol)
            elif isinstance(node, ast.Raise):
                yield meanings[node.event.name]

    def _lines_of(self, subject: Subject) -> Sequence[ast.Node]:
        if isinstance(subject, Event):
            triggers = (hook for _, hook in self._triggers_to_follow(subject))
            return [*subject.body, *triggers]
        symbol = subject.event if isinstance(subject, Permission) else subject
        hooks = (hook for _, hook in self.pure_hooks(symbol))
        lines = (each for hook in hooks for each in (*hook.patterns, *hook.body))
        return [*computed_from(symbol), *lines]

    @cached_property
    def _hooks(self) -> dict[Symbol, list[tuple[Part, ast.Hook]]]:
        return onward_from(
            (self.model.meanings[hook.subject], (part, hook))
            for part in self.program.parts
            for hook in ast.only(ast.Hook, part.body)
        )

    def pure_hooks(self, symbol: Symbol) -> list[tuple[Part, ast.Hook]]:
        return [(part, hook) for part, hook in self._hooks.get(symbol, ()) if is_pure(hook)]

    def _triggers_to_follow(self, event: Event) -> list[tuple[Part, ast.Hook]]:
        """Raising an event that changes something public reveals, on purpose, why it is raised."""
        effects = (each for each in steps_in(event.body) if isinstance(each, ast.Effect))
        if not event.pack or any(map(self.is_public, effects)):
            return []
        return [(part, hook) for part, hook in self._hooks.get(event, ()) if not is_pure(hook)]

    def _summarise(self, subject: Subject) -> None:
        analysis = ClauseAnalysis(self)
        if isinstance(subject, Event):
            self._effects[subject] = self._event(subject, analysis)
            return
        if isinstance(subject, Fact) and subject.asks and (formula := formula_of(subject)):
            self._summarise_reports(subject, formula)
        if isinstance(subject, Permission):
            guards = analysis.event(subject.event)
            hooks = (self.applies(*each) for each in self.pure_hooks(subject.event))
            taint = join([guards, *(each.assuming(guards.if_yes) for each in hooks)])
            taint = taint._replace(if_yes=guards.if_yes)
        else:
            taint = self._value(subject, analysis)
        # A caller needs each secret once, and not each line that reads it.
        reads = {(it.secret, it.knowers, bool(it.place)): it for it in reversed(taint.reads)}
        self._taints[subject] = taint._replace(reads=tuple(reversed(reads.values())))

    def _event(self, event: Event, analysis: ClauseAnalysis) -> EventEffect:
        analysis.default_effect(event)
        observers = set(analysis.observers if event.pack else EVERYONE)
        for part, hook in [] if YES in observers else self._triggers_to_follow(event):
            (trigger := ClauseAnalysis(self, part)).trigger(hook)
            # What the trigger reads for itself is reported at the trigger.
            analysis.questions += (
                each._replace(taint=each.taint._replace(reads=())) for each in trigger.questions
            )
            observers |= trigger.observers
        distinct = {each[1:]: each for each in reversed(analysis.questions)}
        seen_by = EVERYONE if YES in observers else frozenset(observers)
        return EventEffect([*reversed(distinct.values())], seen_by)

    def _summarise_reports(self, fact: Fact, formula: ast.Expr) -> None:
        for ending in (None, True, False):
            reports = ClauseAnalysis(self).reports(fact, formula, ending)
            name = getattr(fact.node, "name", formula)
            silenced = ((it, self.unless_silenced(name, it.taint)) for it in reports.leaking)
            leaking = tuple(it._replace(taint=taint) for it, taint in silenced if taint.reads)
            self._reports[fact, ending] = reports._replace(leaking=leaking)
            if not leaking and ending is None:
                break

    def applies(self, part: Part, hook: ast.Hook, analysis: ClauseAnalysis | None = None) -> Taint:
        analysis = analysis or ClauseAnalysis(self, part)
        return self.unless_silenced(hook.subject, analysis.applies(hook))

    def _value(self, value: Symbol, analysis: ClauseAnalysis) -> Taint:
        analysis.bind_parameters(getattr(value, "parameters", ()))
        taint = CLEAN
        if base := formula_of(value):
            taint = self.unless_silenced(getattr(value.node, "name", base), analysis.of(base))
        others = [join(analysis.locals.values())] if isinstance(value, Input) else []
        for part, hook in self.pure_hooks(value):
            applies = self.applies(part, hook, analysis := ClauseAnalysis(self, part))
            others.append(applies)
            for stage in ast.only(ast.Stage, hook.body):
                amount, type_ = analysis.of(stage.amount), self.model.types[stage.amount]
                if isinstance(value.type, ListOf) and not fits(type_, value.type):
                    amount = amount.with_items(conjoin((), [amount.sides | {ITEM}]))
                amount = self.unless_silenced(hook.subject, amount).guarded_by(applies.if_yes)
                if stage.keyword.text == "subtract" or analysis.is_nothing(stage.amount):
                    others.append(amount)
                    taint = taint._replace(if_no=())
                else:
                    taint = taint.or_else(amount)
        whole = join_by_item([taint, *others])
        return taint._replace(reads=whole.reads, parameters=whole.parameters)
