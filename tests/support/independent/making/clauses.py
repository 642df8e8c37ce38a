"""Random clauses."""

from dataclasses import replace

from .. import switches, tree
from ..tree import NUMBER, PHASES, ROLL, SIDE, YES_NO, Hook
from .steps import Steps


class Clauses(Steps):
    def __init__(self, chance, pack):
        super().__init__(chance, pack)
        self._extenders = {}

    def earlier(self, definition, odds):
        """Overriding only these makes no ring."""
        everyone = self.pack.definitions
        earlier = everyone[: everyone.index(definition)] if definition in everyone else everyone
        return [each for each in earlier if self.sometimes(odds)]

    def inside(self, definition, top):
        scope = top.naming(*definition.constants, form="constant")
        scope = scope.naming(*definition.parameters, form="own")
        scope = scope.changing(*definition.states, form="own")
        for it in definition.bearers_values:
            is_bare = definition not in self.pack.in_base or switches.BEARERS_VALUE_IN_AN_EXTEND
            whose = [] if is_bare else [("self",)]
            scope = scope.reading(("own value", it, whose), it.type)
        events = (*tree.BUILT_IN_EVENTS, *self.pack.events)
        scope = replace(scope, values=tuple(self.pack.values), events=events)
        return scope.reading(("self",), definition.bearer) if definition.bearer else scope

    def requires(self, scope):
        """The first input, which most games give as yes, lets them start."""
        if not self.sometimes(0.1):
            return []
        return [("or", ("input", self.pack.inputs[0], []), self.of(YES_NO, scope))]

    def hook(self, definition, scope):
        makers = [self._modify] * 5 + [self._trigger] * 5
        makers += [self._permission, self._permission, self._timed, self._timed, self._on_rolls]
        maker = self._hold_open if self.sometimes(0.02) else self.one_of(*makers)
        return maker(definition, scope)

    def crowd(self):
        """Many short triggers of one event, whose guards turn on what the others have done."""
        pack, keyword = self.pack, self.one_of("before", "after")
        event = tree.Event(self.word(), [], [*self._now_and_then(), self.mark()])
        pack.events.append(event)
        for each in (*pack.definitions, *pack.scenarios):
            if each.keyword == tree.CARD and each in pack.in_base:
                continue
            for _ in range(self.one_of(0, 1, 1, 2)):
                steps = [*self.with_once(self._now_and_then(), each), self.mark()]
                if each.bearer:
                    steps.append(("tell", (".side", ("self",)), "Here"))
                    steps += [("revoke", each, ("self",))] * self.sometimes(0.2)
                each.hooks.append(Hook(keyword, event, [], steps, self.earlier(each, 0.1)))
        last_words = Hook("after", tree.DISCARD, [("just", ("self",))], [self.mark()])
        self.one_of(*pack.declared("ability")).hooks.append(last_words)

    def _now_and_then(self):
        length, divisor = ("count", ("state", self.pack.log)), ("number", self.one_of(2, 3))
        test = (self.one_of("==", "!=", "!="), ("*", ("/", length, divisor), divisor), length)
        return [("only if", test)] * self.sometimes(0.5)

    def _hold_open(self, _, scope):
        is_short = ("<", ("count", ("state", self.pack.log)), ("number", 12))
        test = ("and", is_short, ("phase is", self.one_of(*PHASES)))
        return Hook("forbid", tree.END_PHASE, [], [("only if", test)])

    def _modify(self, definition, scope):
        rank = self.chance.randrange(len(scope.values))
        value = scope.values[rank]
        scope = replace(scope, values=scope.values[:rank], events=())
        patterns, scope = self.patterns(value, scope, definition)
        guards, scope = self.guards(scope)
        if value.type == NUMBER and definition.bearer and self.sometimes(0.2):
            bonus = ("stage", self.one_of("add", "add", "subtract"), self.of(NUMBER, scope))
            return Hook("modify", value, patterns, [*guards, bonus], stacks=False)
        if definition.bearer and value.type != NUMBER:
            # Else its bearers would nearly always set different results.
            guards.append(("only if", ("==", ("self",), self.literal(definition.bearer))))
        # The manual promises no order for what different declarations add to one list.
        may_extend = self._extenders.setdefault(value, definition) is definition
        steps = guards + self.stages(value.type, scope, may_extend=may_extend)
        return Hook("modify", value, patterns, steps, self.earlier(definition, 0.15))

    def _on_an_event(self, definition, scope):
        event = self.event(scope)
        scope = replace(scope, events=scope.events[: scope.events.index(event)], under_way=event)
        patterns, scope = self.patterns(event, scope, definition)
        guards, scope = self.guards(scope)
        return event, patterns, guards, scope

    def _permission(self, definition, scope):
        event, patterns, guards, scope = self._on_an_event(definition, scope)
        forbidders = [
            each
            for each in self.pack.definitions
            if any(it.keyword == "forbid" and it.subject is event for it in each.hooks)
        ]
        if forbidders:
            return Hook("allow", event, patterns, guards, despite=[self.one_of(*forbidders)])
        return Hook("forbid", event, patterns, [*guards, ("only if", self.of(YES_NO, scope))])

    def _trigger(self, definition, scope):
        event, patterns, guards, scope = self._on_an_event(definition, scope)
        keyword, scope = self.one_of("before", "after", "instead of"), replace(scope, may_roll=True)
        if self.sometimes(0.15):
            guards.append(("only if", ("agrees", self.of(SIDE, scope.looking, 0))))
        guards = guards if keyword == "instead of" else self.with_once(guards, definition)
        steps = [*guards, self.mark(), *self.block(scope, 1)]
        if keyword == "instead of" and self.sometimes(0.4):
            steps.append(("raise", event, self.arguments(event, scope.looking, 0)))
        return Hook(keyword, event, patterns, steps, self.earlier(definition, 0.15))

    def _timed(self, definition, scope):
        period = self.one_of(*PHASES, "turn", "action")
        moment = tree.Moment("end", period)
        if period != "action":
            turns = self.one_of((), (), (1,), (2,), (1, 2))
            parts = range(1, len(self.scenario.turns) + 1) if self.scenario else (1, 2)
            moment = tree.Moment(
                self.one_of("start", "end"), period, turns, self.one_of(None, None, *parts)
            )
        guards, scope = self.guards(scope, 1)
        guards = self.with_once(guards, definition)
        steps = [*guards, self.mark(), *self.block(replace(scope, may_roll=True), 1)]
        return Hook("at", moment, [], steps)

    def _on_rolls(self, _, scope):
        slot = self.slot(scope, ROLL)
        roll, scope = ("local", slot), replace(scope, events=())
        tests = [("is for", roll, it) for it in scope.values if it.type == NUMBER]
        tests += [("==", (".roller", roll), self.piece(scope)[0]), ("yes",), ("yes",)]
        steps = [("only if", self.one_of(*tests))]
        if self.sometimes(0.5):
            steps.append(("add", self.of(NUMBER, scope.naming(slot), 0), (".bonus", roll), None))
            if self.sometimes(0.5):
                change = self.one_of("add", "add", "subtract", "set")
                steps.append((change, ("number", self.one_of(1, 2)), (".dice", roll), None))
            return Hook("before", tree.ROLLING, [("bind", slot)], steps)
        if self.sometimes(0.5):
            face = ("max", [(".face", roll), ("number", self.one_of(2, 4, 6))])
            steps.append(("set", self.one_of(face, face[1][1]), (".face", roll), None))
            steps.append(("append", ("sum", (".faces", roll)), ("state", self.pack.log), None))
            return Hook("after", tree.ROLLING, [("bind", slot)], steps)
        steps += [("only if", ("==", (".face", roll), ("number", 1))), self._change(scope, 0)]
        return Hook("after", tree.ROLLING, [("bind", slot)], [*steps, ("reroll", roll)])

    def action(self, definition, scope):
        types = (NUMBER, YES_NO, SIDE, self.pack.terms, *self.pack.kinds)
        parameters = (
            [] if definition.bearer else [self.slot(scope, self.one_of(SIDE, *self.pack.kinds))]
        )
        scope = scope.naming(*parameters)
        for _ in range(self.one_of(0, 1, 1)):
            each = self.slot(scope, self.one_of(*types, tree.CARD))
            if each.type in (NUMBER, tree.CARD) or self.sometimes(0.2):
                each.initial = self.of(tree.ListOf(each.type), scope, 1)
            parameters.append(each)
            scope = scope.naming(each)
        phases = self.chance.sample(PHASES, self.one_of(0, 1, 2))
        by = self.of(SIDE, scope, 1) if phases and self.sometimes(0.3) else None
        guards, scope = self.guards(scope)
        opening = list(filter(None, self.some(0, 2, lambda: self._raise(scope, 0))))
        steps = (
            self.with_once(guards, definition) + opening + self.block(replace(scope, may_roll=True))
        )
        return tree.Action(self.word(), parameters, phases, by, steps, self.sometimes(0.3))
