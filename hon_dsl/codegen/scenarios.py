"""A scenario's layout, facts and victory table, and a campaign's carry-overs."""

from typing import assert_never

from hon_dsl.model import builtins
from hon_dsl.model.scenarios.endings import facts_read
from hon_dsl.model.scenarios.maps import board_of
from hon_dsl.model.symbols import ArmyLine, Blueprint, Definition, Fact, Member, Part, Symbol
from hon_dsl.model.types import NUMBER
from hon_dsl.runtime.board import Position
from hon_dsl.syntax import ast

from .clauses import Clauses
from .escaping import snake, string
from .function import Function, one_line
from .references import References, call, dict_of, tuple_of
from .steps import Steps, at_least


def fixed_rule_ref(
    refs: References, name: ast.Node, arguments: tuple[ast.Expr, ...], markers: int | None = None
) -> str:
    given = tuple_of(refs.literal(refs.model.constants[each]) for each in arguments)
    definition = refs.name(refs.model.meaning(name, Definition))
    return call(
        "rt.RuleRef", definition, arguments=given, markers=None if markers is None else str(markers)
    )


def counter(refs: References, *blueprints: Blueprint) -> str:
    """The code for a counter. Each blueprint overrides those before it."""
    settings = {
        refs.field(it): at_least(it, refs.literal(refs.model.constants[value]))
        for each in blueprints
        for it, value in each.settings.items()
    }
    bears = {refs.model.meanings[it.name]: it for each in blueprints for it in each.bears}
    return call(
        "rt.Counter",
        refs.annotation(blueprints[-1].kind),
        fields=dict_of(settings.items()),
        bears=tuple_of(
            fixed_rule_ref(refs, it.name, it.arguments, it.copies.value if it.copies else None)
            for it in bears.values()
        ),
    )


def zone(refs: References, spaces: tuple[Position, ...]) -> str:
    """Its spaces as rectangles, in the same order."""
    rows: list[tuple[Position, Position]] = []
    for space in spaces:
        joins = rows and rows[-1][1] == (space.x - 1, space.y)
        rows.append((rows.pop()[0] if joins else space, space))
    boxes: list[tuple[Position, Position]] = []
    for first, last in rows:
        joins = boxes and boxes[-1][0].x == first.x and boxes[-1][1] == (last.x, last.y - 1)
        boxes.append((boxes.pop()[0] if joins else first, last))
    items = [
        refs.literal(first)
        if first == last
        else call("*rt.rectangle", refs.literal(first), refs.literal(last))
        for first, last in boxes
    ]
    return items[0][1:] if len(items) == 1 < len(spaces) else tuple_of(items)


def layout(refs: References, scenario: Definition) -> str:
    model, body = refs.model, scenario.body
    lines = [line for each in ast.only(ast.Map, body) for line in each.body]
    rows = tuple_of(
        tuple_of(call("rt.MapTile", string(it.name), turned=str(it.turned or "")) for it in row)
        for row in board_of(scenario).rows_of_tiles
    )
    zones: dict[str, list[str]] = {}
    for line in ast.only(ast.Zone, lines):
        if line.side:
            zones.setdefault(line.side.text, []).append(
                string(refs.field(model.meanings[line.name]))
            )
    initiative = [line.side.text for line in ast.only(ast.Initiative, body)] or list(scenario.sides)
    return call(
        "rt.Layout",
        sides=tuple_of(map(string, scenario.sides)),
        turns=refs.literal(tuple(scenario.turns)),
        initiative=string(initiative[0]),
        board=None if rows == "()" else f"rt.Board({rows})",
        zones=dict_of((side, tuple_of(fields)) for side, fields in zones.items()),
        placements=tuple_of(_placement(refs, each) for each in ast.only(ast.Placement, lines)),
        armies=dict_of(
            (army.side.text, _entries(refs, it)) for army, it in scenario.armies.items()
        ),
    )


def _placement(refs: References, line: ast.Placement) -> str:
    blueprint, where = refs.model.blueprints[line.piece], line.piece.where
    at = refs.literal(refs.model.constants[where]) if where else "()"
    field = string(refs.field(refs.model.meanings[line.name])) if line.name else None
    return call("rt.Placement", counter(refs, blueprint), string(blueprint.name), at, field=field)


def _entries(refs: References, lines: tuple[ArmyLine, ...]) -> str:
    return tuple_of(
        call(
            "rt.Entry",
            string(line.keyword),
            string(line.name),
            copies=str(line.copies or ""),
            price=str(line.price or ""),
            counter=counter(refs, line.blueprint) if line.blueprint else None,
            option=refs.name(line.option) if line.option else None,
            holds=_entries(refs, line.holds),
        )
        for line in lines
    )


def fact_declarations(refs: References, scenario: Definition) -> list[str]:
    clock = {"turn": max(scenario.turns)} | (
        {"part": len(scenario.turns)} if scenario.turns[1:] else {}
    )
    lines = [
        f"module.fact(rt.Fact[int]({string(word)}, (1, {last}), is_clock=True))"
        for word, last in clock.items()
    ]
    for line in ast.only(ast.Fact, scenario.body):
        fact = refs.model.meaning(line.name, Fact)
        bounds = [refs.literal(fact.bounds)] if fact.bounds else []
        label = (
            string(refs.model.filled_in(line.label.text, scenario.pack, scenario.parts[0]))
            if line.label
            else None
        )
        made = call(
            f"rt.Fact[{refs.annotation(fact.type)}]", string(fact.word), *bounds, label=label
        )
        lines.append(f"{refs.identifier(fact)} = module.fact({made})")
    return lines


class Endings(Clauses):
    """The formulas of one scenario. Those on facts alone are plain functions of those facts."""

    def __init__(self, refs: References, part: Part) -> None:
        super().__init__(refs, part)
        self.declarations: list[str] = []
        """The statements that its functions need at the top of the module."""

    def functions(self) -> list[Function]:
        found: list[Function] = []
        lines = [it for it in self.part.body if isinstance(it, ast.ScenarioLine)]
        # The runtime takes the parts in the order of their functions.
        for line in sorted(lines, key=lambda it: it.number.value if type(it) is ast.Part else 0):
            match line:
                case ast.Fact():
                    found += [self._formula(line, line.formula)] if line.formula else []
                case ast.Assume():
                    text = string(one_line(line.condition))
                    found.append(self._test(line, "assumption", "assume", text))
                case ast.Ends():
                    role = f"ends {line.keyword.text}"
                    found.append(self._test(line, role, role))
                case ast.Part():
                    found.append(self._test(line, f"opens part {line.number.value}", "part"))
                case ast.Victory():
                    found.append(self._victory(line))
                case ast.Sides() | ast.Turns() | ast.Initiative() | ast.Map() | ast.Army():
                    pass  # It is part of the `layout`.
                case _:
                    assert_never(line)
        return found

    def _test(
        self, line: ast.Assume | ast.Ends | ast.Part, name: str, role: str, text: str | None = None
    ) -> Function:
        steps = self._on_facts(name, string(role), line, "bool", text)
        steps.out.emit(f"return {steps.of(line.condition)}", line)
        return steps.out

    def _on_facts(
        self, name: str, role: str, source: ast.Node, returns: str, text: str | None = None
    ) -> Steps:
        scenario, steps = self.part.definition, Steps(self.refs, source, self.part)
        steps.out = Function(self.identifiers.take(snake(name)), [], returns)
        steps.on_facts = True
        reads = facts_read(self.model, source)
        for word in reads:
            symbol: Symbol = (
                scenario.members[word]
                if isinstance(scenario.members.get(word), Fact)
                else builtins.VALUES[word]
            )
            steps.out.parameters.append(
                f"{steps.bind(symbol)}: {'int' if symbol.type is NUMBER else 'bool'}"
            )
        steps.out.decorator = call(
            "module.on_facts",
            role,
            line=str(source.span.line),
            reads=tuple_of(map(string, reads)),
            text=text,
        )
        return steps

    def _formula(self, line: ast.Fact, formula: ast.Expr) -> Function:
        fact = self.model.meaning(line.name, Fact)
        name, returns = f"compute {fact}", self.refs.annotation(fact.type)
        if fact.is_query:
            steps = self.start(formula, name)
            read = (self.model.meanings.get(each) for each in formula.walk())
            words = dict.fromkeys(each.word for each in read if isinstance(each, Fact))
            reads = tuple_of(map(string, words))
            steps.out.decorator = call("module.query", self.refs.identifier(fact), reads=reads)
            steps.out.returns = returns
        else:
            steps = self._on_facts(name, self.refs.identifier(fact), formula, returns)
        steps.out.emit(f"return {steps.of(formula)}", line)
        return steps.out

    def _victory(self, table: ast.Victory) -> Function:
        steps = self._on_facts("victory", '"victory"', table, "rt.Result")
        results: list[str] = []
        fallback = None
        steps.out.emit("held = 0")
        for line in ast.only(ast.VictoryLine, table.body):
            tier = string(line.tier.text) if line.tier else None
            result = call(
                "rt.Result", string(line.winner.text), tier=tier, line=str(line.span.line)
            )
            if line.condition is None:
                fallback = result
            else:
                with steps.out.block(f"if {steps.of(line.condition)}", line):
                    steps.out.emit(f"held += 1 << {len(results)}")
                results.append(result)
        name = self.identifiers.take("VICTORY")
        self.declarations.append(
            f"{name} = {call('rt.VictoryTable', *results, otherwise=fallback)}"
        )
        steps.out.description = "Each line that holds sets its bit, and the bits give the result."
        steps.out.emit(f"return {name}[held]")
        return steps.out


def campaign(refs: References, part: Part) -> tuple[list[Function], list[str]]:
    """A campaign's functions, and the statements that follow them in its module."""
    assert refs.unit
    functions, plays = [], []
    for line in ast.only(ast.Play, part.body):
        scenario = refs.model.meaning(line.scenario, Definition)
        carry_over = None
        if line.inputs:
            steps = Steps(refs, line, part)
            steps.in_campaign = True
            carry_over = refs.unit.identifiers.take(snake(f"carry into {scenario.name}"))
            steps.out = Function(carry_over, ["history: rt.History"], "dict[str, object]")
            given = (
                (refs.model.meaning(it.name, Member).word, steps.of(it.value)) for it in line.inputs
            )
            steps.out.emit(f"return {dict_of(given)}", line)
            functions.append(steps.out)
        plays.append(call("rt.Play", refs.name(scenario), carry_over=carry_over))
    deciders = (
        refs.model.meaning(it.scenario, Definition) for it in ast.only(ast.DecidedBy, part.body)
    )
    return functions, [
        f"module.plays = [{', '.join(plays)}]",
        *(f"module.decided_by = {refs.name(each)}" for each in deciders),
    ]
