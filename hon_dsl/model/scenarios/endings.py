"""Facts, assumptions, endings and the victory table."""

from collections.abc import Iterator
from typing import assert_never

from hon_dsl.diagnostics import codes
from hon_dsl.model import builtins
from hon_dsl.model.cycles import onward_from, reachable
from hon_dsl.model.expressions import check, condition, infer
from hon_dsl.model.members import add_member
from hon_dsl.model.model import Model
from hon_dsl.model.placement import check_notes
from hon_dsl.model.scope import Scope
from hon_dsl.model.symbols import (
    BuiltIn,
    Constant,
    Definition,
    Fact,
    Local,
    Member,
    Side,
    Term,
    Terms,
)
from hon_dsl.model.types import NUMBER, SIDE, UNKNOWN, YES_NO, Type
from hon_dsl.model.words import winner_called
from hon_dsl.model.written_types import type_of
from hon_dsl.runtime.lists import LARGEST
from hon_dsl.syntax import ast

# This is a closed list, so that a new sort of expression cannot reach the prover unnoticed.
_ARITHMETIC = (ast.Number, ast.Boolean, ast.Binary, ast.Not, ast.Negative, ast.IfElse, ast.Keyword)
_FUNCTIONS = tuple(builtins.VALUES[word] for word in ("min", "max", "abs", "remainder"))


def declare_fact(scope: Scope, scenario: Definition, line: ast.Fact) -> None:
    fact = Fact(line.name.text, scenario.pack, line, YES_NO, owner=scenario)
    if isinstance(line, ast.Mirror):
        state = scenario.members.get(fact.word)
        if not (isinstance(state, Member) and _can_be_a_fact(state.type)):
            return
        fact.state, fact.type = state, state.type
    elif isinstance(line.range, ast.NamedType):
        fact.type = _type_of_fact(scope, line.range)
    if isinstance(line.range, ast.Bounds):
        low, high = line.range.low.value, line.range.high.value
        fact.type, fact.bounds = NUMBER, (low, high)
        if low > high:
            message = "This range is empty: its smaller end comes first."
            scope.report(codes.OUT_OF_RANGE, line.range, message, f"Write `{high}..{low}`.")
    elif fact.type is NUMBER:
        fact.bounds = (line.floor.least.value if line.floor else -LARGEST, LARGEST)
    is_open = fact.type in (NUMBER, UNKNOWN) and not isinstance(line.range, ast.Bounds)
    if line.floor and not (is_open or fact.state):
        message = "`at least` is for a fact that is a `number`, with no range."
        scope.report(codes.MISPLACED, line.floor, message, "Remove it.")
    if fact.word == "turn" or (fact.word == "part" and len(scenario.turns) > 1):
        scope.names.report_duplicate(f"The fact `{fact}`", line.name, None)
    elif fact.state or add_member(scope, line.name, fact):
        scope.model.meanings[line.name] = scenario.facts[fact.word] = fact


def _can_be_a_fact(type_: Type) -> bool:
    return type_ in (NUMBER, YES_NO, UNKNOWN) or is_named(type_)


def is_named(type_: Type | None) -> bool:
    return type_ is SIDE or isinstance(type_, Terms)


def _type_of_fact(scope: Scope, written: ast.NamedType) -> Type:
    if _can_be_a_fact(type_ := type_of(scope, written)):
        return type_
    message = f"A fact cannot be {type_.described}."
    advice = "It is a range such as `0..4`, a `number`, `yes/no`, a `side`, or one of some `terms`."
    return scope.report(codes.TYPE_MISMATCH, written, message, advice)


def names_of(scenario: Definition, type_: Type | None) -> tuple[str, ...]:
    """All that a fact of this type can be, if it is a term or a side."""
    if isinstance(type_, Terms):
        return tuple(each.word for each in type_.members)
    return (*scenario.sides, "nobody") if type_ is SIDE else ()


def beyond_facts(model: Model, scenario: Definition, expr: ast.Expr) -> Iterator[ast.Node]:
    """The outermost parts of an expression that are more than arithmetic on facts."""
    pending: list[ast.Node] = [expr]
    while pending:
        node = pending.pop()
        meaning = model.meanings.get(node.name if isinstance(node, ast.Call) else node)
        if isinstance(node, _ARITHMETIC):
            pending += reversed(node.children())
        elif isinstance(node, ast.Call) and meaning in _FUNCTIONS:
            pending += reversed(node.arguments)
        elif isinstance(node, ast.Membership) and isinstance(node.collection, ast.Between):
            pending += (node.collection.high, node.collection.low, node.item)
        elif isinstance(node, ast.Membership) and _is_a_plain_list(model, node.collection):
            pending += (*reversed(node.collection.children()), node.item)
        elif isinstance(node, ast.IsKind) and isinstance(
            model.meanings.get(node.kind), Side | Term
        ):
            pending.append(node.subject)
        elif not isinstance(node, ast.Word) or not (
            (isinstance(meaning, Fact) and meaning.owner is scenario)
            or isinstance(meaning, Side | Term)
            or (isinstance(meaning, Constant) and _can_be_a_fact(meaning.type))
            or meaning in builtins.CLOCK_FACTS[: len(scenario.turns) or 1]
        ):
            yield node


def _is_a_plain_list(model: Model, expr: ast.Expr) -> bool:
    types = map(model.types.get, expr.items) if isinstance(expr, ast.ListLiteral) else ()
    found = [each is NUMBER or is_named(each) for each in types]
    return bool(found) and all(found)


def facts_read(model: Model, *nodes: ast.Node) -> list[str]:
    """The names of the facts that the nodes read, `turn` and `part` included, in reading order."""
    meanings = (model.meanings.get(each) for node in nodes for each in node.walk())
    return list(
        dict.fromkeys(
            it.word for it in meanings if isinstance(it, Fact) or it in builtins.CLOCK_FACTS
        )
    )


def check_endings(scope: Scope, scenario: Definition, lines: list[ast.EndingLine]) -> None:
    facts = [line for line in ast.only(ast.Fact, lines) if line.name in scope.model.meanings]
    for fact in facts:
        _check_fact(scope, fact)
    scope = scope.but(on_facts=True)
    for line in lines:
        match line:
            case ast.Assume() | ast.Ends() | ast.Part():
                check_notes(scope, line.body, "ending")
                _on_facts(scope, scenario, line.condition)
            case ast.Victory():
                _check_victory(scope, scenario, line)
            case ast.Report():
                for name in line.names:
                    _check_reported(scope, scenario, name)
            case ast.Fact() | ast.Turns():
                pass
            case _:
                assert_never(line)
    # This comes last, so that reading a fact in the lines above does not count as a question.
    _mark_asking(scope, facts)


def _check_fact(scope: Scope, line: ast.Fact) -> None:
    fact = scope.model.meaning(line.name, Fact)
    fact.names = names_of(fact.owner, fact.type)
    check_notes(scope, line.body, "word")
    if line.formula:
        inner = scope.but(read_only_as="A fact", computes=fact, on_facts=not fact.state)
        check(inner, line.formula, fact.type, f"`{fact}`")
        fact.is_query = any(beyond_facts(scope.model, fact.owner, line.formula))


def _check_reported(scope: Scope, scenario: Definition, name: ast.Word) -> None:
    scope.check_plain(name)
    if fact := scenario.facts.get(name.text):
        scope.model.meanings[name], scope.model.types[name] = fact, fact.type
    else:
        _report_no_fact(scope, scenario, name)


def _report_no_fact(scope: Scope, scenario: Definition, word: ast.Word) -> None:
    member = scenario.members.get(word.text)
    if isinstance(member, Member) and member.role == "state":
        message = f"`{word.text}` is {member.type.described}, which an ending cannot read."
        advice = "Work out a number or a `yes/no` from it in a `fact`, and use that here."
        scope.report(codes.TYPE_MISMATCH, word, message, advice)
    elif word.qualifier is not None and scenario.kind == "campaign":
        message = "A campaign is decided on its own states, and not on one game."
        advice = "Keep this in a `state`, with a step under the game's `play` line."
        scope.report(codes.MISPLACED, word, message, advice)
    elif isinstance(scope.model.meanings.get(word), BuiltIn) and word.text == "last_turn":
        message = "An ending is decided on facts alone, and `last_turn` is not one."
        advice = "Add `fact final_turn: number = last_turn`, and use that here."
        scope.report(codes.MISPLACED, word, message, advice)
    else:
        message = f"There is no fact called `{word.text}`."
        advice = f'Declare it, as in `fact {word.text}: 0..9 "…"`.'
        scope.names.report_misspelt(word, message, iter(scenario.facts), advice)


def _mark_asking(scope: Scope, lines: list[ast.Fact]) -> None:
    if not lines:
        return
    feeds: list[tuple[object, Fact]] = []
    for line in lines:
        sources = (
            (scope.model.meanings.get(it) for it in line.formula.walk())
            if line.formula
            else ["players"]
        )
        fact = scope.model.meanings[line.name]
        feeds += ((it, fact) for it in sources if it == "players" or isinstance(it, Fact))
    for fact in reachable(onward_from(feeds), ["players"]):
        assert isinstance(fact, Fact)
        fact.asks = True


def _on_facts(scope: Scope, scenario: Definition, test: ast.Expr) -> None:
    failures = scope.names.failures
    condition(scope, test)
    if scope.names.failures > failures:
        return
    for node in beyond_facts(scope.model, scenario, test):
        if isinstance(node, ast.Word):
            _report_no_fact(scope, scenario, node)
        elif any(_looks_at_the_game(scope.model, each) for each in node.walk()):
            message = "An ending is decided on facts alone, so it cannot look at the game."
            advice = "Move this into the formula of a `fact`, and use the fact here."
            scope.report(codes.MISPLACED, node, message, advice)
        else:
            message = "An ending can do sums and tests on facts, and this is more than that."
            advice = (
                "`any`, `all`, `count`, `sum`, `min` and `max` work here on `sides`, on a team, "
                "and on a list in brackets. Anything else goes in the formula of a `fact`."
            )
            scope.report(codes.MISPLACED, node, message, advice)
        return


def _looks_at_the_game(model: Model, node: ast.Node) -> bool:
    meaning = model.meanings.get(node)
    if isinstance(meaning, BuiltIn):
        return meaning not in (*builtins.PURE, *builtins.CLOCK_FACTS, builtins.VALUES["sides"])
    is_fixed = meaning is None or isinstance(meaning, Fact | Constant | Local | Side | Term)
    return not is_fixed or isinstance(node, ast.Roll | ast.Agrees)


def _check_victory(scope: Scope, scenario: Definition, table: ast.Victory) -> None:
    fallback: ast.VictoryLine | None = None
    for line in ast.only(ast.VictoryLine, table.body):
        check_notes(scope, line.body, "ending")
        winner_called(scope, line.winner, ("draw", "nobody"))
        if isinstance(line, ast.Ranked):
            # Its sentence quotes these, and so needs their meanings.
            for quoted in filter(None, (line.origin.margin, line.origin.condition)):
                infer(scope, quoted)
        if line.condition:
            _on_facts(scope, scenario, line.condition)
        elif fallback:
            scope.names.report_duplicate("`otherwise`", line, fallback.span)
        else:
            fallback = line


def sources_of(model: Model, *nodes: ast.Node) -> set[object]:
    """The facts, the turn and the part that these read, directly or through formulas on facts."""
    found: set[object] = set()
    pending = list(nodes)
    while pending:
        for meaning in map(model.meanings.get, pending.pop().walk()):
            if isinstance(meaning, Fact | BuiltIn) and meaning not in found:
                found.add(meaning)
                if isinstance(meaning, Fact) and not meaning.is_query:
                    pending += filter(None, [getattr(meaning.node, "formula", None)])
    return found


def reads_the_game(model: Model, *nodes: ast.Node) -> bool:
    return any(isinstance(each, Fact) and each.is_query for each in sources_of(model, *nodes))


def reads_the_clock(model: Model, *nodes: ast.Node) -> bool:
    return not sources_of(model, *nodes).isdisjoint(builtins.CLOCK_FACTS)
