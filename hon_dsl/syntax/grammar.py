"""grammar/hon.lark, compiled once by Lark into an LALR table of plain data."""

from dataclasses import dataclass
from functools import cache
from typing import Any, Literal, NamedTuple

from hon_dsl.bundled import GRAMMAR
from hon_dsl.cache import disk_cached

END = "$END"


class Child(NamedTuple):
    position: int
    symbol: str
    is_terminal: bool


class Rule(NamedTuple):
    """One production of the grammar, and what reducing by it builds."""

    origin: str
    length: int
    name: str
    """The name by which `building.builder` finds the node to build."""
    children: tuple[Child | None, ...]
    """The symbols that it keeps, with None for each optional one that is absent."""
    shape: Literal["node", "node unless alone", "spliced", "unit"]
    """A `spliced` rule hands its children to its parent, and a `unit` rule stands for its child."""


@dataclass(frozen=True)
class Grammar:
    states: list[dict[str, int | Rule]]
    """For each symbol, the state to go to or the rule to reduce by."""
    start: int
    literals: dict[str, str]
    """The terminal of each keyword and punctuation mark."""
    spellings: dict[str, str]
    """The keyword or punctuation mark of each terminal that has one."""
    patterns: dict[str, str]
    """The regular expression of each other terminal, from the highest priority down."""
    reserved: frozenset[str]


def load_lark(**options: Any) -> Any:
    from lark import Lark

    text = GRAMMAR.read_text(encoding="utf-8")
    return Lark(text, parser="lalr", lexer="basic", start=["start", "reserved"], **options)


@cache
def grammar() -> Grammar:
    return disk_cached("grammar", _compiled)


def _compiled() -> Grammar:
    lark = load_lark()
    table = lark.parse_interactive("", "start").parser_state.parse_conf
    rules = {each: _rule(each) for each in lark.rules}
    terminals = sorted(lark.terminals, key=lambda each: -each.priority)
    literals = {str(it.pattern.value): str(it.name) for it in terminals if it.pattern.type == "str"}
    return Grammar(
        [
            {str(symbol): rules.get(what, what) for symbol, (_, what) in table.states[n].items()}
            for n in range(len(table.states))
        ],
        table.start_state,
        literals,
        {terminal: text for text, terminal in literals.items()},
        {str(it.name): it.pattern.to_regexp() for it in terminals if it.pattern.type != "str"},
        frozenset(str(it.expansion[0].name) for it in lark.rules if it.origin.name == "reserved"),
    )


def _rule(rule: Any) -> Rule:
    options, symbols = rule.options, iter(enumerate(rule.expansion))
    children: list[Child | None] = []
    for is_absent in options.empty_indices or [False] * len(rule.expansion):
        if is_absent:
            children.append(None)
            continue
        index, symbol = next(symbols)
        if options.keep_all_tokens or not (symbol.is_term and symbol.filter_out):
            children.append(Child(index, str(symbol.name), symbol.is_term))
    origin = str(rule.origin.name)
    name = str(rule.alias or options.template_source or origin)
    made = Rule(origin, len(rule.expansion), name, tuple(children), "node")
    is_transparent = origin.startswith("_") or (options.expand1 and not rule.alias)
    if not is_transparent:
        return made
    only = children[0] if len(children) == made.length == 1 else None
    if only and not only.is_terminal and (origin[0] == "_" or only.symbol[0] != "_"):
        return made._replace(shape="unit")
    return made._replace(shape="spliced" if origin[0] == "_" else "node unless alone")
