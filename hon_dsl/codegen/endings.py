"""The facts and the victory table of a scenario or a campaign."""

from typing import assert_never

from hon_dsl.model import builtins
from hon_dsl.model.scenarios.endings import facts_read
from hon_dsl.model.symbols import Definition, Fact, Part
from hon_dsl.runtime.lists import LARGEST
from hon_dsl.syntax import ast

from .clauses import Clauses
from .escaping import snake, string
from .function import Function, one_line
from .references import References, call, tuple_of
from .steps import Steps


def fact_declarations(refs: References, scenario: Definition) -> list[str]:
    clock = {"turn": LARGEST if scenario.is_open_ended else max(scenario.turns)}
    clock |= {"part": len(scenario.turns)} if scenario.turns[1:] else {}
    lines = [
        f"module.fact(rt.Fact[int]({string(word)}, (1, {_bound(last)}), is_clock=True))"
        for word, last in clock.items()
    ]
    for line in ast.only(ast.Fact, scenario.body):
        fact = refs.model.meaning(line.name, Fact)
        bounds = [tuple_of(map(_bound, fact.bounds))] if fact.bounds else []
        label = (
            string(refs.model.filled_in(line.label.text, scenario.pack, scenario.parts[0]))
            if line.label
            else None
        )
        made = call(
            f"rt.Fact[{refs.annotation(fact.type)}]",
            string(fact.word),
            *bounds,
            label=label,
            names=tuple_of(map(string, fact.names)),
        )
        lines.append(f"{refs.identifier(fact)} = module.fact({made})")
    reported = (it.text for line in ast.only(ast.Report, scenario.body) for it in line.names)
    if scores := dict.fromkeys(reported):
        lines.append(f"module.endings.scores = {tuple_of(map(string, scores))}")
    return lines


def _bound(number: int) -> str:
    return {LARGEST: "rt.LARGEST", -LARGEST: "-rt.LARGEST"}.get(number, str(number))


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
                case ast.Team() | ast.Report() | ast.SideDeck():
                    pass  # It is part of the `layout`, or of the declarations of the facts.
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
            symbol = scenario.facts.get(word) or builtins.VALUES[word]
            steps.out.parameters.append(
                f"{steps.bind(symbol)}: {self.refs.annotation(symbol.type)}"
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
            team = tuple_of(map(string, self.part.definition.teams.get(line.winner.text, ())))
            result = call(
                "rt.Result",
                string(line.winner.text),
                tier=tier,
                line=str(line.span.line),
                team=team,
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
