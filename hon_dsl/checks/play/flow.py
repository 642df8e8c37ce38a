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
class Clause:
    """A clause, a formula, or the guards or the effect of an event."""

    node: ast.Node
    pack: Pack
    definition: Definition | None
    """What has to be in force for it to run."""
    subject: Hashable | None
    """The value, event, permission or fact that sets it off. None for the clock or a player."""


class Earlier(NamedTuple):
    """A linked list of the tests and steps that lead up to a node, latest first."""

    node: ast.Node
    rest: "Earlier | None"


class Spot(NamedTuple):
    node: ast.Node
    clause: Clause
    is_sure: bool
    """Whether it is reached every time that its clause runs."""
    earlier: Earlier | None

    def preceding(self) -> Iterator[ast.Node]:
        link = self.earlier
        while link:
            yield link.node
            link = link.rest

    def at(self, node: ast.Node) -> "Spot":
        return Spot(node, self.clause, self.is_sure, self.earlier)

    def given(self, test: ast.Node | None) -> "Spot":
        """For what is reached only if a test comes out one way."""
        return Spot(
            self.node, self.clause, False, Earlier(test, self.earlier) if test else self.earlier
        )


class Flow(NamedTuple):
    """Of one block. What a constant switches off has no spot, nor has the target of a `set`."""

    spots: dict[ast.Node, Spot]
    calls: dict[Hashable, list[Spot]]
    """By the value, event, permission or fact that is called on."""


def flow_of(model: Model, owner: Owner) -> Flow:
    flow = Flow({}, {})
    pending = list(_entrances(model, owner))[::-1]
    # Without recursion, which a long row of operators would overflow.
    while pending:
        spot = pending.pop()
        flow.spots[spot.node] = spot
        for callee in _callees(model, spot.node):
            flow.calls.setdefault(callee, []).append(spot)
        pending += list(_below(model, spot))[::-1]
    return flow


def _entrances(model: Model, owner: Owner) -> Iterator[Spot]:
    if isinstance(owner, Part):
        for line in owner.body:
            if isinstance(line, (ast.Hook, ast.Fact, *_ROOTS)):
                clause = Clause(line, owner.pack, owner.definition, _subject(model, line))
                yield Spot(line, clause, True, None)
    elif isinstance(owner, Symbol) and owner.pack and owner.node:
        start = Spot(owner.node, Clause(owner.node, owner.pack, None, owner), True, None)
        if not isinstance(owner, Event):
            yield start
            return
        guards = [it for it in owner.body if isinstance(it, ast.Guard)]
        head = set(owner.body[: owner.body.index(guards[-1]) + 1] if guards else ())
        permission = Clause(owner.node, owner.pack, None, Permission(owner))
        for spot in _steps(model, start, owner.body):
            yield spot._replace(clause=permission) if spot.node in head else spot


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


def _below(model: Model, spot: Spot) -> Iterator[Spot]:
    match node := spot.node:
        case ast.Hook() | ast.Timed() | ast.Setup():
            is_tested = not all(_matches_all(model, it) for it in getattr(node, "patterns", ()))
            yield from _steps(model, spot.given(None) if is_tested else spot, node.body)
        case ast.Victory() | ast.Ends() | ast.Fact() if _is_on_facts(model, node):
            # All the facts that it names are worked out first.
            named = (each for each in node.walk() if each is not getattr(node, "name", None))
            yield from map(spot.at, ast.only(ast.Word, named))
        case ast.Action():
            yield from map(spot.at, (*node.parameters, *filter(None, [node.side])))
            yield from _steps(model, spot, node.body)
        case ast.Conditional() | ast.IfElse():
            yield spot.at(node.condition)
            fixed = fixed_value(model, node.condition)
            for taken, branch in ((True, node.then), (False, node.otherwise)):
                if fixed in (None, taken):
                    inner = spot.given(node.condition) if fixed is None else spot
                    yield from _steps(model, inner, branch if type(branch) is tuple else (branch,))  # type: ignore[arg-type]
        case ast.Binary(operator=ast.Keyword(text="and" | "or" as word)):
            yield spot.at(node.left)
            fixed = None if isinstance(node.left, ast.Binary) else fixed_value(model, node.left)
            if fixed in (None, word == "and"):
                yield (spot.given(node.left) if fixed is None else spot).at(node.right)
        case ast.ForEach():
            yield spot.at(node.source)
            yield from map(spot.given(node.source).at, filter(None, [node.condition]))
            yield from _steps(model, spot.given(node.source).given(node.condition), node.body)
        case ast.Repeat():
            yield spot.at(node.count)
            count = fixed_value(model, node.count)
            if not isinstance(count, int) or count > 0:
                yield from _steps(model, spot if count else spot.given(node.count), node.body)
        case ast.Comprehension():
            for loop in node.loops:
                yield spot.at(loop.source)
                yield from map(spot.given(loop.source).at, filter(None, [loop.condition]))
                spot = spot.given(loop.source).given(loop.condition)
            yield spot.at(node.element)
        case ast.Choose() | ast.Routes():
            yield from map(spot.given(None).at, _operands(node))
        case ast.Assign(lifetime=None):
            yield from map(spot.at, (node.value, *_holder_of(model, node.target)))
        case _:
            yield from map(spot.at, _operands(node))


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


def _steps(model: Model, spot: Spot, block: ast.Block) -> Iterator[Spot]:
    for step in block:
        yield spot.at(step)
        if isinstance(step, ast.Guard):
            if (fixed := fixed_value(model, step.condition)) is False:
                return
            spot = spot if fixed else spot.given(step.condition)
        elif isinstance(step, ast.Choose) and not step.quantity:
            spot = spot.given(step)
        elif isinstance(step, (ast.Let, ast.Choose, *_BRINGING)):
            spot = spot._replace(earlier=Earlier(step, spot.earlier))
