"""Finds the rules that are in force but can never apply, given what a scenario fields.

Whatever the packs do not say is taken to be possible: a counter may have any ability and be of any
kind below the one stated, a deck may hold any card, and a tile may show any terrain.
"""

from functools import cache
from itertools import takewhile

from hon_dsl.model import Model, builtins
from hon_dsl.model.node_queries import formula_of
from hon_dsl.model.symbols import Definition, Kind, Routine, Value, every_line
from hon_dsl.syntax import ast

from .in_play import InPlay, brought_by, parts_in_force


def idle_rules(model: Model, scenario: Definition, rules: InPlay) -> set[Definition]:
    """A rule that the scenario names is never idle, since its text may say more than its code."""
    named = model.graph.needs(scenario.parts[0]).brings
    game = _Game(model, scenario, rules)

    def is_idle(rule: Definition) -> bool:
        for part in parts_in_force(rule, scenario):
            clauses = [line for line in part.body if isinstance(line, ast.Clause)]
            is_placed = any(note.moment for note in ast.only(ast.Note, part.body))
            if is_placed or not clauses or not all(map(game.never_runs, clauses)):
                return False
        return True

    return {it for it in rules.special if it.kind == "rule" and it not in named and is_idle(it)}


class _Game:
    """What cannot happen in any game of a scenario. Each test answers no when in doubt."""

    def __init__(self, model: Model, scenario: Definition, rules: InPlay) -> None:
        self._model = model
        is_open = any(it.incomplete for it in scenario.armies)
        unknown = ("ability", "card", "option") if is_open else ("ability", "card")
        packs = (scenario.pack, *scenario.pack.sees)
        others = (it for it in model.definitions if it.kind in unknown and it.pack in packs)
        first = (scenario, *rules.special, *rules.general, *others)
        self._definitions = set(brought_by(model, scenario, first))

        lines = [line for army in scenario.armies.values() for line in every_line(army)]
        blueprints = [line.blueprint for line in lines if line.blueprint]
        for block in ast.only(ast.Map, scenario.body):
            blueprints += (model.blueprints[it.piece] for it in ast.only(ast.Placement, block.body))
        for definition in self._definitions:
            for part in parts_in_force(definition, scenario):
                blueprints += model.graph.needs(part).creates
        self._kinds = {builtins.TERRAIN, builtins.TILE, *(each.kind for each in blueprints)}
        is_unlisted = len(scenario.armies) < len(scenario.sides)
        if is_open or is_unlisted or any(line.keyword == "unlisted" for line in lines):
            self._kinds.add(builtins.UNIT)

        self._modified = {used for _, used, why in model.graph.links if why == "hooks"}
        # A value may be read many times over, through other values.
        self._is_empty, self._is_false = cache(self._empty), cache(self._false)

    def never_runs(self, clause: ast.Clause) -> bool:
        types: list[object] = []
        if isinstance(clause, ast.Hook):
            types += (it.type for it in self._model.meaning(clause.subject, Routine).parameters)
            types += map(self._model.pattern_types.get, clause.patterns)
        elif isinstance(clause, ast.Action):
            if any(it.among and self._is_empty(it.among) for it in clause.parameters):
                return True
            types += (self._model.meanings[it.name].type for it in clause.parameters)
        head = takewhile(lambda step: isinstance(step, ast.ReadOnly), clause.body)
        tests = (guard.condition for guard in ast.only(ast.Guard, head))
        return any(map(self._is_absent, types)) or any(map(self._is_false, tests))

    def _is_absent(self, kind: object) -> bool:
        return isinstance(kind, Kind) and not any(
            kind in each.ancestry or each in kind.ancestry for each in self._kinds
        )

    def _formula(self, expr: ast.Expr) -> ast.Expr | None:
        """What a value comes to, if no clause modifies it."""
        value = self._model.meanings.get(expr.name if isinstance(expr, ast.Call) else expr)
        is_fixed = isinstance(value, Value) and value not in self._modified
        return formula_of(value) if value and is_fixed else None

    def _built_in(self, expr: ast.Call, word: str) -> bool:
        return self._model.meanings.get(expr.name) is builtins.VALUES[word]

    def _empty(self, expr: ast.Expr) -> bool:
        match expr:
            case ast.Every():
                return self._is_absent(self._model.meanings.get(expr.kind))
            case ast.Comprehension():
                return any(
                    self._is_empty(it.source) or (it.condition and self._is_false(it.condition))
                    for it in expr.loops
                )
        return bool((formula := self._formula(expr)) and self._is_empty(formula))

    def _false(self, expr: ast.Expr) -> bool:
        meanings = self._model.meanings
        match expr:
            case ast.Binary(operator=ast.Keyword(text="and" | "or" as operator)):
                sides = (self._is_false(expr.left), self._is_false(expr.right))
                return any(sides) if operator == "and" else all(sides)
            case ast.IsKind() if meanings.get(expr.kind) is builtins.EMPTY:
                return bool(expr.negated) and self._is_empty(expr.subject)
            case ast.IsKind(negated=None):
                return self._is_absent(meanings.get(expr.kind))
            case ast.Membership(negated=None):
                return self._is_empty(expr.collection)
            case ast.Has() if isinstance(borne := meanings.get(expr.name), Definition):
                return borne not in self._definitions
            case ast.Call(arguments=[tests]) if self._built_in(expr, "any"):
                is_never = isinstance(tests, ast.Comprehension) and self._is_false(tests.element)
                return is_never or self._is_empty(tests)
        return bool((formula := self._formula(expr)) and self._is_false(formula))
