from collections.abc import Iterable, Iterator

from hon_dsl.checks.texts import is_a_slip
from hon_dsl.diagnostics import Code, Diagnostic, guess
from hon_dsl.model import Model
from hon_dsl.model.cardboard.counters import namesakes
from hon_dsl.model.symbols import ArmyLine, Definition, Pack
from hon_dsl.syntax import ast

CODE = Code(
    "misspelt-cardboard",
    "warning",
    "A unit, a map tile or a side is spelt almost as a declared counter or face spells it.",
    """
    A counter serves the pieces of its name, and a face the tiles of its name. With a slip in either
    spelling it serves nothing, and the game cannot start until an app supplies the values.

    If the two really are different, declare the other one too.
    """,
    bad="""
    face "Orchard"

    scenario "The Ford":
      sides us, germany
      turns 4
      map:
        row "Orchrd"
      victory:
        draw otherwise
    """,
    good="""
    face "Orchard"

    scenario "The Ford":
      sides us, germany
      turns 4
      map:
        row "Orchard"
      victory:
        draw otherwise
    """,
)

_MOST_COMPARED = 30

_Use = tuple[ast.Node, str]


class _Spellings:
    """Names, filed so that each is compared only with those that differ from it in one word."""

    def __init__(self, names: Iterable[str]) -> None:
        self._alike: dict[tuple[str, ...], list[str]] = {}
        for name in dict.fromkeys(names):
            for key in self._keys(name):
                self._alike.setdefault(key, []).append(name)

    def _keys(self, name: str) -> Iterator[tuple[str, ...]]:
        words = name.casefold().split()[:_MOST_COMPARED]
        return ((*words[:at], it[0], *words[at + 1 :]) for at, it in enumerate(words))

    def near(self, name: str) -> list[str]:
        alike = (it for key in self._keys(name) for it in self._alike.get(key, [])[:_MOST_COMPARED])
        return [each for each in alike if is_a_slip(name, each)]


def check(model: Model, pack: Pack) -> Iterator[Diagnostic]:
    packs = [each for each in (pack, *pack.sees) if each.has_cardboard]
    if not packs or model.has_errors:
        return
    counters = _Spellings(it.name for each in packs for it in each.declared_counters)
    faces = _Spellings(it.name for each in packs for it in each.faces)
    for scenario in (part.definition for part in pack.parts if not part.is_extension):
        lines = [line for block in ast.only(ast.Map, scenario.body) for line in block.body]
        tiles = (each.name for row in ast.only(ast.Row, lines) for each in row.tiles)
        bare = ((each, each.text) for each in tiles if each.text not in scenario.faces)
        yield from _reports("face", bare, faces)
        pieces = [use for army in scenario.armies.values() for use in _units(scenario, army)]
        placed = (each.piece.counter for each in ast.only(ast.Placement, lines))
        pieces += ((each, each.text) for each in placed if each)
        unserved = (each for each in pieces if not namesakes(pack, each[1]))
        yield from _reports("counter", unserved, counters)
    yield from _sides(model, pack)


def _units(
    scenario: Definition, lines: Iterable[ArmyLine], at: ast.Node | None = None
) -> list[_Use]:
    """One that comes with a formation or a box is put down to the scenario's line for that."""
    found: list[_Use] = []
    whole = scenario.node.span
    for line in lines:
        span = line.node.span
        is_own = span.source.path == whole.source.path and whole.start <= span.start < whole.end
        here = line.node.name if is_own or not at else at
        found += [(here, line.name)] * (line.keyword == "unit")
        found += _units(scenario, (*line.holds, *line.default), here)
    return found


def _reports(sort: str, uses: Iterable[_Use], known: _Spellings) -> Iterator[Diagnostic]:
    for at, name in dict.fromkeys(uses):
        if near := known.near(name):
            message = f'There is no {sort} "{name}", but there is one called "{near[0]}".'
            advice = f"Spell the two alike, or declare this {sort} too."
            yield Diagnostic(
                CODE, at.span, message, advice, fixes=guess(at.span, name, near, '"')[1]
            )


def _sides(model: Model, pack: Pack) -> Iterator[Diagnostic]:
    sides = {side: None for each in model.definitions for side in each.sides}
    sides |= {side: None for each in model.packs for deck in each.decks for side in deck.sides}
    known = _Spellings(sides)
    for side in dict.fromkeys(each.node.side for each in pack.declared_counters):
        if side and side.text not in sides and (near := known.near(side.text)):
            advice, fixes = guess(side.span, side.text, near)
            message = f"No scenario has a side called `{side.text}`."
            yield Diagnostic(CODE, side.span, message, advice, fixes=fixes)
