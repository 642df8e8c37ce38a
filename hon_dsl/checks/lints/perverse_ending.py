import re
from collections.abc import Iterator

from hon_dsl.checks.queries import find_all, name_looked_up, symbol_uses, valid_scenarios
from hon_dsl.diagnostics import Code, Diagnostic
from hon_dsl.model import Model
from hon_dsl.model.symbols import Definition, Fact, Pack, Side, every_line
from hon_dsl.syntax import ast

CODE = Code(
    "perverse-ending",
    "warning",
    "A side loses the game by succeeding, such as by taking an objective that ends it.",
    """
    The game stops when a side takes something or eliminates an enemy piece, but the victory table
    does not read that fact, and the side has no other way to have won by then. Only facts of the
    forms `piece.attribute == side` and `not named("…").in_play` are judged. If the side is meant to
    lose that way, say so with a victory line.
    """,
    bad="""
    scenario "The Ford":
      sides us, germany
      turns 4
      map:
        row "C1-A"
        place house: objective at (2, 2)
        place yard: objective at (5, 5)
      fact house_taken: yes/no = house.holder == germany "The Germans hold the house"
      fact yard_taken: yes/no = yard.holder == germany "The Germans hold the yard"
      ends at once if house_taken or yard_taken
      victory:
        germany if house_taken
        us otherwise
    """,
    good="""
    scenario "The Ford":
      sides us, germany
      turns 4
      map:
        row "C1-A"
        place house: objective at (2, 2)
        place yard: objective at (5, 5)
      fact house_taken: yes/no = house.holder == germany "The Germans hold the house"
      fact yard_taken: yes/no = yard.holder == germany "The Germans hold the yard"
      ends at once if house_taken or yard_taken
      victory:
        germany if house_taken or yard_taken
        us otherwise
    """,
)


def check(model: Model, pack: Pack) -> Iterator[Diagnostic]:
    for scenario in valid_scenarios(model, pack):
        if len(scenario.sides) == 2 and ast.only(ast.Ends, scenario.body):
            yield from _in_scenario(model, scenario)


def _in_scenario(model: Model, scenario: Definition) -> Iterator[Diagnostic]:
    ends = [it for line in ast.only(ast.Ends, scenario.body) for it in _disjuncts(line.condition)]
    written, ending_words = {each.span.text for each in ends}, set(ends)
    uses = symbol_uses(model, scenario.node)
    read_elsewhere = {symbol for word, symbol in uses if word not in ending_words}
    lines = find_all(scenario.node, ast.VictoryLine)
    if {line.winner.text for line in lines} != set(scenario.sides):
        return
    for side in scenario.sides:
        own = [line.condition for line in lines if line.winner.text == side]
        ways = [way for condition in own if condition for way in _disjuncts(condition)]
        # Another ending is sure to be the side's loss only if each of its wins ends the game too.
        if not all(own) or not all(way.span.text in written for way in ways):
            continue
        spared, enemies = _words_of_goals(model, ways), _enemies(scenario, side)
        for end in ends:
            fact = model.meanings.get(end)
            if not isinstance(fact, Fact) or fact in read_elsewhere:
                continue
            formula = fact.node.formula if isinstance(fact.node, ast.Fact) else None
            victim = _eliminated(model, formula)
            # Where the goal is to take that piece alive, its death is rightly a defeat.
            is_kill = victim in enemies and spared.isdisjoint(_words(f"{victim} {fact}"))
            if is_kill or _holder(model, formula) == side:
                yield Diagnostic(
                    CODE,
                    end.span,
                    f"`{fact}` is a success for `{side}`, yet ends the game in its defeat.",
                    f"Say who wins then, as in `{side} if {fact}`, or do not end the game on it.",
                )


def _disjuncts(condition: ast.Expr) -> list[ast.Expr]:
    if isinstance(condition, ast.Binary) and condition.operator.text == "or":
        return _disjuncts(condition.left) + _disjuncts(condition.right)
    return [condition]


def _holder(model: Model, formula: ast.Expr | None) -> str | None:
    match formula:
        case ast.Binary(left=ast.Field(), operator=ast.Keyword(text="=="), right=right):
            return side.word if isinstance(side := model.meanings.get(right), Side) else None
    return None


def _eliminated(model: Model, formula: ast.Expr | None) -> str | None:
    match formula:
        case ast.Not(operand=ast.Field(owner=piece, name=ast.Word(text="in_play"))):
            return name_looked_up(model, piece)
    return None


def _enemies(scenario: Definition, side: str) -> set[str]:
    names = {
        army.side.text == side: {line.name for line in every_line(lines)}
        for army, lines in scenario.armies.items()
    }
    return names.get(False, set()) - names.get(True, set())


def _words_of_goals(model: Model, ways: list[ast.Expr]) -> set[str]:
    meanings = {model.meanings.get(node) for way in ways for node in way.walk()}
    facts = (it.node for it in meanings if isinstance(it, Fact) and it.node)
    return {word for fact in facts for word in _words(fact.span.text)}


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]{4,}", text.casefold())
