"""The grammar builds exactly the nodes that the unions of the syntax tree name."""

from typing import get_args, get_type_hints

import pytest
from support.unions import classes_in

from hon_dsl.diagnostics import Source
from hon_dsl.syntax import ast
from hon_dsl.syntax.building import builder, leaf
from hon_dsl.syntax.grammar import Rule, grammar
from hon_dsl.syntax.scanner import scan

RULES = {it for state in grammar().states for it in state.values() if isinstance(it, Rule)}
RESHAPED = {
    "boolean": ast.Boolean,
    "broken": ast.Broken,
    "element": ast.Element,
    "kind_first_entry": ast.Entry,
    "mark": ast.Note,
    "otherwise_line": ast.VictoryLine,
    "recruit": ast.Entry,
    "selection": ast.Comprehension,
    "stage": ast.Stage,
    "tell_everyone": ast.Tell,
}
"""What each rule builds whose builder is a function, and not the class itself."""
TOKENS = {"NAME": "a", "NUMBER": "1", "DECIMAL": "1.5", "STRING": '"a"'}
TOKENS["QUALIFIED_STRING"] = '"a"."b"'


def built_by(symbol, seen):
    """The classes that a nonterminal can build. A rule with no builder stands as its name."""
    rules = [each for each in RULES if each.origin == symbol]
    assert rules, symbol
    seen.add(symbol)
    for rule in rules:
        is_alone = rule.shape == "node unless alone" and len(rule.children) == 1
        if rule.shape in ("unit", "spliced") or is_alone or rule.name == "group":
            for child in rule.children:
                if child.is_terminal:
                    [lexeme] = scan(text := TOKENS[child.symbol])
                    yield type(leaf(Source("", "", text), child.symbol, lexeme))
                elif child.symbol not in seen:
                    yield from built_by(child.symbol, seen)
        else:
            yield RESHAPED.get(rule.name) or builder(rule.name) or rule.name


def lines_of(node):
    return get_args(get_type_hints(node)["body"])[0]


@pytest.mark.parametrize(
    ("symbols", "union"),
    [
        ("_declaration", ast.Declaration),
        ("_member broken", ast.Member),
        ("_step broken", ast.Step),
        ("_map_line broken", ast.MapLine),
        ("_army_line broken", ast.ArmyLine),
        ("_box_line broken", lines_of(ast.Box)),
        ("_item_line broken", ast.ItemLine),
        ("_deck_line broken", lines_of(ast.Deck)),
        ("_face_line broken", ast.FaceLine),
        ("_pack_line broken", lines_of(ast.Pack)),
        ("_kind_line broken", lines_of(ast.Kind)),
        ("_table_line broken", lines_of(ast.Victory)),
        ("_odds_line broken", ast.ExampleLine),
        ("_example_line vary chance broken", ast.ExampleLine),
        ("_given", ast.Given),
        ("_when", ast.When),
        ("_then", ast.Then),
        ("expr", ast.Expr),
        ("type", ast.TypeName),
    ],
)
def test_a_rule_builds_the_nodes_of_its_union(symbols, union):
    built = {each for symbol in symbols.split() for each in built_by(symbol, set())}
    # Shorthand is spelt out before any later stage sees it.
    assert built - classes_in(ast.Shorthand) == classes_in(union)
