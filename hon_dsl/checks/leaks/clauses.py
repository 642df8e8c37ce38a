"""Works out what a clause's guards and questions depend on."""

from collections.abc import Sequence
from functools import reduce
from typing import assert_never

from hon_dsl.model import secrets
from hon_dsl.model.graph import Permission
from hon_dsl.model.node_queries import guards_of, is_pure, symbol_at, target_of
from hon_dsl.model.symbols import Attribute, Event, Local, Routine
from hon_dsl.model.types import CARD, ListOf
from hon_dsl.syntax import ast

from .expressions import all_of, equality
from .questions import EVERYONE, Offer, Path, QuestionAnalysis
from .taint import CLEAN, Read, Taint, join
from .terms import ITEM, SOME_CARD, Group, Term, cards_seen, conjoin, disjoin, equal_to, seen

AskingStep = ast.Choose | ast.Raise
"""The steps that may ask a question although none of their expressions does."""

_MOST_ITERATIONS = 8


class ClauseAnalysis(QuestionAnalysis):
    """Analyses one clause, or the body of an event."""

    def __post_init__(self) -> None:
        super().__post_init__()
        self._opening: Sequence[ast.Raise] = ()
        self._carried: dict[ast.Node, dict[Local, Taint]] = {}
        """For each loop, what one iteration leaves in the clause's own states for the next."""
        self._widened = CLEAN
        self._is_looping = self._has_converged = False

    # Guards

    def guards(self, steps: Sequence[ast.Node]) -> list[Taint]:
        tests = []
        for step in steps:
            if isinstance(step, ast.Guard):
                tests.append(self.of(step.condition))
            elif isinstance(step, ast.Let):
                self.let(step.name, self.of(step.value))
        return tests

    def patterns(self, hook: ast.Hook) -> list[Taint]:
        tests = []
        subject = self.model.meaning(hook.subject, Routine)
        kept = {} if is_pure(hook) else self.summaries.made_secret_by(subject)
        for pattern, parameter in zip(hook.patterns, subject.parameters, strict=False):
            argument = self.parameter(parameter)
            if parameter in kept:
                secret, knowers = kept[parameter]
                read = Read(secret, pattern, knowers)
                argument = argument._replace(reads=self._read_at(pattern, Taint((read,))).reads)
            if local := self.model.meanings.get(pattern):
                self.locals[local] = argument
                tests += [join([argument])] if pattern.type else []
            elif pattern.value.span.text != "_":
                tests.append(equality(argument, self.of(pattern.value)))
        return tests

    def in_force(self, clause: ast.Node, tests: list[Taint]) -> list[Taint]:
        """A card's clause reads the card as a secret, unless its tests show that it was seen."""
        cards = self.summaries.cards
        if not (self.part and (card := cards.hidden.get(self.part.definition))):
            return []
        equalities = all_of(tests).if_yes
        known = cards_seen(equalities)
        if isinstance(clause, ast.Hook):
            subject = self.model.meaning(clause.subject, Routine)
            known |= self.summaries.played_cards.implied_by(subject)
            # Whoever raises an event with the card, or reads a value of it, has it to hand.
            given = frozenset((each,) for each in subject.parameters if each.type is CARD)
            named = {it for it in equal_to(given, equalities) if not isinstance(it[0], Local)}
            known |= (named | {SOME_CARD}) if named else named
        if (SOME_CARD if cards.is_shared(self.part.definition) else (card,)) in known:
            return []
        head = getattr(clause, "name", None) or getattr(clause, "subject", None) or clause
        blamed = cards.scenario_to_blame(self.part.definition)
        read = Read(card, head, seen([(card,)]), blamed.node.name if blamed else None)
        return [self._read_at(head, Taint((read,)))]

    def applies(self, hook: ast.Hook) -> Taint:
        """The taint of the test that a `modify`, a `forbid` or an `allow` applies."""
        tests = [*self.patterns(hook), *self.guards(hook.body)]
        stages = ast.only(ast.Stage, hook.body)
        matters = CLEAN
        if stages and all(each.keyword.text in ("add", "subtract") for each in stages):
            matters = Taint(if_yes=reduce(disjoin, (self.unless_zero(it.amount) for it in stages)))
        return all_of([*tests, *self.in_force(hook, [*tests, matters])])

    def action(self, action: ast.Action) -> Offer:
        tests = [self.one_of(it.name, it.such_as or it.among, None) for it in action.parameters]
        head = self.model.head(action.body)
        tests += self.guards(action.body[:head])
        self._opening = self.model.opening_events(action.body)
        tests += [self.can(each.event) for each in self._opening]
        actor = self.of(action.side) if action.side else self.locals[self.model.meanings[action]]
        legal = all_of([*tests, join([actor]), *self.in_force(action, tests)])
        # Taking an action is the player's own doing, so its questions do not give its guards away.
        self.block(action.body[head:], Path(equalities=legal.if_yes))
        return Offer(action.name, equal_to(actor.sides, legal.if_yes), legal, is_an_action=True)

    # Questions

    def trigger(self, clause: ast.Hook | ast.Timed | ast.Setup) -> None:
        tests = []
        if isinstance(clause, ast.Hook):
            happened = self.summaries.taint_of(Permission(self.model.meanings[clause.subject]))
            tests = [Taint(if_yes=happened.if_yes), *self.patterns(clause)]
        heeded = [*tests, *self.guards(guards_of(clause.body))]
        self.block(clause.body, Path().assuming(all_of([*tests, *self.in_force(clause, heeded)])))

    def event(self, event: Event) -> Taint:
        """The taint of the test that an event's own guards hold."""
        self.bind_parameters(event.parameters)
        return all_of(self.guards(guards_of(event.body)))

    def default_effect(self, event: Event) -> None:
        equalities = self.event(event).if_yes
        self.block(event.body[len(guards_of(event.body)) :], Path(equalities=equalities))

    def block(self, steps: ast.Block, path: Path) -> Path:
        for step in steps:
            path = self._step(step, self._asked_before(step, path))
        return path

    def _asked_before(self, step: ast.Step, path: Path) -> Path:
        """This asks the questions in the expressions that a step evaluates just once."""
        parts = [step.source] if isinstance(step, ast.ForEach) else step.children()
        heads = (it for it in parts if self.model.asks(it) and not isinstance(it, ast.Step))
        return self.asked_in_all(heads, path)

    def _step(self, step: ast.Step, path: Path) -> Path:
        """Returns the path to the next step. A step that asks belongs in `AskingStep` too."""
        match step:
            case ast.Guard():
                return path.assuming(self.of(step.condition))
            case ast.Let() | ast.State():
                self.let(step.name, self.of(step.value))
            case ast.Conditional():
                test = self.of(step.condition)
                then = self.block(step.then, path.assuming(test))
                otherwise = self.block(step.otherwise, path.assuming(test.negated()))
                return path.after_branches(then, otherwise)
            case ast.ForEach() | ast.Repeat():
                self._loop(step, path)
            case ast.Choose():
                return self._choose(step, path)
            case ast.Raise():
                self._raise(step, path)
            case ast.Create():
                self._create(step, path)
            case ast.Assign() | ast.Increase() | ast.Decrease() | ast.Remove() | ast.Tell():
                return self._change(step, path)
            case ast.RemoveClasses() | ast.SetAside() | ast.Draw():
                return self._change(step, path)
            case ast.Place() | ast.Grant() | ast.Revoke() | ast.Reroll():
                return self._change(step, path)
            case ast.Note() | ast.Overrides() | ast.Broken() | ast.Stage() | ast.NoStacking():
                pass
            case _:
                assert_never(step)
        return path

    def _loop(self, loop: ast.ForEach | ast.Repeat, path: Path) -> None:
        """Only the outermost loop is iterated to a fixed point, or nesting would multiply work."""
        if self._is_looping:
            self._iteration(loop, path)
            return
        self._is_looping, self._carried = True, {}
        for _ in range(_MOST_ITERATIONS):
            self._has_converged = True
            self._iteration(loop, path)
            if self._has_converged:
                break
        else:
            # The secrets are still spreading, so each state is taken to get them all.
            self._widened = join(it for each in self._carried.values() for it in each.values())
            self._iteration(loop, path)
            self._widened = CLEAN
        self._is_looping = False

    def _iteration(self, loop: ast.ForEach | ast.Repeat, path: Path) -> None:
        states, inner = self._locals_of(loop)
        carried = self._carried.setdefault(loop, {})
        for it in states:
            self.locals[it] = join([self.locals[it], carried.get(it, CLEAN), self._widened])
        before = {state: self.locals[state] for state in states}
        if isinstance(loop, ast.ForEach):
            self.block(loop.body, self.iteration_of(loop, path))
        else:
            self.block(loop.body, path.assuming(self.of(loop.count)))
        for state, taint in before.items():
            self.locals[state] = carried[state] = after = self.locals[state].without_locals(inner)
            is_same = set(after.reads) == set(taint.reads) and after.parameters == taint.parameters
            self._has_converged &= is_same

    def _locals_of(self, loop: ast.Node) -> tuple[list[Local], set[Local]]:
        """The states from outside a loop that it changes, and the names that it declares."""
        nodes = dict.fromkeys(loop.walk())
        named = (self.model.meanings.get(each) for each in nodes)
        inner = {it for it in named if isinstance(it, Local) and it.node in nodes}
        changed = (symbol_at(self.model, target_of(each)) for each in nodes)
        states = (it for it in changed if isinstance(it, Local) and it not in inner)
        return list(dict.fromkeys(states)), inner

    def _choose(self, step: ast.Choose, path: Path) -> Path:
        options = self.one_of(step.name, step.source, step.condition)
        if step.chooser.side:
            side, count = self.of(step.chooser.side), step.quantity and step.quantity.count
            taint = join([side, options, self.of(count) if count else CLEAN])
            self.ask(Offer(step.name, side.sides, taint, is_first=True), path)
        picked, result = self.model.meanings[step.name], self.model.meaning(step, Local)
        if isinstance(result.type, ListOf) and step.quantity:
            items = conjoin(options.if_yes, [frozenset([ITEM, (picked,)])])
            self.locals[result] = join([options]).with_items(items)
            return path
        self.locals[result] = join([options]).with_term((picked,))
        # With nothing to choose from the rest is skipped, which tells only the size of a pile.
        pile = None if step.condition else step.source
        if isinstance(pile, ast.Call) and self.model.meanings[pile.name] is secrets.DECK:
            return path.assuming(options._replace(reads=self.size_of(pile).reads))
        piles = (secrets.HAND, secrets.DECK) if not step.condition else ()
        reads = tuple(each for each in options.reads if each.secret not in piles)
        return path.assuming(options._replace(reads=reads))

    def _raise(self, step: ast.Raise, path: Path) -> None:
        event = self.model.meaning(step.event.name, Event)
        given = [self.of(each) for each in step.event.arguments]
        names: dict[Term, Taint] = {(k,): v for k, v in zip(event.parameters, given, strict=False)}

        def sides(terms: Group) -> Group:
            return Taint(sides=terms).substituted(names, keeps_locals=False).sides

        questions, observers = self.summaries.effect_of(event)
        if questions:
            inner = path if step in self._opening else path.assuming(self.can(step.event))
            for each in questions:
                taint = self.called(each.taint, event, given, step.event)
                self.ask(each._replace(side=sides(each.side), taint=taint), inner)
        # All can see that a hand has grown, but not by which card.
        used = CLEAN if event is secrets.TAKE_CARD else join(given)
        self.declassify(path, used, observers if observers == EVERYONE else sides(observers))

    # Changes

    def _create(self, step: ast.Create, path: Path) -> None:
        self.declassify(path, CLEAN, EVERYONE)
        settings = self.model.blueprints[step.piece].settings.items()
        owners = (self.of(value).sides for it, value in settings if it.key == "side")
        if step.name:
            self.let(step.name, Taint(sides=next(owners, frozenset())))

    def _change(self, step: ast.Effect, path: Path) -> Path:
        symbol = symbol_at(self.model, target_of(step))
        if isinstance(symbol, Local):
            stored = join([path.taint, self.of_all(step.children())])
            self.locals[symbol] = stored.assuming(path.equalities)
        elif isinstance(step, ast.Tell) and step.side:
            told = self.of(step.side)
            self.declassify(path, told, told.sides)
        elif self.summaries.is_public(step):
            self.declassify(path, self.of_all(step.children()), EVERYONE)
        if isinstance(step, ast.Assign) and isinstance(symbol, Attribute):
            is_set = self.same(step.target, step.value).if_yes
            return path._replace(equalities=conjoin(path.equalities, is_set))
        return path
