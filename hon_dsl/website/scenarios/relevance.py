"""Finds the rules that are in force but can never apply, given what a scenario fields.

Whatever the packs do not say is taken to be possible: a counter may have any ability and be of any
kind below the one stated, a deck may hold any card, and a tile may show any terrain.
"""

from collections.abc import Iterable
from functools import cache
from itertools import takewhile
from typing import NamedTuple

from hon_dsl.model import Model, builtins
from hon_dsl.model.graph import Item
from hon_dsl.model.node_queries import formula_of
from hon_dsl.model.symbols import Definition, Kind, Routine, Value, every_line
from hon_dsl.syntax import ast

from ..in_play import InPlay, brought_by, parts_in_force

_IN_EVERY_GAME = (builtins.TERRAIN, builtins.TILE)


class Relevance(NamedTuple):
    idle: set[Definition]
    """The rules that can never apply."""
    unusual: set[Definition]
    """The base game's rules that apply only because of what this scenario adds to a game."""


def relevance_of(model: Model, scenario: Definition, rules: InPlay) -> Relevance:
    """A rule that the scenario names is never idle, since its text may say more than its code."""
    named = model.graph.needs(scenario.parts[0]).brings
    hooks = [(user, used) for user, used, why in model.graph.links if why == "hooks"]
    definitions = _definitions_in(model, scenario, rules)
    kinds = _kinds_in(model, scenario, definitions)

    def idle_among(candidates: Iterable[Definition], game: _Game) -> set[Definition]:
        return {it for it in candidates if it.kind == "rule" and game.is_idle(it, scenario)}

    special = (each for each in rules.special if each not in named)
    idle = idle_among(special, _Game(model, definitions, kinds, hooks))
    plain = _Game(model, set(rules.general), {*_IN_EVERY_GAME, builtins.UNIT}, hooks)
    dormant = idle_among(rules.general, plain)
    # A piece of no stated kind could be anything, but is no reason to spell such a rule out.
    idle |= idle_among(dormant, _Game(model, definitions, kinds - {builtins.PIECE}, hooks))
    return Relevance(idle, dormant - idle)


def _definitions_in(model: Model, scenario: Definition, rules: InPlay) -> set[Definition]:
    is_open = any(it.incomplete for it in scenario.armies)
    unknown = ("ability", "card", "option") if is_open else ("ability", "card")
    packs = (scenario.pack, *scenario.pack.sees)
    others = (it for it in model.definitions if it.kind in unknown and it.pack in packs)
    return set(brought_by(model, scenario, (scenario, *rules.special, *rules.general, *others)))


def _kinds_in(model: Model, scenario: Definition, definitions: set[Definition]) -> set[Kind]:
    lines = [line for army in scenario.armies.values() for line in every_line(army)]
    lines += [unit for line in lines for unit in every_line(line.default)]
    blueprints = [line.blueprint for line in lines if line.blueprint]
    for block in ast.only(ast.Map, scenario.body):
        blueprints += (model.blueprints[it.piece] for it in ast.only(ast.Placement, block.body))
    for definition in definitions:
        for part in parts_in_force(definition, scenario):
            blueprints += model.graph.needs(part).creates
    kinds = {*_IN_EVERY_GAME, *(each.kind for each in blueprints)}
    is_open = any(it.incomplete for it in scenario.armies)
    is_unlisted = len(scenario.armies) < len(scenario.sides)
    if is_open or is_unlisted or any(line.keyword == "unlisted" for line in lines):
        kinds.add(builtins.UNIT)
    return kinds


class _Game:
    """What cannot happen with these declarations and kinds. Each test answers no when in doubt."""

    def __init__(
        self,
        model: Model,
        definitions: set[Definition],
        kinds: set[Kind],
        hooks: Iterable[tuple[Item, Item]],
    ) -> None:
        self._model, self._definitions, self._kinds = model, definitions, kinds
        self._modified = {used for user, used in hooks if user in definitions}
        # A value may be read many times over, through other values.
        self._is_empty, self._is_false = cache(self._empty), cache(self._false)

    def is_idle(self, rule: Definition, scenario: Definition) -> bool:
        for part in parts_in_force(rule, scenario):
            clauses = [line for line in part.body if isinstance(line, ast.Clause)]
            is_placed = any(note.moment for note in ast.only(ast.Note, part.body))
            if is_placed or not clauses or not all(map(self._never_runs, clauses)):
                return False
        return True

    def _never_runs(self, clause: ast.Clause) -> bool:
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
