"""What a clause's guards depend on, and what its questions do."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, assert_never

from hon_dsl.model import secrets
from hon_dsl.model.graph import Permission
from hon_dsl.model.node_queries import (
    guards_of,
    is_pure,
    symbol_at,
    target_of,
)
from hon_dsl.model.symbols import Attribute, Event, Local, Part, Routine
from hon_dsl.model.types import CARD, ListOf
from hon_dsl.syntax import ast

from .expressions import all_of, equality, opposite
from .flows import (
    ITEM,
    NOTHING,
    SOME_CARD,
    Flow,
    Group,
    Read,
    Term,
    both,
    cards_seen,
    equal_to,
    mixed,
    seen,
    substituted,
    without_locals,
)
from .questions import EVERYONE, Offer, Questions, Way

if TYPE_CHECKING:
    from .summaries import Summaries

AskingStep = ast.Choose | ast.Raise
"""The steps that may ask a question although none of their expressions does."""

_MOST_ROUNDS = 8


class Clause(Questions):
    """Reads one clause, or the body of an event."""

    def __init__(self, summaries: "Summaries", part: Part | None = None) -> None:
        super().__init__(summaries, part)
        self._opening: Sequence[ast.Raise] = ()
        self._carried: dict[ast.Node, dict[Local, Flow]] = {}
        """For each loop, what one round leaves in the clause's own states for the next."""
        self._spread = NOTHING
        self._is_looping = self._is_settled = False

    # Guards

    def guards(self, steps: Sequence[ast.Node]) -> list[Flow]:
        tests = []
        for step in steps:
            if isinstance(step, ast.Guard):
                tests.append(self.of(step.condition))
            elif isinstance(step, ast.Let):
                self.let(step.name, self.of(step.value))
        return tests

    def patterns(self, hook: ast.Hook) -> list[Flow]:
        tests = []
        subject = self.model.meaning(hook.subject, Routine)
        kept = {} if is_pure(hook) else self.summaries.made_secret_by(subject)
        for pattern, parameter in zip(hook.patterns, subject.parameters, strict=False):
            argument = self.parameter(parameter)
            if parameter in kept:
                secret, knowers = kept[parameter]
                read = Read(secret, pattern, knowers)
                argument = argument._replace(reads=self._read_at(pattern, Flow((read,))).reads)
            if local := self.model.meanings.get(pattern):
                self.locals[local] = argument
                tests += [mixed([argument])] if pattern.type else []
            elif pattern.value.span.text != "_":
                tests.append(equality(argument, self.of(pattern.value)))
        return tests

    def in_force(self, clause: ast.Node, tests: list[Flow]) -> list[Flow]:
        """A card is in force from a deck or a hand, and a clause that ignores where tells so."""
        cards = self.summaries.cards
        if not (self.part and (card := cards.hidden.get(self.part.definition))):
            return []
        facts = all_of(tests).if_yes
        known = cards_seen(facts)
        if isinstance(clause, ast.Hook):
            subject = self.model.meaning(clause.subject, Routine)
            known |= self.summaries.traces.cards_behind(subject)
            # Whoever raises an event with the card, or reads a value of it, has it to hand.
            given = frozenset((each,) for each in subject.parameters if each.type is CARD)
            named = {it for it in equal_to(given, facts) if not isinstance(it[0], Local)}
            known |= (named | {SOME_CARD}) if named else named
        if (SOME_CARD if cards.is_shared(self.part.definition) else (card,)) in known:
            return []
        head = getattr(clause, "name", None) or getattr(clause, "subject", None) or clause
        blamed = cards.scenario_to_blame(self.part.definition)
        read = Read(card, head, seen([(card,)]), blamed.node.name if blamed else None)
        return [self._read_at(head, Flow((read,)))]

    def applies(self, hook: ast.Hook) -> Flow:
        """Of a `modify`, a `forbid` or an `allow`."""
        tests = [*self.patterns(hook), *self.guards(hook.body)]
        return all_of([*tests, *self.in_force(hook, tests)])

    def action(self, action: ast.Action) -> Offer:
        tests = [self.one_of(it.name, it.such_as or it.among, None) for it in action.parameters]
        head = self.model.head(action.body)
        tests += self.guards(action.body[:head])
        self._opening = self.model.opening_events(action.body)
        tests += [self.can(each.event) for each in self._opening]
        actor = self.of(action.side) if action.side else self.locals[self.model.meanings[action]]
        legal = all_of([*tests, mixed([actor]), *self.in_force(action, tests)])
        # Taking an action is the player's own doing, so its questions do not give its guards away.
        self.block(action.body[head:], Way(facts=legal.if_yes))
        return Offer(action.name, equal_to(actor.sides, legal.if_yes), legal, is_an_action=True)

    # Questions

    def trigger(self, clause: ast.Hook | ast.Timed | ast.Setup) -> None:
        tests = []
        if isinstance(clause, ast.Hook):
            happened = self.summaries.flow_of(Permission(self.model.meanings[clause.subject]))
            tests = [Flow(if_yes=happened.if_yes), *self.patterns(clause)]
        heeded = [*tests, *self.guards(guards_of(clause.body))]
        self.block(clause.body, Way().past(all_of([*tests, *self.in_force(clause, heeded)])))

    def event(self, event: Event) -> Flow:
        """Whether its own guards hold."""
        self.take(event.parameters)
        return all_of(self.guards(guards_of(event.body)))

    def default_effect(self, event: Event) -> None:
        facts = self.event(event).if_yes
        self.block(event.body[len(guards_of(event.body)) :], Way(facts=facts))

    def block(self, steps: ast.Block, way: Way) -> Way:
        for step in steps:
            way = self._step(step, self._asked_before(step, way))
        return way

    def _asked_before(self, step: ast.Step, way: Way) -> Way:
        """This asks the questions in the expressions that a step evaluates just once."""
        parts = [step.source] if isinstance(step, ast.ForEach) else step.children()
        heads = (it for it in parts if self.model.asks(it) and not isinstance(it, ast.Step))
        return self.asked_in_all(heads, way)

    def _step(self, step: ast.Step, way: Way) -> Way:
        """Returns the path to the next step. A step that asks belongs in `AskingStep` too."""
        match step:
            case ast.Guard():
                return way.past(self.of(step.condition))
            case ast.Let() | ast.State():
                self.let(step.name, self.of(step.value))
            case ast.Conditional():
                test = self.of(step.condition)
                then = self.block(step.then, way.past(test))
                otherwise = self.block(step.otherwise, way.past(opposite(test)))
                return way.after_branches(then, otherwise)
            case ast.ForEach() | ast.Repeat():
                self._loop(step, way)
            case ast.Choose():
                return self._choose(step, way)
            case ast.Raise():
                self._raise(step, way)
            case ast.Create():
                self._create(step, way)
            case ast.Assign() | ast.Increase() | ast.Decrease() | ast.Remove() | ast.Tell():
                return self._change(step, way)
            case ast.RemoveClasses() | ast.SetAside() | ast.Draw():
                return self._change(step, way)
            case ast.Place() | ast.Grant() | ast.Revoke() | ast.Reroll():
                return self._change(step, way)
            case ast.Note() | ast.Overrides() | ast.Broken() | ast.Stage() | ast.NoStacking():
                pass
            case _:
                assert_never(step)
        return way

    def _loop(self, loop: ast.ForEach | ast.Repeat, way: Way) -> None:
        """Only the outermost loop is read again, so that nesting does not multiply the work."""
        if self._is_looping:
            self._round(loop, way)
            return
        self._is_looping, self._carried = True, {}
        for _ in range(_MOST_ROUNDS):
            self._is_settled = True
            self._round(loop, way)
            if self._is_settled:
                break
        else:
            # The secrets are still spreading, so each state is taken to get them all.
            self._spread = mixed(it for each in self._carried.values() for it in each.values())
            self._round(loop, way)
            self._spread = NOTHING
        self._is_looping = False

    def _round(self, loop: ast.ForEach | ast.Repeat, way: Way) -> None:
        states, inner = self._locals_of(loop)
        carried = self._carried.setdefault(loop, {})
        before = {
            it: mixed([self.locals[it], carried.get(it, NOTHING), self._spread]) for it in states
        }
        self.locals |= before
        if isinstance(loop, ast.ForEach):
            self.block(loop.body, self.round_of(loop, way))
        else:
            self.block(loop.body, way.past(self.of(loop.count)))
        for state, flow in before.items():
            self.locals[state] = carried[state] = after = without_locals(self.locals[state], inner)
            is_same = set(after.reads) == set(flow.reads) and after.parameters == flow.parameters
            self._is_settled &= is_same

    def _locals_of(self, loop: ast.Node) -> tuple[list[Local], set[Local]]:
        """The states from outside a loop that it changes, and the names that each round makes."""
        nodes = dict.fromkeys(loop.walk())
        named = (self.model.meanings.get(each) for each in nodes)
        inner = {it for it in named if isinstance(it, Local) and it.node in nodes}
        changed = (symbol_at(self.model, target_of(each)) for each in nodes)
        states = (it for it in changed if isinstance(it, Local) and it not in inner)
        return list(dict.fromkeys(states)), inner

    def _choose(self, step: ast.Choose, way: Way) -> Way:
        options = self.one_of(step.name, step.source, step.condition)
        if step.chooser.side:
            side, count = self.of(step.chooser.side), step.quantity and step.quantity.count
            flow = mixed([side, options, self.of(count) if count else NOTHING])
            self.ask(Offer(step.name, side.sides, flow, is_first=True), way)
        picked, result = self.model.meanings[step.name], self.model.meaning(step, Local)
        if isinstance(result.type, ListOf) and step.quantity:
            items = both(options.if_yes, [frozenset([ITEM, (picked,)])])
            self.locals[result] = mixed([options]).holding(items)
            return way
        self.locals[result] = mixed([options]).named((picked,))
        # With nothing to choose from the rest is skipped, which tells only the size of a pile.
        match step:
            case ast.Choose(condition=None, source=ast.Call() as pile) if (
                self.model.meanings[pile.name] is secrets.DECK
            ):
                return way.past(options._replace(reads=self.size_of(pile).reads))
        piles = (secrets.HAND, secrets.DECK) if not step.condition else ()
        reads = tuple(each for each in options.reads if each.secret not in piles)
        return way.past(options._replace(reads=reads))

    def _raise(self, step: ast.Raise, way: Way) -> None:
        event = self.model.meaning(step.event.name, Event)
        given = [self.of(each) for each in step.event.arguments]
        names: dict[Term, Flow] = {
            (it,): flow for it, flow in zip(event.parameters, given, strict=False)
        }

        def sides(terms: Group) -> Group:
            return substituted(Flow(sides=terms), names, keeps_locals=False).sides

        questions, witnesses = self.summaries.effect_of(event)
        if questions:
            inner = way if step in self._opening else way.past(self.can(step.event))
            for each in questions:
                flow = self.called(each.flow, event, given, step.event)
                self.ask(each._replace(side=sides(each.side), flow=flow), inner)
        # All can see that a hand has grown, but not by which card.
        used = NOTHING if event is secrets.TAKE_CARD else mixed(given)
        self.show(way, used, witnesses if witnesses == EVERYONE else sides(witnesses))

    # Changes

    def _create(self, step: ast.Create, way: Way) -> None:
        self.show(way, NOTHING, EVERYONE)
        settings = self.model.blueprints[step.piece].settings.items()
        owners = (self.of(value).sides for it, value in settings if it.key == "side")
        if step.name:
            self.let(step.name, Flow(sides=next(owners, frozenset())))

    def _change(self, step: ast.Effect, way: Way) -> Way:
        symbol = symbol_at(self.model, target_of(step))
        if isinstance(symbol, Local):
            self.locals[symbol] = mixed([way.flow, self.of_all(step.children())]).given(way.facts)
        elif isinstance(step, ast.Tell) and step.side:
            told = self.of(step.side)
            self.show(way, told, told.sides)
        elif self.summaries.is_public(step):
            self.show(way, self.of_all(step.children()), EVERYONE)
        if isinstance(step, ast.Assign) and isinstance(symbol, Attribute):
            return way._replace(facts=both(way.facts, self.same(step.target, step.value).if_yes))
        return way
