"""An example to a Python function that drives a `Run`."""

from contextlib import ExitStack
from typing import assert_never

from hon_dsl.codegen.clauses import moment_key
from hon_dsl.codegen.escaping import Namer, string
from hon_dsl.codegen.function import Function
from hon_dsl.codegen.naming import Naming, Unit
from hon_dsl.codegen.package import render
from hon_dsl.codegen.references import References, call, dict_of, tuple_of
from hon_dsl.codegen.scenarios import counter, fixed_rule_ref
from hon_dsl.codegen.steps import Steps
from hon_dsl.model.cardboard.counters import namesakes, with_bases
from hon_dsl.model.constants import COMPARISONS
from hon_dsl.model.node_queries import operands
from hon_dsl.model.symbols import (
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
from hon_dsl.syntax.depth import stack_room

from .campaign_history import formulas_without_a_game


@stack_room()
def examples_module(
    naming: Naming, pack: Pack, examples: list[Example], places: list[ast.Node]
) -> str:
    """The module of a pack's examples. It appends to `places`, whose indexes the code uses."""
    refs = References(naming, Unit(Pack(pack.source), "", "", Namer(parent=naming.everywhere)))
    functions = [
        _Example(refs, each, places).function(f"example_{n}") for n, each in enumerate(examples)
    ]
    visible = (*pack.sees, pack)
    # What is made up gives way to what a nearer pack declares.
    counters = [
        (it.name, _made_up(refs, it))
        for each in visible
        for it in each.made_up_counters
        if not any(each in real.pack.sees for real in namesakes(pack, it.name))
    ]
    printed = [(each, refs.model.meanings[it.name]) for each in visible for it in each.printed]
    inputs = [
        (refs.model.meaning(line.name, Input).key, refs.literal(refs.model.constants[line.value]))
        for each in visible
        for line in each.made_up_inputs
        if not any(it is refs.model.meanings[line.name] and each in by.sees for by, it in printed)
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
    return counter(refs, *with_bases(refs.model, made_up))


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
                self.line(line)
        return self.out

    def _history(self, campaign: Definition) -> None:
        self.out.emit("history = run.history")
        lines = ast.only(ast.Play, campaign.body)
        for scenario in dict.fromkeys(self.model.meaning(it.scenario, Definition) for it in lines):
            for word, formula in formulas_without_a_game(self.model, scenario):
                key = self._key(scenario, word)
                self.out.emit(f"history.formulas[{key}] = lambda: {self.of(formula)}")

    def _key(self, scenario: Definition, word: str) -> str:
        return f"{self.refs.name(scenario)}, {string(word)}"

    def at(self, place: ast.Node) -> None:
        self.out.emit(f"run.at({len(self.places)})")
        self.places.append(place)

    def run(self, method: str, *arguments: str) -> None:
        self.out.emit(call(f"run.{method}", *arguments))

    def line(self, line: ast.ExampleLine) -> None:
        if isinstance(line, ast.Uses | ast.GivenSides | ast.Note | ast.Broken):
            return
        self.at(line)
        match line:
            case ast.Vary():
                values = self.refs.literal(self.model.constants[line.values])
                self.out.emit(f"{self.declare(line.name)} = {call('run.pick', values)}")
            case ast.Chance():
                self.run("tally", string(line.label.text), self.of(line.condition))
            case ast.GivenPiece():
                self._piece(line)
            case ast.GivenValues():
                self._values(line)
            case ast.GivenRolls():
                self.run("table.dice.give", *self.all_of(line.faces))
            case ast.GivenAnswers():
                self.run("table.answers.give", *self.all_of(line.answers))
            case ast.GivenClock():
                self._clock(line)
            case ast.GivenFirst():
                names = (self._name_of(each) for each in line.targets)
                self.out.emit(f"run.table.first = {tuple_of(names)}")
            case ast.GivenEffect():
                self.step(line.step)
            case ast.WhenStart():
                self.run("start_game")
            case ast.WhenEnd():
                self.run("history.end_game")
            case ast.WhenReaches(moment=moment):
                turns = tuple_of(self.all_of(moment.turns or ()))
                part = self.of(moment.part) if moment.part else "None"
                self.run("reach", string(moment_key(moment)), turns, part)
            case ast.WhenDoes(action=action):
                actor = self.of(line.actor)
                self.run("act", actor, string(action.name.text), *self.all_of(action.arguments))
            case ast.WhenEffect():
                self.run("raise_event", *self.event(line.step.event))
            case ast.ThenResult() | ast.ThenDraw():
                winner = line.winner.text if isinstance(line, ast.ThenResult) else "draw"
                tier = string(line.tier.text) if line.tier else None
                self.run("expect_result", call("rt.Result", string(winner), tier=tier))
            case ast.ThenGoesOn():
                self.run("expect_result", "None")
            case ast.ThenRefused():
                self.run("expect_refusal", self._name_of(line.by) if line.by else '""')
            case ast.ThenHolds():
                self._holds(line)
            case _:
                assert_never(line)

    def _name_of(self, target: ast.Target) -> str:
        return string(self.model.meaning(target.name, Definition).name)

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

    def _values(self, line: ast.GivenValues) -> None:
        for given in line.assignments:
            symbol, value = self.model.meanings[given.name], self.of(given.value)
            if isinstance(symbol, Local):
                self.out.emit(f"{self.bind(symbol)} = {value}")
            elif self.in_campaign and symbol.owner.kind == "campaign":
                self.run("history.give_state", string(self.refs.field(symbol)), value)
            elif self.in_campaign:
                self.run("history.give", self._key(symbol.owner, symbol.word), value)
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

    def _clock(self, line: ast.GivenClock) -> None:
        for setting in line.settings:
            if isinstance(setting, ast.PhaseSetting):
                self.run("set_clock", '"phase"', f"rt.Phase({string(setting.phase.text)})")
            elif isinstance(setting, ast.TurnSetting):
                self.run("set_clock", '"turn"', self.of(setting.turn))
            else:
                self.run("set_clock", '"part"', self.of(setting.part))

    def _holds(self, line: ast.ThenHolds) -> None:
        for test in operands(line.condition, "and"):
            self.at(test)
            shown: list[ast.Expr] = []
            if isinstance(test, ast.Binary) and test.operator.text in COMPARISONS:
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
