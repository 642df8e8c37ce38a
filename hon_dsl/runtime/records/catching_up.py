"""Gives a restored game what the present rules would have had from the start.

No `setup` runs again.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from ..board import Position
from ..errors import InputError
from ..names import Name
from ..play import setup
from ..play.engine import Engine
from ..rules.definitions import Counter, Entry, Placement, RuleRef
from ..rules.pieces import Piece, has_default
from ..state.view import attributes_in
from ..tracked import fields_of

_UNSAID = object()


def catch_up(game: Engine, reasons: list[Name]) -> Iterator[str]:
    """Yields what nothing supplies. `reasons` are what may have brought rules into force."""
    _settle_rules(game, reasons)
    scenario = game.progress.scenario
    assert scenario
    for field, value in game.inputs.scenario.items():
        if field not in fields_of(scenario):
            setattr(scenario, field, value)
    for placement in game.layout.placements:
        if placement.field and placement.field not in fields_of(scenario):
            if piece := _already_placed(game, placement):
                setattr(scenario, placement.field, piece)
            else:
                setup.place(game, placement)
    for piece in game.roster.every(Piece):
        printed = Counter()
        with suppress(InputError):
            printed = game.inputs.counter(piece.name, type(piece), piece.side)
        yield from _gain_attributes(game, piece, printed)
        yield from _gain_parameters(game, piece, printed)


def _settle_rules(game: Engine, reasons: list[Name]) -> None:
    in_force = game.in_force
    saved = [each for each in in_force.all_instances() if not each.bearer]
    for name in reasons:
        in_force.follow_uses(name, openly=True)
    setup.bring_into_force(game)
    for name in (each.about.name for each in saved if each.about.name.kind == "card"):
        in_force.use(RuleRef(name), openly=False)
    for instance in saved:
        name = instance.about.name
        if name.kind == "rule" and in_force.arguments[name] is None:
            in_force.lapse(instance)


def _is_from(piece: Piece, line: Placement | Entry) -> bool:
    return piece.name == line.name and isinstance(piece, line.counter.kind or ())


def _stands_on(piece: Piece, placement: Placement) -> bool:
    at = placement.at
    return piece.position == at if isinstance(at, Position) else piece.spaces == at


def _already_placed(game: Engine, placement: Placement) -> Piece | None:
    """The line may be an old one that has only now been given a word."""
    assert game.progress.scenario
    lines, first = game.layout.placements, game.inputs.terrain_count
    named = list(fields_of(game.progress.scenario).values())
    placed = game.roster.pieces[first : first + len(lines)]
    spare = [each for each in placed if _is_from(each, placement) and each not in named]
    unnamed = [each for each in lines if not each.field and spare and _is_from(spare[0], each)]
    if len(spare) <= len(unnamed):
        return None
    number = first + lines.index(placement) + 1
    return max(spare, key=lambda each: (_stands_on(each, placement), each.id == number))


def _lines_of(game: Engine, piece: Piece) -> list[Counter]:
    """The `place` or army lines that it may have come from."""
    assert game.progress.scenario
    named = fields_of(game.progress.scenario)
    placements = [each for each in game.layout.placements if _is_from(piece, each)]
    own = [each for each in placements if named.get(each.field) is piece]
    unnamed = [each for each in placements if not each.field]
    here = [each for each in unnamed if _stands_on(piece, each)]
    army = [it for it in _entries(game.layout.armies.get(piece.side, ())) if _is_from(piece, it)]
    lines: Sequence[Placement | Entry] = own or here or [*unnamed, *army]
    return [each.counter for each in lines]


def _entries(entries: Iterable[Entry]) -> Iterator[Entry]:
    for entry in entries:
        yield from (entry, *_entries(entry.holds))


def _gain_attributes(game: Engine, piece: Piece, printed: Counter) -> Iterator[str]:
    for attribute in attributes_in(game, type(piece)):
        field = attribute.python_name
        if field in fields_of(piece) or field == "name":
            continue
        said = {each.fields.get(field, _UNSAID) for each in _lines_of(game, piece)}
        if len(said) == 1 and _UNSAID not in said:
            setattr(piece, field, said.pop())
        elif field in printed.fields:
            setattr(piece, field, printed.fields[field])
        elif attribute.input is None and not has_default(type(piece), attribute):
            yield f"a value for {attribute.word} of {piece}"


def _gain_parameters(game: Engine, piece: Piece, printed: Counter) -> Iterator[str]:
    for instance in piece.rule_instances:
        about = instance.about
        given = next((it.arguments for it in printed.bears if it.name == about.name), None)
        for number, (field, _) in enumerate(about.parameters):
            if field in fields_of(instance):
                continue
            if about.takes(number) and number >= len(given or ()):
                setattr(instance, field, None)
                continue
            if given is None:
                yield f"a value for {field} of {instance}"
                game.in_force.revoke(instance)
                break
            setattr(instance, field, given[number])
