"""Facts, assumptions, endings and the victory table."""

from collections.abc import Iterator
from typing import assert_never

from hon_dsl.diagnostics import codes
from hon_dsl.model import builtins
from hon_dsl.model.cycles import onward_from, reachable
from hon_dsl.model.expressions import check, condition
from hon_dsl.model.members import add_member
from hon_dsl.model.model import Model
from hon_dsl.model.placement import check_notes
from hon_dsl.model.scope import Scope
from hon_dsl.model.symbols import BuiltIn, Constant, Definition, Fact
from hon_dsl.model.types import NUMBER, UNKNOWN, YES_NO
from hon_dsl.model.words import side_called
from hon_dsl.syntax import ast

# This is a closed list, so that a new sort of expression cannot reach the prover unnoticed.
_ARITHMETIC = (ast.Number, ast.Boolean, ast.Binary, ast.Not, ast.Negative, ast.IfElse, ast.Keyword)
_FUNCTIONS = tuple(builtins.VALUES[word] for word in ("min", "max", "abs"))


def declare_fact(scope: Scope, scenario: Definition, line: ast.Fact) -> None:
    fact = Fact(line.name.text, scenario.pack, line, YES_NO, owner=scenario)
    if isinstance(line.range, ast.Bounds):
        low, high = line.range.low.value, line.range.high.value
        fact.type, fact.bounds = NUMBER, (low, high)
        if low > high:
            message = "This range is empty: its smaller end comes first."
            scope.report(codes.OUT_OF_RANGE, line.range, message, f"Write `{high}..{low}`.")
    if fact.word == "turn" or (fact.word == "part" and len(scenario.turns) > 1):
        scope.names.report_duplicate(f"The fact `{fact}`", line.name, None)
    else:
        add_member(scope, line.name, fact)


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
        elif isinstance(node, ast.Membership) and _is_numbers(model, node.collection):
            pending += (*reversed(node.collection.children()), node.item)
        elif not isinstance(node, ast.Word) or not (
            isinstance(meaning, Fact)
            or (isinstance(meaning, Constant) and meaning.type in (NUMBER, YES_NO, UNKNOWN))
            or meaning in builtins.CLOCK_FACTS[: len(scenario.turns) or 1]
        ):
            yield node


def _is_numbers(model: Model, expr: ast.Expr) -> bool:
    items = expr.items if isinstance(expr, ast.ListLiteral) else ()
    return bool(items) and all(model.types.get(each) is NUMBER for each in items)


def facts_read(model: Model, *nodes: ast.Node) -> list[str]:
    """The names of the facts that the nodes read, `turn` and `part` included, in reading order."""
    meanings = (model.meanings.get(each) for node in nodes for each in node.walk())
    return list(
        dict.fromkeys(
            it.word for it in meanings if isinstance(it, Fact) or it in builtins.CLOCK_FACTS
        )
    )


def check_endings(scope: Scope, lines: list[ast.EndingLine]) -> None:
    facts = [line for line in ast.only(ast.Fact, lines) if line.name in scope.model.meanings]
    for fact in facts:
        _check_fact(scope, fact)
    for line in lines:
        match line:
            case ast.Assume() | ast.Ends() | ast.Part():
                check_notes(scope, line.body, "ending")
                _on_facts(scope, line.condition)
            case ast.Victory():
                _check_victory(scope, line)
            case ast.Fact() | ast.Turns():
                pass
            case _:
                assert_never(line)
    # This comes last, so that reading a fact in the lines above does not count as a question.
    _mark_asking(scope, facts)


def _check_fact(scope: Scope, line: ast.Fact) -> None:
    fact = scope.model.meaning(line.name, Fact)
    check_notes(scope, line.body, "word")
    if line.formula:
        check(scope.but(read_only_as="A fact", computes=fact), line.formula, fact.type, f"`{fact}`")
        fact.is_query = any(beyond_facts(scope.model, fact.owner, line.formula))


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


def _on_facts(scope: Scope, test: ast.Expr) -> None:
    assert scope.scenario
    failures = scope.names.failures
    condition(scope, test)
    if scope.names.failures > failures:
        return
    for node in beyond_facts(scope.model, scope.scenario, test):
        if isinstance(node, ast.Word):
            members = scope.scenario.members.items()
            scope.names.report_misspelt(
                node,
                f"There is no fact called `{node.text}`.",
                (word for word, each in members if isinstance(each, Fact)),
                f'Declare it, as in `fact {node.text}: 0..9 "…"`.',
            )
        else:
            scope.report(
                codes.MISPLACED,
                node,
                "An ending is decided on facts alone, so it cannot look at the game.",
                "Move this into the formula of a `fact`, and use the fact here.",
            )
        return


def _check_victory(scope: Scope, table: ast.Victory) -> None:
    fallback: ast.VictoryLine | None = None
    for line in ast.only(ast.VictoryLine, table.body):
        check_notes(scope, line.body, "ending")
        side_called(scope, line.winner, ("draw", "nobody"))
        if line.condition:
            _on_facts(scope, line.condition)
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
