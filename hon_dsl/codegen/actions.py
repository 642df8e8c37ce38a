"""The functions of an action: what to offer, whose it is, and what it does."""

from hon_dsl.model.node_queries import operands
from hon_dsl.model.symbols import Local
from hon_dsl.model.types import SIDE, ListOf, Maybe, as_kind
from hon_dsl.syntax import ast

from .clauses import Clauses, close, finish, typed
from .escaping import string
from .expressions import Precedence
from .function import Function, one_line
from .references import dict_of, tuple_of


class Actions(Clauses):
    def functions(self) -> list[Function]:
        return [
            it for action in ast.only(ast.Action, self.part.body) for it in self._action(action)
        ]

    def _action(self, action: ast.Action) -> list[Function]:
        offers, side = self._offers(action), self._side(action)
        check = self._check(action)
        steps = self.start(action, action.name.text, action.name, *action.body)
        steps.out.parameters += typed(steps, self._parameters(action))
        for written, local in zip(action.parameters, self._parameters(action), strict=True):
            if written.such_as and as_kind(local.type):
                steps.unmet(
                    f"not {steps.variables[local]}.in_play", f"needs {local} to be in play", written
                )
        guarded = finish(steps, action.body, self.model.opening_events(action.body))
        phases = tuple_of(string(each.text) for each in action.phases or ())
        details = {
            "phases": phases,
            "offers": dict_of((word, it.name) for word, it in offers.items()),
            "check": check.name if check else None,
            "side": side.name,
        }
        main = self.declare(
            steps,
            action,
            "action",
            action.name.text,
            **details,
            guarded="True" if guarded else None,
        )
        return [*offers.values(), side, *filter(None, [check]), main]

    def _parameters(self, action: ast.Action) -> list[Local]:
        return [self.model.meaning(each.name, Local) for each in action.parameters]

    def _check(self, action: ast.Action) -> Function | None:
        """Whether the arguments are on offer, which a listing need not ask."""
        lists = (each.among for each in action.parameters if each.among)
        steps = self.start(action, f"{action.name.text} check", action.name, *lists)
        steps.out.parameters += typed(steps, self._parameters(action))
        for written, local in zip(action.parameters, self._parameters(action), strict=True):
            name = steps.variables[local]
            if written.among:
                among = steps.of(written.among, Precedence.SUM)
                steps.unmet(
                    f"{name} not in {among}", f"needs {local} in {one_line(written.among)}", written
                )
            elif written.such_as:
                continue
            elif as_kind(local.type):
                steps.unmet(f"not {name}.in_play", f"needs {local} to be in play", written)
            elif not isinstance(local.type, Maybe):
                options, _ = steps.options(local.type, None)
                if options.startswith("game."):
                    reason = f"needs {local} to be {local.type.described} of this game"
                    steps.unmet(f"{name} not in {options}", reason, written)
        close(steps)
        return steps.out if steps.can_be_unmet else None

    def _offers(self, action: ast.Action) -> dict[str, Function]:
        """For each parameter, a function from those before it to what is worth trying.

        The lists in a sum come one by one, so that a search which stops early is spared the rest.
        """
        early = self._early_guards(action)
        return {
            each.name.text: self._offer(action, index, early.get(index, []))
            for index, each in enumerate(action.parameters)
        }

    def _offer(self, action: ast.Action, index: int, guards: list[ast.Guard]) -> Function:
        written = action.parameters[index]
        *earlier, local = self._parameters(action)[: index + 1]
        source = written.such_as or written.among
        reading = [written.name, *filter(None, [source]), *(each.condition for each in guards)]
        steps = self.start(action, f"{action.name.text} {local} options", *reading)
        steps.out.parameters += typed(steps, earlier)
        self.refs.standard.add("from collections.abc import Iterator")
        steps.out.returns = f"Iterator[{self.refs.annotation(ListOf(local.type))}]"
        for guard in guards:
            with steps.out.block(f"if {steps.opposite(guard.condition).text}", guard):
                steps.out.emit("return")
        for part in operands(source, "+") if source else [None]:
            options, kind = steps.options(local.type, part)
            if kind:
                name = steps.variables.get(local) or steps.bind(local)
                loop = f"for {name} in game.each({options})"
                options = f"tuple({name} {loop} if isinstance({name}, {kind}))"
            steps.out.emit(f"yield {options}", written)
        return steps.out

    def _early_guards(self, action: ast.Action) -> dict[int, list[ast.Guard]]:
        """The leading guards that need only the first few parameters, keyed by how many."""
        places = {self.model.meanings[it.name]: n for n, it in enumerate(action.parameters, 1)}
        early: dict[int, list[ast.Guard]] = {}
        needed = 0
        for step in action.body:
            if isinstance(step, ast.Guard):
                read = (self.model.meanings.get(each) for each in step.walk())
                needed = max([needed, *(places.get(each, 0) for each in read)])
                if needed < len(places):
                    early.setdefault(needed, []).append(step)
            elif not isinstance(step, ast.Note):
                break
        return early

    def _side(self, action: ast.Action) -> Function:
        steps = self.start(action, f"{action.name.text} side", action.side or action.name)
        parameters = self._parameters(action)
        if not action.side:
            # A listing for one side can then pass over the other's pieces at once.
            actor = self.model.meaning(action, Local)
            parameters = parameters[: parameters.index(actor) + 1] if actor in parameters else []
        steps.out.parameters += typed(steps, parameters)
        steps.out.returns = "rt.Side"
        if action.side:
            steps.out.emit(f"return {steps.of(action.side)}", action.side)
        else:
            name = steps.variables.get(actor, "this.bearer")
            steps.out.emit(
                f"return {name}" if actor.type is SIDE else f"return {name}.side", action
            )
        return steps.out
