from collections.abc import Iterator
from functools import cache, partial

from hon_dsl.checks.queries import scenarios
from hon_dsl.diagnostics import Code, Diagnostic, Note
from hon_dsl.model import Model, builtins
from hon_dsl.model.symbols import ArmyLine, Definition, Pack
from hon_dsl.model.types import as_kind, bare, comparable
from hon_dsl.syntax import ast

CODE = Code(
    "wrong-bearer",
    "warning",
    "An option that works only on a unit is listed under a recruitment tile.",
    """
    `self` is whatever bears the option. Under a `tile` line that is the tile, which does not move,
    fire or take hits, so clauses about a unit's doings never apply.
    """,
    bad="""
    option "Good boots":
      modify movement(self):
        add 1

    scenario "The Ford":
      sides us, germany
      turns 4
      army us:
        tile "Patrol":
          unit "Fire Team"
          option "Good boots"
      victory:
        draw otherwise
    """,
    good="""
    option "Good boots":
      modify movement(u):
        only if serves(self, u)
        add 1

    scenario "The Ford":
      sides us, germany
      turns 4
      army us:
        tile "Patrol":
          unit "Fire Team"
          option "Good boots"
      victory:
        draw otherwise
    """,
)


def check(model: Model, pack: Pack) -> Iterator[Diagnostic]:
    to_blame = cache(partial(_needs_another_kind, model))
    for lines in (it for each in scenarios(pack) for it in each.armies.values()):
        for line in _under_tiles(lines):
            if (option := line.option) and (pattern := to_blame(option)):
                kind = model.pattern_types[pattern]
                yield Diagnostic(
                    CODE,
                    line.node.name.span,
                    f"Here a tile bears the {option}, so its clauses about `self` never apply.",
                    "Indent it under a `unit` line, or have its clauses test `u.tile == self`.",
                    (Note(pattern.span, f"This is always {kind.described}."),),
                )


def _under_tiles(lines: tuple[ArmyLine, ...]) -> Iterator[ArmyLine]:
    for line in lines:
        if line.keyword != "unit":
            yield line
            yield from _under_tiles(line.holds)


def _needs_another_kind(model: Model, option: Definition) -> ast.Pattern | None:
    """A pattern to blame, if no clause at all could apply for a tile."""
    blamed = []
    for line in (each for part in option.parts for each in part.body):
        if isinstance(line, ast.Clause):
            patterns = [it for it in getattr(line, "patterns", ()) if _excludes_tiles(model, it)]
            if not patterns:
                return None
            blamed += patterns
    return blamed[0] if blamed else None


def _excludes_tiles(model: Model, pattern: ast.Pattern) -> bool:
    kind = as_kind(bare(model.pattern_types[pattern]))
    is_self = isinstance(pattern.value, ast.Word) and pattern.value.text == "self"
    return bool(is_self and kind and not comparable(kind, builtins.TILE))
