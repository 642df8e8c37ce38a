"""What each value and event reads and asks, worked out once and only when it is needed."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from itertools import chain
from typing import NamedTuple, assert_never

from hon_dsl.checks.play.budget import OverBudgetError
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
    Attribute,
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

from .blocks import Program
from .cards import Cards
from .clauses import Clause
from .decks import Decks
from .expressions import one_or_other, under
from .flows import ITEM, NOTHING, YES, Flow, Group, Read, both, joined, mixed
from .questions import EVERYONE, Offer, Reports
from .traces import Traces

Subject = Symbol | Permission
"""An event stands for its default effect."""

_Owned = tuple[Symbol | Definition, Group]
"""A secret, and who knows it."""

_BUDGET = 400_000
"""Expressions read for one pack. A bundled one takes a few thousand."""


class EventEffect(NamedTuple):
    questions: Sequence[Offer] = ()
    witnesses: Group = EVERYONE
    """The sides that can see that the event has happened."""


class Summaries:
    """The summaries for one pack. A pack that it does not require changes none of them."""

    def __init__(self, model: Model, pack: Pack, code: Code) -> None:
        self.model = model
        self.program = program = Program(model, pack)
        self.cards = Cards(program, self.spend)
        self.decks = Decks(program)
        self.traces = Traces(program, self.cards)
        self.deliberate: dict[ast.Node, Read] = {}
        """For each silenced node of this pack, a read that the silence makes public."""
        self._own = {file.span.source for file in pack.source.files}
        files = {file.span.source: file for each in program.packs for file in each.source.files}
        self._silenced_lines = cache(lambda source: silenced_lines(files[source], code))
        self._flows: dict[Subject, Flow] = {}
        self._effects: dict[Event, EventEffect] = {}
        self._reports: dict[tuple[Fact, bool | None], Reports] = {}
        self._made_secret: dict[Routine, dict[object, _Owned]] = {}
        self._left = _BUDGET

    def spend(self, work: int) -> None:
        self._left -= work
        if self._left < 0:
            raise OverBudgetError

    def flow_of(self, subject: Subject) -> Flow:
        return self._flows.get(subject, NOTHING)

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
            reader = Clause(self)
            reader.take(event.parameters)
            self._made_secret[event] = {
                self.model.meanings.get(step.value): (read.secret, read.knowers)
                for step in ast.only(ast.Assign, event.body)
                for read in reader.of(step.target).reads
            }
        return self._made_secret[event]

    def is_prepared(self, subject: Subject) -> bool:
        return subject in self._flows

    def secrecy_of(self, symbol: Symbol, kind: Type | None) -> ast.Secrecy | None:
        """Of an attribute, for a piece that is or may be of a kind that makes it secret."""
        kinds = self._refinements.get(symbol, ()) if kind else ()
        refined = (it for it in kinds if kind and comparable(it.owner, bare(kind)))
        return secrets.secrecy_of(symbol) or secrets.secrecy_of(next(refined, None))

    @cached_property
    def _refinements(self) -> dict[Symbol, list[Attribute]]:
        return secrets.secret_refinements(self.program.packs)

    # Silences

    def passing(self, node: ast.Node, flow: Flow, *, is_root: bool = False) -> Flow:
        """A flow as it comes out of the word that reads it."""
        if not self.is_own(node):
            return self._declared(node, flow)
        placed = flow._replace(reads=tuple(each._replace(place=node) for each in flow.reads))
        return placed if is_root else self._declared(node, placed)

    def _declared(self, head: ast.Node, flow: Flow) -> Flow:
        """A silence on the first line of a value or a clause covers all of it."""
        lines = self._silenced_lines(head.span.source) if flow.reads else None
        if not (lines and head.span.line in lines):
            return flow
        if self.is_own(head):
            self.deliberate.setdefault(head, flow.reads[0])
        return flow._replace(reads=())

    def is_own(self, node: ast.Node) -> bool:
        return node.span.source in self._own

    # Working them out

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
                    self._work_out(subject)
            elif callee not in self._flows:
                self._flows[callee] = NOTHING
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
        hooks = (hook for _, hook in self._looking(symbol))
        return [*computed_from(symbol), *(it for hook in hooks for it in hook.body)]

    @cached_property
    def _hooks(self) -> dict[Symbol, list[tuple[Part, ast.Hook]]]:
        return onward_from(
            (self.model.meanings[hook.subject], (part, hook))
            for part in self.program.parts
            for hook in ast.only(ast.Hook, part.body)
        )

    def _looking(self, symbol: Symbol) -> list[tuple[Part, ast.Hook]]:
        return [(part, hook) for part, hook in self._hooks.get(symbol, ()) if is_pure(hook)]

    def _triggers_to_follow(self, event: Event) -> list[tuple[Part, ast.Hook]]:
        """Raising an event that changes something public reveals, on purpose, why it is raised."""
        effects = (each for each in steps_in(event.body) if isinstance(each, ast.Effect))
        if not event.pack or any(map(self.is_public, effects)):
            return []
        return [(part, hook) for part, hook in self._hooks.get(event, ()) if not is_pure(hook)]

    def _work_out(self, subject: Subject) -> None:
        reader = Clause(self)
        if isinstance(subject, Event):
            self._effects[subject] = self._event(subject, reader)
            return
        if isinstance(subject, Fact) and subject.asks and (formula := formula_of(subject)):
            self._ask_for(subject, formula)
        if isinstance(subject, Permission):
            flow = self._permission(subject.event, reader.event(subject.event))
        else:
            flow = self._value(subject, reader)
        # A caller needs each secret once, and not each line that reads it.
        reads = {(it.secret, it.knowers, bool(it.place)): it for it in reversed(flow.reads)}
        self._flows[subject] = flow._replace(reads=tuple(reversed(reads.values())))

    def _event(self, event: Event, reader: Clause) -> EventEffect:
        reader.default_effect(event)
        witnesses = set(reader.witnesses if event.pack else EVERYONE)
        for part, hook in [] if YES in witnesses else self._triggers_to_follow(event):
            (trigger := Clause(self, part)).trigger(hook)
            # What the trigger reads for itself is reported at the trigger.
            reader.questions += (
                each._replace(flow=each.flow._replace(reads=())) for each in trigger.questions
            )
            witnesses |= trigger.witnesses
        distinct = {each[1:]: each for each in reversed(reader.questions)}
        seen_by = EVERYONE if YES in witnesses else frozenset(witnesses)
        return EventEffect([*reversed(distinct.values())], seen_by)

    def _ask_for(self, fact: Fact, formula: ast.Expr) -> None:
        for ending in (None, True, False):
            reports = Clause(self).reports(fact, formula, ending)
            name = getattr(fact.node, "name", formula)
            flows = ((it, self._declared(name, it.flow)) for it in reports.leaking)
            leaking = tuple(it._replace(flow=flow) for it, flow in flows if flow.reads)
            self._reports[fact, ending] = reports._replace(leaking=leaking)
            if not leaking and ending is None:
                break

    def _permission(self, event: Event, guards: Flow) -> Flow:
        hooks = (self.applies(*each).given(guards.if_yes) for each in self._looking(event))
        return mixed([guards, *hooks])._replace(if_yes=guards.if_yes)

    def applies(self, part: Part, hook: ast.Hook, reader: Clause | None = None) -> Flow:
        return self._declared(hook.subject, (reader or Clause(self, part)).applies(hook))

    def _value(self, value: Symbol, reader: Clause) -> Flow:
        reader.take(getattr(value, "parameters", ()))
        flow = NOTHING
        if base := formula_of(value):
            flow = self._declared(getattr(value.node, "name", base), reader.of(base))
        others = [mixed(reader.locals.values())] if isinstance(value, Input) else []
        for part, hook in self._looking(value):
            applies = self.applies(part, hook, reader := Clause(self, part))
            others.append(applies)
            for stage in ast.only(ast.Stage, hook.body):
                amount = self._amount(reader, stage, value.type)
                amount = under(self._declared(hook.subject, amount), applies.if_yes)
                if stage.keyword.text == "subtract" or reader.is_nothing(stage.amount):
                    others.append(amount)
                    flow = flow._replace(if_no=())
                else:
                    flow = one_or_other(flow, amount)
        whole = joined([flow, *others])
        return flow._replace(reads=whole.reads, parameters=whole.parameters)

    def _amount(self, reader: Clause, stage: ast.Stage, type_: Type) -> Flow:
        amount = reader.of(stage.amount)
        if isinstance(type_, ListOf) and not fits(self.model.types[stage.amount], type_):
            return amount.holding(both((), [amount.sides | {ITEM}]))
        return amount
