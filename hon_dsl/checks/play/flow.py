"""Control flow inside a block: whether a node is sure to be reached, and what comes before it."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, assert_never

from hon_dsl.checks.queries import fixed_value
from hon_dsl.model import Model, builtins
from hon_dsl.model.graph import Owner, Permission
from hon_dsl.model.symbols import Definition, Event, Fact, Input, Member, Pack, Part, Symbol, Value
from hon_dsl.syntax import ast

from .effects import ROLL, summary_of

Entry = ast.Clause | ast.Require | ast.Fact | ast.Victory | ast.Ends | ast.Assume | ast.Part
"""The lines of a definition that a game runs or evaluates."""
_Declarative = (
    ast.Annotation | ast.Let | ast.Value | ast.State | ast.Input | ast.Trait | ast.Uses | ast.Turns
    | ast.Example | ast.Sides | ast.Initiative | ast.Map | ast.Army | ast.CampaignLine | ast.Team
    | ast.SideDeck
    | ast.Report
)  # fmt: skip
_Plain = (
    ast.String | ast.Literal | ast.Not | ast.Negative | ast.Membership | ast.IsKind | ast.Every
    | ast.Has | ast.Agrees | ast.Happened | ast.Position | ast.ListLiteral | ast.Between
)  # fmt: skip
"""The expressions that evaluate all of their operands and call nothing."""
_Branching = ast.Binary | ast.IfElse | ast.Comprehension | ast.Routes
_Strict = (
    _Plain | ast.Word | ast.Field | ast.Call | ast.Roll | ast.Can | ast.Annotation | ast.Guard
    | ast.Let | ast.State | ast.Effect | ast.Stage | ast.NoStacking | ast.Require | ast.Assume
    | ast.Part | ast.Binary
)  # fmt: skip
"""The nodes that evaluate all of their operands, but for the forms that `_successors` picks out."""
_Code = ast.Expr | ast.Step | Entry


@dataclass(eq=False)
class Procedure:
    """A clause, a formula, or the guards or the effect of an event."""

    node: ast.Node
    pack: Pack
    definition: Definition | None
    """The declaration that has to be in force for it to run."""
    subject: Hashable | None
    """The value, event, permission or fact that sets it off. None for the clock or a player."""


class Dominator(NamedTuple):
    """A linked list of the tests and steps that lead up to a node, latest first."""

    node: ast.Node
    rest: "Dominator | None"


class ProgramPoint(NamedTuple):
    node: ast.Node
    procedure: Procedure
    is_unconditional: bool = True
    """Whether it is reached every time that its procedure runs."""
    dominator: Dominator | None = None

    def dominators(self) -> Iterator[ast.Node]:
        link = self.dominator
        while link:
            yield link.node
            link = link.rest

    def at(self, node: ast.Node) -> "ProgramPoint":
        return ProgramPoint(node, self.procedure, self.is_unconditional, self.dominator)

    def given(self, test: ast.Node | None) -> "ProgramPoint":
        """The same point, where it is reached only if a test comes out one way."""
        dominator = Dominator(test, self.dominator) if test else self.dominator
        return ProgramPoint(self.node, self.procedure, False, dominator)


class Flow(NamedTuple):
    points: dict[ast.Node, ProgramPoint]
    """Code that a constant switches off has no point, nor has the target of a `set`."""
    calls: dict[Hashable, list[ProgramPoint]]
    """The points that call each value, event, permission or fact."""


def flow_of(model: Model, owner: Owner) -> Flow:
    flow = Flow({}, {})
    pending = list(_entry_points(model, owner))[::-1]
    # Recursion would overflow on a long row of operators.
    while pending:
        point = pending.pop()
        flow.points[point.node] = point
        for callee in _callees(model, point.node):
            flow.calls.setdefault(callee, []).append(point)
        pending += list(_successors(model, point))[::-1]
    return flow


def _entry_points(model: Model, owner: Owner) -> Iterator[ProgramPoint]:
    if isinstance(owner, Part):
        for line in owner.body if owner.definition.kind != "campaign" else ():
            if isinstance(line, Entry):
                subject = _subject(model, line)
                yield ProgramPoint(line, Procedure(line, owner.pack, owner.definition, subject))
            elif not isinstance(line, _Declarative):
                assert_never(line)
    elif isinstance(owner, Symbol) and owner.pack and owner.node:
        start = ProgramPoint(owner.node, Procedure(owner.node, owner.pack, None, owner))
        if not isinstance(owner, Event):
            yield start
            return
        guards = ast.only(ast.Guard, owner.body)
        head = set(owner.body[: owner.body.index(guards[-1]) + 1] if guards else ())
        permission = Procedure(owner.node, owner.pack, None, Permission(owner))
        for point in _steps(model, start, owner.body):
            yield point._replace(procedure=permission) if point.node in head else point


def _subject(model: Model, line: Entry) -> Hashable | None:
    if isinstance(line, ast.Fact):
        return model.meaning(line.name, Fact)
    if not isinstance(line, ast.Hook):
        return None
    subject = model.meanings[line.subject]
    if subject is builtins.EVENTS["end_phase"]:
        return None
    return Permission(subject) if line.keyword.text in ("forbid", "allow") else subject


def _callees(model: Model, node: ast.Node) -> Sequence[Hashable]:
    if not isinstance(node, ast.Expr):
        return summary_of(model, node).calls if isinstance(node, ast.Effect) else ()
    match node:
        case ast.Word() | ast.Call() | ast.Field():
            meaning = model.meanings.get(getattr(node, "name", node))
            return [meaning] if isinstance(meaning, Value | Input | Fact) else []
        case ast.Can():
            return [Permission(model.meanings[node.event.name])]
        case ast.Roll():
            return [ROLL]
        case _ if isinstance(node, _Plain | _Branching):
            return []
        case _:
            assert_never(node)


def _successors(model: Model, point: ProgramPoint) -> Iterator[ProgramPoint]:
    if not isinstance(node := point.node, _Code):
        yield from map(point.at, _operands(node))
        return
    match node:
        case ast.Hook() | ast.Timed() | ast.Setup():
            patterns = node.patterns if isinstance(node, ast.Hook) else ()
            is_tested = any(it.type or it.value in model.types for it in patterns)
            yield from _steps(model, point.given(None) if is_tested else point, node.body)
        case ast.Fact() if model.meaning(node.name, Fact).is_query:
            yield from map(point.at, _operands(node))
        case ast.Victory() | ast.Ends() | ast.Fact():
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
                    if isinstance(branch, tuple):
                        yield from _steps(model, inner, branch)
                    else:
                        yield inner.at(branch)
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
        case ast.Assign(target=ast.Field() as target, lifetime=None):
            # To set an attribute, the game works out whose it is, but does not read it.
            is_state = isinstance(model.meanings[target.name], Member)
            yield from map(point.at, (node.value, target if is_state else target.owner))
        case ast.Assign(lifetime=None):
            yield from map(point.at, (node.value, node.target))
        case _ if isinstance(node, _Strict):
            yield from map(point.at, _operands(node))
        case _:
            assert_never(node)


def _operands(node: ast.Node) -> list[ast.Node]:
    """A node's children, without the word that only names what it calls or declares."""
    name = getattr(node, "name", None)
    return [each for each in node.children() if each is not name]


def _steps(model: Model, point: ProgramPoint, block: ast.Block) -> Iterator[ProgramPoint]:
    for step in block:
        yield point.at(step)
        if isinstance(step, ast.Guard):
            if (fixed := fixed_value(model, step.condition)) is False:
                return
            point = point if fixed else point.given(step.condition)
        elif isinstance(step, ast.Choose) and not step.quantity:
            point = point.given(step)
        elif isinstance(step, ast.Let | ast.Choose) or (
            isinstance(step, ast.Effect) and summary_of(model, step).may_add
        ):
            point = point._replace(dominator=Dominator(step, point.dominator))
