"""A function for each clause, and for each event's default effect."""

from collections import deque
from collections.abc import Sequence
from functools import cached_property
from typing import assert_never

from hon_dsl.model.symbols import Definition, Event, Local, Part, Routine
from hon_dsl.model.types import ListOf, Type, as_kind, bare, fits
from hon_dsl.syntax import ast

from . import secrecy
from .escaping import snake, string
from .expressions import Precedence
from .function import Function, heading, one_line
from .references import References, call, tuple_of
from .steps import Steps

GAME = "game: rt.Engine"


def finish(
    steps: Steps,
    body: Sequence[ast.Step],
    opening: Sequence[ast.Raise] = (),
    *,
    may_lapse: bool = False,
) -> bool:
    """Writes the guards, the point where a dry run stops, then the effects.

    Returns whether there is anything for a dry run to test. A clause that may lapse counts as not
    applying when it has nothing to choose from.
    """
    head = steps.model.head(tuple(body))
    if not opening:
        head = max((i + 1 for i in range(head) if isinstance(body[i], ast.Guard)), default=0)
    steps.block(body[:head])
    for raised in opening:
        steps.needs_event(raised.event, raised)
    is_guarded, rest = steps.can_be_unmet, deque(body[head:])
    if is_guarded and any(not isinstance(each, ast.Annotation) for each in rest):
        with steps.out.block("if game.dry_run"):
            steps.out.emit("return None")
    while may_lapse and rest and isinstance(rest[0], ast.Preliminary | ast.Annotation):
        steps.step(step := rest.popleft())
        if isinstance(step, ast.Choose) and not step.quantity:
            chosen = steps.variables[steps.model.meanings[step]]
            steps.unmet(f"{chosen} is None", "there is nothing to choose from", step)
    steps.block(list(rest), "return None" if steps.can_be_unmet else "return")
    close(steps)
    return is_guarded


def close(steps: Steps) -> None:
    if steps.can_be_unmet:
        steps.out.returns = "rt.Unmet | None"
        steps.out.emit("return None")


def typed(steps: Steps, parameters: Sequence[Local]) -> list[str]:
    return [f"{steps.bind(each)}: {steps.refs.annotation(each.type)}" for each in parameters]


class Clauses:
    """The functions of one quoted declaration."""

    def __init__(self, refs: References, part: Part) -> None:
        assert refs.unit
        self.refs = refs
        self.model = refs.model
        self.part = part
        self.identifiers = refs.unit.identifiers

    def functions(self) -> list[Function]:
        found: list[Function] = []
        for line in self.part.body:
            match line:
                case ast.Hook():
                    found.append(self._hook(line))
                case ast.Timed() | ast.Setup():
                    found.append(self._timed(line))
                case ast.Require():
                    found.append(self._require(line))
                case ast.Action() | ast.Value() | ast.Let() | ast.Play() | ast.DecidedBy():
                    pass  # actions.py, vocabulary.py or scenarios.py writes it.
                case _ if isinstance(line, ast.State | ast.Input | ast.Trait):
                    pass  # It is part of the definition's class.
                case ast.Uses() | ast.Overrides() | ast.Note() | ast.Example() | ast.Broken():
                    pass
                case _ if isinstance(line, ast.ScenarioLine):
                    pass  # `Endings` has a case for it.
                case _:
                    assert_never(line)
        return found

    def start(self, source: ast.Node, name: str, *reading: ast.Node) -> Steps:
        """Starts a function that takes the game and this instance of the definition."""
        steps = Steps(self.refs, source, self.part, has_this=True)
        definition = self.refs.identifier(self.part.definition)
        this = string(definition) if self.part.is_extension else definition
        steps.out = Function(self.identifiers.take(snake(name)), [GAME, f"this: {this}"])
        bearer = self.model.meanings.get(self.part.node)
        nodes = [each for node in reading or [source] for each in node.walk()]
        if bearer and any(
            (self.model.meanings.get(each) is bearer and isinstance(each, ast.Word))
            or (isinstance(each, ast.Roll) and not each.purpose)
            for each in nodes
        ):
            steps.variables[bearer] = "bearer"
            steps.out.emit("bearer = this.bearer")
        return steps

    @cached_property
    def _overriding(self) -> list[ast.Overrides]:
        return ast.only(ast.Overrides, (*self.part.definition.body, *self.part.body))

    def declare(
        self,
        steps: Steps,
        clause: ast.Clause | ast.Require,
        keyword: str,
        key: str,
        **details: str | None,
    ) -> Function:
        lines = (*self._overriding, *getattr(clause, "body", ()))
        targets = [it for line in ast.only(ast.Overrides, lines) for it in line.targets]
        steps.out.description = steps.out.description or heading(clause)
        steps.out.decorator = call(
            "module.clause",
            string(keyword),
            string(key),
            line=str(clause.span.line),
            overrides=self._names(targets),
            **details,
            **secrecy.marks(self.model, clause, self.part.pack),
        )
        return steps.out

    def _names(self, targets: Sequence[ast.Target]) -> str:
        named = dict.fromkeys(self.model.meaning(each.name, Definition) for each in targets)
        return tuple_of(map(self.refs.name, named))

    def _hook(self, hook: ast.Hook) -> Function:
        keyword, subject = hook.keyword.text, self.model.meaning(hook.subject, Routine)
        steps = self.start(hook, f"{keyword} {subject}")
        self._patterns(steps, hook, subject)
        details: dict[str, str | None] = {"despite": self._names(hook.despite or ())}
        details["bearer_at"] = self._bearer_at(hook)
        if keyword == "modify":
            steps.block(hook.body)
            stages = ast.only(ast.Stage, hook.body)
            given = _change(steps, stages, subject.type)
            # `call` would leave out an empty keyword argument, as in `set to []`.
            written = (f"{stage}={amount}" for stage, amount in given.items())
            steps.out.emit(f"return {call('rt.Change', *written)}", stages[0])
            steps.out.returns = "rt.Change | rt.Unmet" if steps.can_be_unmet else "rt.Change"
            details["stacks"] = "False" if ast.only(ast.NoStacking, hook.body) else None
        elif keyword in ("forbid", "allow"):
            steps.block(hook.body)
            close(steps)
        else:
            details["guarded"] = "True" if finish(steps, hook.body, may_lapse=True) else None
        return self.declare(steps, hook, keyword, subject.key, **details)

    def _bearer_at(self, hook: ast.Hook) -> str | None:
        """The place of `self` among its patterns, which spares the runtime the other bearers."""
        bearer = self.model.meanings.get(self.part.node)
        meant = [self.model.meanings.get(each.value) for each in hook.patterns]
        return str(meant.index(bearer)) if bearer and bearer in meant else None

    def _patterns(self, steps: Steps, hook: ast.Hook, subject: Routine) -> None:
        patterns = [*hook.patterns, *[None] * len(subject.parameters)]
        named = [self.model.meanings.get(each) if each else None for each in patterns]
        names = {local: steps.bind(local) for local in named if local}
        tests = []
        for parameter, pattern, local in zip(subject.parameters, patterns, named, strict=False):
            is_tested = pattern and (pattern.type or pattern.span.text != "_")
            name = names.get(local) or steps.bind(parameter, is_read=bool(is_tested))
            steps.out.parameters.append(f"{name}: {self.refs.annotation(parameter.type)}")
            if pattern:
                tests.append((name, parameter.type, pattern, local))
        for name, type_, pattern, local in tests:
            is_compared = not local and pattern.value.span.text != "_"
            if is_compared:
                value = steps.of(pattern.value, Precedence.SUM)
                operator = "is not" if value in ("None", "True", "False") else "!="
                with steps.out.block(f"if {name} {operator} {value}", pattern):
                    steps.out.emit("return rt.NO_MATCH")
                steps.can_be_unmet = True
            if not fits(type_, narrowed := self.model.pattern_types[pattern]) or (
                is_compared and pattern.type and as_kind(narrowed)
            ):
                tested = steps.of(pattern.value) if is_compared else name
                failing = f"not isinstance({tested}, {self.refs.annotation(bare(narrowed))})"
                steps.unmet(failing, f"needs {one_line(pattern.value)} is {narrowed}", pattern)

    def _timed(self, clause: ast.Timed | ast.Setup) -> Function:
        moment = clause.moment if isinstance(clause, ast.Timed) else None
        key = moment_key(moment) if moment else "start of setup phase"
        steps = self.start(clause, f"at {key}" if moment else "set up")
        if isinstance(moment, ast.Moment):
            for counter, numbers in (
                ("part", moment.part and [moment.part]),
                ("turn", moment.turns),
            ):
                if isinstance(numbers, list | tuple):
                    values = [str(each.value) for each in numbers]
                    test = f"!= {values[0]}" if len(values) == 1 else f"not in {tuple_of(values)}"
                    steps.unmet(
                        f"game.clock.{counter} {test}",
                        f"needs {counter} {' or '.join(values)}",
                        moment,
                    )
        guarded = finish(steps, clause.body, may_lapse=True)
        return self.declare(steps, clause, "at", key, guarded="True" if guarded else None)

    def _require(self, require: ast.Require) -> Function:
        steps = self.start(require, "requirement")
        steps.unmet(steps.opposite(require.condition).text, require.message, require)
        close(steps)
        steps.out.description = "Checked as the game starts."
        return self.declare(steps, require, "require", "")


def moment_key(moment: ast.Moment | ast.ActionEnd) -> str:
    if isinstance(moment, ast.ActionEnd):
        return "end of action"
    return f"{moment.edge.text} {f'{moment.phase.text} phase' if moment.phase else 'turn'}"


def _change(steps: Steps, stages: Sequence[ast.Stage], type_: Type) -> dict[str, str]:
    amounts = {stage.keyword.text.replace(" ", "_"): stage.amount for stage in stages}
    if isinstance(type_, ListOf):
        renamed = {"add": "join", "subtract": "without"}
        given = {
            renamed.get(stage, stage): steps.as_list(it, type_) for stage, it in amounts.items()
        }
    else:
        given = {stage: steps.of(it) for stage, it in amounts.items() if stage != "subtract"}
        if (taken := amounts.get("subtract")) and (added := amounts.get("add")):
            left, right = steps.of(added, Precedence.SUM), steps.of(taken, Precedence.PRODUCT)
            given["add"] = f"{left} - {right}"
        elif taken:
            given["add"] = f"-{steps.of(taken, Precedence.ATOM)}"
    return given


def event_function(refs: References, event: Event) -> Function:
    assert event.node and event.pack
    steps = Steps(refs, event.node)
    steps.out = Function(refs.identifier(event), [GAME, *typed(steps, event.parameters)])
    guarded = "True" if finish(steps, event.body) else None
    steps.out.decorator = call(
        "module.event",
        string(event.word),
        line=str(event.node.span.line),
        guarded=guarded,
        **secrecy.marks(refs.model, event.node, event.pack),
    )
    return steps.out
