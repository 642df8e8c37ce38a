"""A campaign's games in order, and their flow chart in whole SVG units."""

from typing import NamedTuple

from hon_dsl import english
from hon_dsl.diagnostics import listing
from hon_dsl.english import Sentence
from hon_dsl.model import Model
from hon_dsl.model.symbols import Definition, Member, Side, notes
from hon_dsl.syntax import ast

from .scenarios.formulas import caption_of
from .scenarios.legend import colour_of
from .scenarios.sequels import scenarios_read
from .scenarios.victory import Victory, victory_of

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


class Table(NamedTuple):
    """What the templates of a scenario's victory table read."""

    victory: Victory
    colours: dict[str, int]
    turns: tuple[int, ...] = ()
    is_open_ended: bool = False


class Campaign(NamedTuple):
    games: list[Game]
    leaps: list[Leap]
    height: int
    opening: list[Sentence]
    table: Table | None


def campaign(model: Model, definition: Definition) -> Campaign:
    body, own = definition.body, definition.parts[0]
    lines = ast.only(ast.Play, body)
    scenarios = [model.meaning(line.scenario, Definition) for line in lines]
    named = [model.meaning(it.scenario, Definition) for it in ast.only(ast.DecidedBy, body)]
    games: list[Game] = []
    top = 2
    for number, (line, scenario) in enumerate(zip(lines, scenarios, strict=True), 1):
        carried = [_carried(model, definition, each, games) for each in line.inputs or ()]
        decides = scenario in named and scenario not in scenarios[number:]
        rows = len(carried) + decides
        height = _HEADING + _LINE * rows + 4 * bool(rows)
        again = Sentence(("Play ", english.Mention(scenario.name, scenario), " again."))
        [sentence] = english.clause(model, own, line) or [again]
        games.append(Game(number, scenario, sentence, carried, decides, top, height))
        top += height + _ARROW
    opening = [it for line in ast.only(ast.State, body) for it in english.clause(model, own, line)]
    colours = {each: colour_of(each, definition.contenders) for each in definition.contenders}
    table = Table(victory_of(model, definition), colours) if definition.turns else None
    return Campaign(games, _leaps(games), top - _ARROW + 2, opening, table)


def _carried(
    model: Model, campaign: Definition, line: ast.Assignment, earlier: list[Game]
) -> Carried:
    read = scenarios_read(model, line, campaign)
    sources = sorted({it.scenario: it.number for it in earlier if it.scenario in read}.values())
    given = model.meaning(line.name, Member)
    is_a_sides = isinstance(line.name, ast.OneSides)
    caption = (
        caption_of(model, given) if is_a_sides else english.title_of(given.word, given.owner.sides)
    )
    name = next(iter(notes(given.body, "reads")), caption)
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
