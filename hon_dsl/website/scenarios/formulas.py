"""How a scenario ends, as plain data: for the form on its page, and for the export."""

from typing import Any

from hon_dsl.english import title_of
from hon_dsl.model import Model
from hon_dsl.model.scenarios.endings import sources_of
from hon_dsl.model.symbols import Constant, Definition, Fact, Member, Side, Symbol, Term
from hon_dsl.runtime.lists import LARGEST
from hon_dsl.syntax import ast

Formula = int | bool | str | dict[str, str] | list[Any]
"""A number, a yes or no, a fact's word, a term or a side, or an operator and then its operands."""


def formula(model: Model, expr: ast.Expr) -> Formula:
    """Converts arithmetic on facts, which is all that `beyond_facts` lets through."""

    def applied(operator: str, *operands: ast.Expr) -> Formula:
        return [operator, *(formula(model, each) for each in operands)]

    match expr:
        case ast.Number() | ast.Boolean():
            return expr.value
        case ast.Word():
            symbol = model.meaning(expr, Symbol)
            meant = symbol.value if isinstance(symbol, Constant) else symbol
            if isinstance(meant, Side | Term):
                return {"name": meant.word}
            return meant if isinstance(meant, int) else symbol.word
        case ast.IsKind():
            return applied("!=" if expr.negated else "==", expr.subject, expr.kind)
        case ast.Binary():
            return applied(expr.operator.text, expr.left, expr.right)
        case ast.Not():
            return applied("not", expr.operand)
        case ast.Negative(operand=ast.Number(value=value)):
            return -value
        case ast.Negative():
            return ["-", 0, formula(model, expr.operand)]
        case ast.IfElse():
            return applied("if", expr.condition, expr.then, expr.otherwise)
        case ast.Membership(collection=ast.Between(low=low, high=high)):
            inside = applied("between", expr.item, low, high)
            return ["not", inside] if expr.negated else inside
        case ast.Membership(collection=ast.ListLiteral(items=items)):
            inside = applied("in", expr.item, *items)
            return ["not", inside] if expr.negated else inside
        case ast.Call():
            return applied(model.meaning(expr.name, Symbol).word, *expr.arguments)
    raise AssertionError(expr)


def facts_of(model: Model, scenario: Definition) -> list[Fact]:
    return [model.meaning(line.name, Fact) for line in ast.only(ast.Fact, scenario.body)]


def derivation(fact: Fact) -> ast.Expr | None:
    """A fact's formula, if it follows from other facts. The players report any other fact."""
    assert isinstance(fact.node, ast.Fact)
    return None if fact.is_query else fact.node.formula


def label_of(model: Model, symbol: Fact | Member) -> str:
    assert isinstance(symbol.node, ast.Fact | ast.Input)
    label, scenario = symbol.node.label, symbol.owner
    return model.filled_in(label.text, scenario.pack, scenario.parts[0]) if label else ""


def caption_of(model: Model, symbol: Fact | Member) -> str:
    return label_of(model, symbol) or title_of(symbol.word, symbol.owner.sides)


def limits_of(fact: Fact) -> tuple[int | None, int | None] | None:
    """Its range, with None for an end that is open."""
    if fact.bounds is None:
        return None
    low, high = (None if abs(each) == LARGEST else each for each in fact.bounds)
    return low, high


def scores_of(model: Model, scenario: Definition) -> list[Fact]:
    names = (it for line in ast.only(ast.Report, scenario.body) for it in line.names)
    return list(dict.fromkeys(model.meaning(each, Fact) for each in names))


def optional_facts(model: Model, scenario: Definition) -> set[object]:
    deciders = (it for it in scenario.body if isinstance(it, ast.Ends | ast.Part | ast.Victory))
    each_sides = (it.name for it in ast.only(ast.Fact, scenario.body) if "." in it.name.text)
    spare = sources_of(model, *ast.only(ast.Report, scenario.body), *each_sides)
    return spare - sources_of(model, *deciders)


def later_parts(scenario: Definition) -> list[ast.Part]:
    return sorted(ast.only(ast.Part, scenario.body), key=lambda part: part.number.value)


def victory_lines(scenario: Definition) -> list[ast.VictoryLine]:
    tables = ast.only(ast.Victory, scenario.body)
    return [line for table in tables for line in ast.only(ast.VictoryLine, table.body)]


def endings_data(model: Model, scenario: Definition) -> dict[str, Any]:
    """The endings as data, in the order of their lines, by which the page finds their words."""

    def optional(expr: ast.Expr | None) -> Formula | None:
        return formula(model, expr) if expr else None

    def ends(when: str) -> list[Formula]:
        lines = ast.only(ast.Ends, scenario.body)
        return [formula(model, it.condition) for it in lines if it.keyword.text == when]

    openers = [None, *(part.condition for part in later_parts(scenario))]
    return {
        "parts": [
            {"turns": turns, "begins_if": optional(opener)}
            for turns, opener in zip(scenario.turns, openers, strict=True)
        ],
        "is_open_ended": scenario.is_open_ended,
        "teams": [{"name": team, "sides": list(it)} for team, it in scenario.teams.items()],
        "scores": [each.word for each in scores_of(model, scenario)],
        "facts": [
            {
                "name": fact.word,
                "label": label_of(model, fact) or None,
                "range": (limits := limits_of(fact)) and list(limits),
                "names": list(fact.names) or None,
                "formula": optional(derivation(fact)),
            }
            for fact in facts_of(model, scenario)
        ],
        "assumptions": [formula(model, it.condition) for it in ast.only(ast.Assume, scenario.body)],
        "ends_early": ends("early"),
        "ends_at_once": ends("at once"),
        "victory": [
            {
                "winner": line.winner.text,
                "tier": line.tier.text if line.tier else None,
                "condition": optional(line.condition),
            }
            for line in victory_lines(scenario)
        ],
    }
