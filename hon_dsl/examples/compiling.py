"""An example to a Python function that drives a `Run`."""

from collections.abc import Iterator
from contextlib import ExitStack
from functools import singledispatchmethod

from hon_dsl.codegen.clauses import moment_key
from hon_dsl.codegen.escaping import Namer, string
from hon_dsl.codegen.function import Function
from hon_dsl.codegen.naming import Naming, Unit
from hon_dsl.codegen.package import render
from hon_dsl.codegen.references import References, call, dict_of, tuple_of
from hon_dsl.codegen.scenarios import counter, fixed_rule_ref
from hon_dsl.codegen.steps import Steps
from hon_dsl.model.symbols import (
    Blueprint,
    BuiltIn,
    Definition,
    Example,
    Fact,
    Input,
    Local,
    MadeUp,
    Pack,
)
from hon_dsl.syntax import ast

from .campaign_history import formulas_on_paper

_COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")


def examples_module(
    naming: Naming, pack: Pack, examples: list[Example], places: list[ast.Node]
) -> str:
    """The code refers to a place in an example by its index in `places`, to which this adds."""
    refs = References(naming, Unit(Pack(pack.source), "", "", "", Namer(parent=naming.everywhere)))
    functions = [
        _Example(refs, each, places).function(f"example_{n}") for n, each in enumerate(examples)
    ]
    visible = (*pack.sees, pack)
    counters = [(it.name, _made_up(refs, it)) for each in visible for it in each.made_up_counters]
    inputs = [
        (refs.model.meaning(line.name, Input).key, refs.literal(refs.model.constants[line.value]))
        for each in visible
        for line in each.made_up_inputs
    ]
    return render(
        "module",
        f"The examples of {pack}.",
        opening=[f"COUNTERS = {dict_of(counters)}", f"INPUTS = {dict_of(inputs)}"],
        classes=[],
        declarations=[],
        functions=functions,
        closing=[f"EXAMPLES = {tuple_of(each.name for each in functions)}"],
        imports=refs.imports("."),
    )


def _made_up(refs: References, made_up: MadeUp) -> str:
    chain: list[Blueprint] = [refs.model.blueprints[made_up.node.piece]]
    while base := chain[0].base:
        chain.insert(0, refs.model.blueprints[base.node.piece])
    return counter(refs, *chain)


def _conjuncts(test: ast.Expr) -> Iterator[ast.Expr]:
    if isinstance(test, ast.Binary) and test.operator.text == "and":
        yield from _conjuncts(test.left)
        yield from _conjuncts(test.right)
    else:
        yield test


class _Example(Steps):
    def __init__(self, refs: References, example: Example, places: list[ast.Node]) -> None:
        super().__init__(refs, example.node, example.part)
        self.example = example
        self.places = places
        self.in_campaign = bool(example.part and example.part.definition.kind == "campaign")

    def function(self, name: str) -> Function:
        self.out = Function(name, ["run"])
        used = [it for line in ast.only(ast.Uses, self.example.node.body) for it in line.references]
        uses = tuple_of(fixed_rule_ref(self.refs, each.name, each.arguments) for each in used)
        self.out.emit(f"game = {call('run.begin', uses)}")
        if self.example.part and self.in_campaign:
            self._history(self.example.part.definition)
        first_when = next(iter(self.example.node.plays), None)
        with ExitStack() as blocks:
            for line in self.example.node.body:
                if line is first_when and isinstance(self.example.node, ast.Odds):
                    blocks.enter_context(self.out.block("for _ in run.every_fall()"))
                if not isinstance(line, ast.Uses | ast.Note | ast.GivenSides):
                    self.at(line)
                    self.line(line)
        return self.out

    def _history(self, campaign: Definition) -> None:
        self.out.emit("history = run.history")
        for line in ast.only(ast.Play, campaign.body):
            scenario = self.model.meaning(line.scenario, Definition)
            for word, formula in formulas_on_paper(self.model, scenario):
                key = self._key(scenario, word)
                self.out.emit(f"history.formulas[{key}] = lambda: {self.of(formula)}")

    def _key(self, scenario: Definition, word: str) -> str:
        return f"{self.refs.name(scenario)}, {string(word)}"

    def at(self, place: ast.Node) -> None:
        self.out.emit(f"run.at({len(self.places)})")
        self.places.append(place)

    def run(self, method: str, *arguments: str) -> None:
        self.out.emit(call(f"run.{method}", *arguments))

    @singledispatchmethod
    def line(self, line: ast.Node) -> None:
        raise TypeError(line)

    @line.register
    def _vary(self, line: ast.Vary) -> None:
        values = self.refs.literal(self.model.constants[line.values])
        self.out.emit(f"{self.declare(line.name)} = {call('run.pick', values)}")

    @line.register
    def _chance(self, line: ast.Chance) -> None:
        self.run("tally", string(line.label.text), self.of(line.condition))

    @line.register
    def _piece(self, line: ast.GivenPiece) -> None:
        blueprint = self.model.blueprints[line.piece]
        base = _made_up(self.refs, blueprint.base) if blueprint.base else None
        made = call(
            "run.piece",
            string(line.name.text),
            self.refs.annotation(blueprint.kind),
            string(blueprint.name),
            base=base,
            **self.details(line.piece),
        )
        self.out.emit(f"{self.declare(line.name)} = {made}")

    @line.register
    def _values(self, line: ast.GivenValues) -> None:
        for given in line.assignments:
            symbol, value = self.model.meanings[given.name], self.of(given.value)
            if isinstance(symbol, Local):
                self.out.emit(f"{self.bind(symbol)} = {value}")
            elif self.in_campaign and symbol.node is None:
                self.out.emit(f"history.winners[{self.refs.name(symbol.owner)}] = {value}")
            elif self.in_campaign:
                self.out.emit(f"history.given[{self._key(symbol.owner, symbol.word)}] = {value}")
            elif isinstance(symbol, Fact):
                self.run("give_fact", string(symbol.word), value)
            elif isinstance(symbol, BuiltIn):
                self.run("set_clock", string(symbol.word), value)
            elif isinstance(symbol, Input):
                self.run(
                    "give_input", string(symbol.key), tuple_of(self.all_of(given.arguments)), value
                )
            else:
                self.out.emit(f"{self.read(symbol, ()).text} = {value}")

    @line.register
    def _rolls(self, line: ast.GivenRolls) -> None:
        self.run("table.dice.give", *self.all_of(line.faces))

    @line.register
    def _answers(self, line: ast.GivenAnswers) -> None:
        self.run("table.answers.give", *self.all_of(line.answers))

    @line.register
    def _clock(self, line: ast.GivenClock) -> None:
        for setting in line.settings:
            if isinstance(setting, ast.PhaseSetting):
                self.run("set_clock", '"phase"', f"rt.Phase({string(setting.phase.text)})")
            elif isinstance(setting, ast.TurnSetting):
                self.run("set_clock", '"turn"', self.of(setting.turn))
            else:
                self.run("set_clock", '"part"', self.of(setting.part))

    @line.register
    def _first(self, line: ast.GivenFirst) -> None:
        names = (self.model.meaning(each.name, Definition).name for each in line.targets)
        self.out.emit(f"run.table.first = {tuple_of(map(string, names))}")

    @line.register
    def _effect(self, line: ast.GivenEffect) -> None:
        self.step(line.step)

    @line.register
    def _start(self, _line: ast.WhenStart) -> None:
        self.run("start_game")

    @line.register
    def _reaches(self, line: ast.WhenReaches) -> None:
        moment = line.moment
        turns = tuple_of(self.all_of(moment.turns or ()))
        self.run(
            "reach",
            string(moment_key(moment)),
            turns,
            self.of(moment.part) if moment.part else "None",
        )

    @line.register
    def _does(self, line: ast.WhenDoes) -> None:
        self.run(
            "act",
            self.of(line.actor),
            string(line.action.name.text),
            *self.all_of(line.action.arguments),
        )

    @line.register
    def _raises(self, line: ast.WhenEffect) -> None:
        self.run("raise_event", *self.event(line.step.event))

    @line.register(ast.ThenResult)
    @line.register(ast.ThenDraw)
    def _result(self, line: ast.ThenResult | ast.ThenDraw) -> None:
        winner = line.winner.text if isinstance(line, ast.ThenResult) else "draw"
        self.run(
            "expect_result",
            call("rt.Result", string(winner), tier=string(line.tier.text) if line.tier else None),
        )

    @line.register
    def _goes_on(self, _line: ast.ThenGoesOn) -> None:
        self.run("expect_result", "None")

    @line.register
    def _refused(self, line: ast.ThenRefused) -> None:
        self.run(
            "expect_refusal",
            string(self.model.meaning(line.by.name, Definition).name if line.by else ""),
        )

    @line.register
    def _holds(self, line: ast.ThenHolds) -> None:
        for test in _conjuncts(line.condition):
            self.at(test)
            shown: list[ast.Expr] = []
            if isinstance(test, ast.Binary) and test.operator.text in _COMPARISONS:
                shown = [test.left, test.right]
            elif isinstance(test, ast.Membership):
                shown = [test.item, test.collection]
            parts = (
                each
                for each in shown
                if any(isinstance(it, ast.Word | ast.Binary) for it in each.walk())
            )
            seen = dict_of((" ".join(each.span.text.split()), self.of(each)) for each in parts)
            self.run("expect", self.of(test), f"lambda: {seen}")
