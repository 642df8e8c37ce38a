"""A campaign's games in order, and their flow chart in whole SVG units."""

from typing import NamedTuple

from hon_dsl import english
from hon_dsl.diagnostics import listing
from hon_dsl.english import Sentence
from hon_dsl.model import Model
from hon_dsl.model.symbols import Definition, Member, Side, notes
from hon_dsl.syntax import ast

_HEADING, _LINE, _ARROW = 38, 19, 26
_LANES = 4


class Carried(NamedTuple):
    """An input of one game, and the numbers of the games from which it is worked out."""

    label: str
    sources: list[int]


class Game(NamedTuple):
    number: int
    scenario: Definition
    sentence: Sentence
    carried: list[Carried]
    decides: bool
    top: int
    height: int


class Leap(NamedTuple):
    """An arrow that passes over one game or more."""

    start: int
    end: int
    lane: int


class Campaign(NamedTuple):
    games: list[Game]
    leaps: list[Leap]
    height: int


def campaign(model: Model, definition: Definition) -> Campaign:
    body = definition.body
    deciders = [model.meaning(it.scenario, Definition) for it in ast.only(ast.DecidedBy, body)]
    games: dict[Definition, Game] = {}
    top = 2
    for number, line in enumerate(ast.only(ast.Play, body), 1):
        scenario = model.meaning(line.scenario, Definition)
        carried = [_carried(model, each, games) for each in line.inputs or ()]
        lines = len(carried) + (scenario in deciders)
        height = _HEADING + _LINE * lines + 4 * bool(lines)
        [sentence] = english.clause(model, definition.parts[0], line)
        games[scenario] = Game(
            number, scenario, sentence, carried, scenario in deciders, top, height
        )
        top += height + _ARROW
    return Campaign([*games.values()], _leaps([*games.values()]), top - _ARROW + 2)


def scenarios_read(model: Model, line: ast.Assignment) -> set[Definition]:
    """The earlier scenarios whose results this carry-over reads."""
    owners = (getattr(model.meanings.get(node), "owner", None) for node in line.value.walk())
    return {each for each in owners if isinstance(each, Definition) and each.kind == "scenario"}


def _carried(model: Model, line: ast.Assignment, earlier: dict[Definition, Game]) -> Carried:
    read = scenarios_read(model, line)
    sources = [game.number for scenario, game in earlier.items() if scenario in read]
    given = model.meaning(line.name, Member)
    name = next(iter(notes(given.body, "reads")), english.title_of(given.word, given.owner.sides))
    name = name[:1].upper() + name[1:]
    battles = listing(map(str, sources))
    match line.value:
        case ast.Binary(
            left=ast.Word(text="winner"), operator=ast.Keyword(text="=="), right=ast.Word() as side
        ) if isinstance(model.meanings.get(side), Side) and side.text not in ("draw", "nobody"):
            label = f"{name} if {english.side_name(side.text)} won battle {battles}"
        case _:
            label = f"{name} from battle {battles}" if sources else name
    return Carried(label, sources)


def _leaps(games: list[Game]) -> list[Leap]:
    leaps: list[Leap] = []
    for game in games:
        for row, carried in enumerate(game.carried):
            for source in (games[it - 1] for it in carried.sources if it < game.number - 1):
                end = game.top + _HEADING + _LINE * row + 4
                leaps.append(Leap(source.top + _HEADING // 2, end, len(leaps) % _LANES))
    return leaps
