"""Control flow inside a clause: whether a node is sure to be reached, and what comes before it."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from hon_dsl.checks.queries import fixed_value
from hon_dsl.model import Model, builtins
from hon_dsl.model.graph import Owner, Permission
from hon_dsl.model.symbols import Definition, Event, Fact, Input, Pack, Part, Symbol, Value
from hon_dsl.syntax import ast

ROLL = builtins.EVENTS["roll"]
_END_PHASE = builtins.EVENTS["end_phase"]
_DRAW_CARD = builtins.EVENTS["draw_card"]
_ROOTS = (
    ast.Timed,
    ast.Setup,
    ast.Action,
    ast.Require,
    ast.Victory,
    ast.Ends,
    ast.Assume,
    ast.Part,
)
_BRINGING = (ast.Grant, ast.Create, ast.SetAside, ast.Raise)


@dataclass(eq=False)
class Procedure:
    """A clause, a formula, or the guards or the effect of an event."""

    node: ast.Node
    pack: Pack
    definition: Definition | None
    """What has to be in force for it to run."""
    subject: Hashable | None
    """The value, event, permission or fact that sets it off. None for the clock or a player."""


class Dominator(NamedTuple):
    """A linked list of the tests and steps that lead up to a node, latest first."""

    node: ast.Node
    rest: "Dominator | None"


class ProgramPoint(NamedTuple):
    node: ast.Node
    procedure: Procedure
    is_unconditional: bool
    """Whether it is reached every time that its clause runs."""
    earlier: Dominator | None

    def dominators(self) -> Iterator[ast.Node]:
        link = self.earlier
        while link:
            yield link.node
            link = link.rest

    def at(self, node: ast.Node) -> "ProgramPoint":
        return ProgramPoint(node, self.procedure, self.is_unconditional, self.earlier)

    def given(self, test: ast.Node | None) -> "ProgramPoint":
        """For what is reached only if a test comes out one way."""
        return ProgramPoint(
            self.node,
            self.procedure,
            False,
            Dominator(test, self.earlier) if test else self.earlier,
        )


class Flow(NamedTuple):
    """Of one block. What a constant switches off has no spot, nor has the target of a `set`."""

    points: dict[ast.Node, ProgramPoint]
    calls: dict[Hashable, list[ProgramPoint]]
    """By the value, event, permission or fact that is called on."""


def flow_of(model: Model, owner: Owner) -> Flow:
    flow = Flow({}, {})
    pending = list(_entrances(model, owner))[::-1]
    # Without recursion, which a long row of operators would overflow.
    while pending:
        point = pending.pop()
        flow.points[point.node] = point
        for callee in _callees(model, point.node):
            flow.calls.setdefault(callee, []).append(point)
        pending += list(_below(model, point))[::-1]
    return flow


def _entrances(model: Model, owner: Owner) -> Iterator[ProgramPoint]:
    if isinstance(owner, Part):
        for line in owner.body:
            if isinstance(line, (ast.Hook, ast.Fact, *_ROOTS)):
                procedure = Procedure(line, owner.pack, owner.definition, _subject(model, line))
                yield ProgramPoint(line, procedure, True, None)
    elif isinstance(owner, Symbol) and owner.pack and owner.node:
        start = ProgramPoint(owner.node, Procedure(owner.node, owner.pack, None, owner), True, None)
        if not isinstance(owner, Event):
            yield start
            return
        guards = [it for it in owner.body if isinstance(it, ast.Guard)]
        head = set(owner.body[: owner.body.index(guards[-1]) + 1] if guards else ())
        permission = Procedure(owner.node, owner.pack, None, Permission(owner))
        for point in _steps(model, start, owner.body):
            yield point._replace(procedure=permission) if point.node in head else point


def _subject(model: Model, line: ast.Node) -> Hashable | None:
    if isinstance(line, ast.Fact):
        return model.meaning(line.name, Fact)
    if not isinstance(line, ast.Hook) or model.meanings[line.subject] is _END_PHASE:
        return None
    if line.keyword.text in ("forbid", "allow"):
        return Permission(model.meaning(line.subject, Event))
    return model.meaning(line.subject, Symbol)


def _callees(model: Model, node: ast.Node) -> list[Hashable]:
    match node:
        case ast.Word() | ast.Call() | ast.Field():
            meaning = model.meanings.get(getattr(node, "name", node))
            return [meaning] if isinstance(meaning, Value | Input | Fact) else []
        case ast.Raise():
            event = model.meanings[node.event.name]
            return [event, Permission(event)]
        case ast.Can():
            return [Permission(model.meanings[node.event.name])]
        case ast.Draw():
            return [_DRAW_CARD, Permission(_DRAW_CARD)]
        case ast.Roll() | ast.Reroll():
            return [ROLL]
    return []


def _below(model: Model, point: ProgramPoint) -> Iterator[ProgramPoint]:
    match node := point.node:
        case ast.Hook() | ast.Timed() | ast.Setup():
            is_tested = not all(_matches_all(model, it) for it in getattr(node, "patterns", ()))
            yield from _steps(model, point.given(None) if is_tested else point, node.body)
        case ast.Victory() | ast.Ends() | ast.Fact() if _is_on_facts(model, node):
            # All the facts that it names are worked out first.
            named = (each for each in node.walk() if each is not getattr(node, "name", None))
            yield from map(point.at, ast.only(ast.Word, named))
        case ast.Action():
            yield from map(point.at, (*node.parameters, *filter(None, [node.side])))
            yield from _steps(model, point, node.body)
        case ast.Conditional() | ast.IfElse():
            yield point.at(node.condition)
            fixed = fixed_value(model, node.condition)
            for taken, branch in ((True, node.then), (False, node.otherwise)):
                if fixed in (None, taken):
                    inner = point.given(node.condition) if fixed is None else point
                    yield from _steps(model, inner, branch if type(branch) is tuple else (branch,))  # type: ignore[arg-type]
        case ast.Binary(operator=ast.Keyword(text="and" | "or" as word)):
            yield point.at(node.left)
            fixed = None if isinstance(node.left, ast.Binary) else fixed_value(model, node.left)
            if fixed in (None, word == "and"):
                yield (point.given(node.left) if fixed is None else point).at(node.right)
        case ast.ForEach():
            yield point.at(node.source)
            yield from map(point.given(node.source).at, filter(None, [node.condition]))
            yield from _steps(model, point.given(node.source).given(node.condition), node.body)
        case ast.Repeat():
            yield point.at(node.count)
            count = fixed_value(model, node.count)
            if not isinstance(count, int) or count > 0:
                yield from _steps(model, point if count else point.given(node.count), node.body)
        case ast.Comprehension():
            for loop in node.loops:
                yield point.at(loop.source)
                yield from map(point.given(loop.source).at, filter(None, [loop.condition]))
                point = point.given(loop.source).given(loop.condition)
            yield point.at(node.element)
        case ast.Choose() | ast.Routes():
            yield from map(point.given(None).at, _operands(node))
        case ast.Assign(lifetime=None):
            yield from map(point.at, (node.value, *_holder_of(model, node.target)))
        case _:
            yield from map(point.at, _operands(node))


def _is_on_facts(model: Model, line: ast.Node) -> bool:
    return not (isinstance(line, ast.Fact) and model.meaning(line.name, Fact).is_query)


def _operands(node: ast.Node) -> list[ast.Node]:
    """A word that only names what is called or declared is not itself worked out."""
    name = getattr(node, "name", None)
    return [each for each in node.children() if each is not name]


def _holder_of(model: Model, target: ast.Expr) -> list[ast.Expr]:
    """To set an attribute, the game works out whose it is, but does not read it."""
    if isinstance(target, ast.Field) and not hasattr(model.meanings[target.name], "role"):
        return [target.owner]
    return [target]


def _matches_all(model: Model, pattern: ast.Pattern) -> bool:
    return not pattern.type and pattern.value not in model.types


def _steps(model: Model, point: ProgramPoint, block: ast.Block) -> Iterator[ProgramPoint]:
    for step in block:
        yield point.at(step)
        if isinstance(step, ast.Guard):
            if (fixed := fixed_value(model, step.condition)) is False:
                return
            point = point if fixed else point.given(step.condition)
        elif isinstance(step, ast.Choose) and not step.quantity:
            point = point.given(step)
        elif isinstance(step, (ast.Let, ast.Choose, *_BRINGING)):
            point = point._replace(earlier=Dominator(step, point.earlier))
