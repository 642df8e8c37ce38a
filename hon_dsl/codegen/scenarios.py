"""What is on the table before a scenario's set-up."""

from hon_dsl.model.scenarios.maps import board_of
from hon_dsl.model.symbols import ArmyLine, Blueprint, Definition, Pack
from hon_dsl.runtime.board import Position
from hon_dsl.syntax import ast

from .escaping import string
from .references import References, call, dict_of, tuple_of
from .steps import at_least


def fixed_rule_ref(
    refs: References, name: ast.Node, arguments: tuple[ast.Expr, ...], markers: int | None = None
) -> str:
    given = tuple_of(refs.literal(refs.model.constants[each]) for each in arguments)
    definition = refs.name(refs.model.meaning(name, Definition))
    return call(
        "rt.RuleRef", definition, arguments=given, markers=None if markers is None else str(markers)
    )


def counter(refs: References, *blueprints: Blueprint) -> str:
    """The code for a counter. Each blueprint overrides those before it."""
    settings = {
        refs.field(it): at_least(it, refs.literal(refs.model.constants[value]))
        for each in blueprints
        for it, value in each.settings.items()
    }
    bears = {refs.model.meanings[it.name]: it for each in blueprints for it in each.bears}
    return call(
        "rt.Counter",
        refs.annotation(blueprints[-1].kind),
        fields=dict_of(settings.items()),
        bears=tuple_of(
            fixed_rule_ref(refs, it.name, it.arguments, it.copies.value if it.copies else None)
            for it in bears.values()
        ),
        defaults=tuple_of(sorted(string(refs.field(it)) for it in blueprints[-1].defaults)),
    )


def zone(refs: References, spaces: tuple[Position, ...]) -> str:
    """Its spaces as rectangles, in the same order."""
    rows: list[tuple[Position, Position]] = []
    for space in spaces:
        joins = rows and rows[-1][1] == (space.x - 1, space.y)
        rows.append((rows.pop()[0] if joins else space, space))
    boxes: list[tuple[Position, Position]] = []
    for first, last in rows:
        joins = boxes and boxes[-1][0].x == first.x and boxes[-1][1] == (last.x, last.y - 1)
        boxes.append((boxes.pop()[0] if joins else first, last))
    items = [
        refs.literal(first)
        if first == last
        else call("*rt.rectangle", refs.literal(first), refs.literal(last))
        for first, last in boxes
    ]
    return items[0][1:] if len(items) == 1 < len(spaces) else tuple_of(items)


def layout(refs: References, scenario: Definition) -> str:
    model, body = refs.model, scenario.body
    lines = [line for each in ast.only(ast.Map, body) for line in each.body]
    rows = tuple_of(
        tuple_of(call("rt.MapTile", string(it.name), turned=str(it.turned or "")) for it in row)
        for row in board_of(scenario).rows_of_tiles
    )
    zones: dict[str, list[str]] = {}
    for line in ast.only(ast.Zone, lines):
        if line.side:
            zones.setdefault(line.side.text, []).append(
                string(refs.field(model.meanings[line.name]))
            )
    sides = scenario.contenders if scenario.kind == "campaign" else list(scenario.sides)
    initiative = [line.side.text for line in ast.only(ast.Initiative, body)] or sides
    return call(
        "rt.Layout",
        sides=tuple_of(map(string, sides)),
        turns=refs.literal(tuple(scenario.turns or [1])),
        initiative=string(initiative[0]),
        board=None if rows == "()" else f"rt.Board({rows})",
        zones=dict_of((side, tuple_of(fields)) for side, fields in zones.items()),
        placements=tuple_of(_placement(refs, each) for each in ast.only(ast.Placement, lines)),
        armies=dict_of(
            (army.side.text, _entries(refs, it)) for army, it in scenario.armies.items()
        ),
        teams=dict_of((team, tuple_of(map(string, it))) for team, it in scenario.teams.items()),
        faces=dict_of(
            (tile, _name("face", it.name, it.pack.name)) for tile, it in scenario.faces.items()
        ),
        decks=dict_of(
            (side, _name("deck", it.name, it.pack.name)) for side, it in scenario.decks.items()
        ),
    )


def decks(refs: References, pack: Pack) -> str:
    """The cards are sorted, so that the order of a deck's lines changes no seeded game."""

    def copies(cards: dict[Definition, int]) -> str:
        ordered = sorted(cards, key=lambda card: card.identity)
        return "{" + ", ".join(f"{refs.name(card)}: {cards[card]}" for card in ordered) + "}"

    return dict_of((deck.name, copies(deck.cards)) for deck in pack.decks)


def _name(kind: str, name: str, pack: str) -> str:
    return call("rt.Name", string(kind), string(name), string(pack))


def _placement(refs: References, line: ast.Placement) -> str:
    blueprint, where = refs.model.blueprints[line.piece], line.piece.where
    at = refs.literal(refs.model.constants[where]) if where else "()"
    field = string(refs.field(refs.model.meanings[line.name])) if line.name else None
    return call("rt.Placement", counter(refs, blueprint), string(blueprint.name), at, field=field)


def _entries(refs: References, lines: tuple[ArmyLine, ...]) -> str:
    return tuple_of(
        call(
            "rt.Entry",
            string(line.keyword),
            string(line.name),
            copies=str(line.copies or ""),
            price=str(line.price or ""),
            counter=counter(refs, line.blueprint) if line.blueprint else None,
            option=_option(refs, line),
            holds=_entries(refs, line.holds + line.default),
        )
        for line in lines
    )


def _option(refs: References, line: ArmyLine) -> str | None:
    """One with no known effect belongs to no pack, like an ability that only an app names."""
    if line.has_unknown_effect:
        return _name("option", line.name, "")
    return refs.name(line.option) if line.option else None
