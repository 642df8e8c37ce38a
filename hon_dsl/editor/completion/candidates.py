"""The things whose names fit where the placeholder stands."""

from collections.abc import Iterable, Sequence

from hon_dsl.editor.cursor import Cursor, words_of
from hon_dsl.editor.mentions import Actions, PrintedName, Thing, map_tiles, pieces
from hon_dsl.model import builtins
from hon_dsl.model.catalogue.items import Item, boxes_of
from hon_dsl.model.scenarios.endings import is_named
from hon_dsl.model.symbols import (
    Constant,
    Definition,
    Fact,
    Input,
    Kind,
    Member,
    Pack,
    Routine,
    Side,
    Symbol,
    Term,
    Value,
    notes,
)
from hon_dsl.model.types import (
    CARD_CLASS,
    NAMED,
    NUMBER,
    ROLL,
    SIDE,
    UNKNOWN,
    WRITTEN,
    ListOf,
    Type,
    as_kind,
    bare,
    comparable,
    fits,
)
from hon_dsl.syntax import ast

from . import recruits

Things = Iterable[Thing | str]
"""A `str` is a word that the language gives a meaning in that one place, such as `both`."""

_READING_ONLY_FACTS = ast.VictoryLine | ast.Ends | ast.Assume | ast.Part
_Score = ast.Fact | ast.State
_LOGIC_KEYWORDS = ("if", "no", "not", "yes")
_QUERY_KEYWORDS = ("can", "every", "happened", "roll", "routes")
# The `name` of each of these is a new one, so nothing is suggested for it.
_DECLARING = (
    ast.Kind, ast.Terms, ast.Value, ast.Event, ast.Input, ast.State, ast.Let, ast.Attribute,
    ast.Parameter, ast.Action, ast.Zone, ast.Placement, ast.Fact, ast.ForEach, ast.Choose, ast.Loop,
    ast.Create, ast.GivenPiece, ast.Definition, ast.Formation, ast.Example, ast.Pack, ast.Vary,
    ast.Team, ast.Box, ast.BoxItem, ast.Deck,
)  # fmt: skip


def candidates(cursor: Cursor) -> Things:
    """The things that can be named where the placeholder stands, the likeliest first."""
    *_, parent, hole = cursor.nodes
    if isinstance(hole, ast.Broken) and hole.span.text.lower().startswith(("most", "fewest")):
        return (it.word.partition(".")[0] for it in cursor.members() if "." in it.word)
    if not isinstance(hole, ast.Word | ast.String):
        return ()
    choices = (it for it in cursor.nodes if isinstance(it, ast.AnySides | ast.ChangeOfAnySides))
    if any(each.condition is parent for each in choices):
        pieces = (each for each in cursor.locals() if as_kind(bare(each.type)))
        return [*["winner"] * bool(cursor.inside(ast.Play)), *_of_type(cursor, SIDE), *pieces]
    if hole.qualifier is not None:
        return _qualified(cursor, hole)
    is_first = hole.span.start == parent.span.start
    if is_first and isinstance(parent, ast.GivenPiece | ast.PhaseSetting):
        return _given(cursor)
    if isinstance(parent, _DECLARING) and hole is parent.name:
        return _kinds(cursor) if isinstance(parent, ast.Placement | ast.Create) else ()
    named = _quoted(cursor, parent, hole)
    if named is not None or isinstance(hole, ast.String):
        return named or ()
    words = _word(cursor, parent, hole)
    return _in_an_expression(cursor) if words is None else words


def rejected_keywords(cursor: Cursor) -> tuple[str, ...]:
    """The keywords that the grammar would take here, but the checker would not."""
    *_, parent, hole = cursor.nodes
    if isinstance(hole, ast.Word) and _word(cursor, parent, hole) is not None:
        is_narrow = isinstance(
            parent, ast.Pattern | ast.Remove | ast.RemoveClasses | ast.Tell | ast.Hook
        )
        return (*_QUERY_KEYWORDS, *_LOGIC_KEYWORDS) if is_narrow else ()
    return _QUERY_KEYWORDS if _reads_only_facts(cursor) else ()


def _reads_only_facts(cursor: Cursor) -> bool:
    return any(isinstance(each, _READING_ONLY_FACTS) for each in cursor.nodes)


def _qualified(cursor: Cursor, hole: ast.Word | ast.String) -> Things:
    holders = cursor.holders(hole.qualifier or "")
    if isinstance(hole, ast.Word) and hole.pack is not None:
        homes = cursor.holders(hole.pack)
        holders = [it for it in holders if isinstance(it, Definition) and it.pack in homes]
    for holder in holders:
        if isinstance(holder, Pack) and isinstance(hole, ast.Word):
            yield from words_of(holder)
        elif isinstance(holder, Pack):
            yield from (each for each in cursor.definitions() if each.pack is holder)
        elif isinstance(hole, ast.Word):
            yield from ["winner", "tier"] if holder.kind == "scenario" else []
            yield from holder.members.values()


def _quoted(cursor: Cursor, parent: ast.Node, hole: ast.Node) -> Things | None:
    match parent:
        case ast.Extension():
            alike = cursor.definitions(parent.keyword.text)
            return (each for each in alike if each.pack is not cursor.pack)
        case ast.Reference() if hole is parent.name and (uses := cursor.inside(ast.Uses)):
            return cursor.definitions(uses.keyword.text)
        case ast.Target():
            return _of_kind(cursor, parent.keyword, "rule", "ability", "option", "card")
        case ast.AbilityRef() | ast.Has() if hole is parent.name:
            return _of_kind(cursor, parent.keyword, "ability", "option")
        case ast.Entry() if hole in parent.qualifiers:
            return recruits.qualifiers(cursor, parent)
        case ast.Entry() if hole is parent.name and parent.keyword.text == "recruit":
            return recruits.items(cursor)
        case ast.SideDeck() if hole is parent.name:
            return (each for pack in cursor.packs for each in pack.decks)
        case ast.DeckCard():
            return cursor.definitions("card")
        case ast.Remark() if parent.keyword.text == "plays as":
            return cursor.definitions("option")
        case ast.Note() if parent.keyword.text == "box":
            boxes = (box for pack in cursor.packs for box in boxes_of(pack))
            return (PrintedName("box", it.name, it.items[0].node.name) for it in boxes if it.items)
        case ast.Entry() if hole is parent.name:
            return _army_names(cursor, parent.keyword.text)
        case ast.Play() | ast.DecidedBy() if hole is parent.scenario:
            return cursor.definitions("scenario")
        case ast.SetAside():
            return cursor.definitions("card")
        case ast.Remove() if hole is not parent.source and isinstance(hole, ast.String):
            return cursor.definitions("card")
        case ast.RemoveClasses() if hole is not parent.source:
            return _classes(cursor)
        case ast.Zone() if isinstance(hole, ast.String):
            return _printed("map tile", map_tiles(cursor))
        case ast.Piece() if hole is parent.counter and cursor.example:
            return [*_made_up(cursor), *_counters(cursor)]
        case ast.Piece() if hole is parent.counter:
            return _counters(cursor)
        case ast.MapTile():
            return (each for pack in cursor.packs for each in pack.faces)
        case ast.Counter() | ast.Face() if isinstance(hole, ast.String):
            return ()
        case ast.Call() if parent.name.text == "named":
            return _printed("piece", pieces(cursor))
    if not isinstance(hole, ast.String):
        return None
    wanted = bare(wanted_type(cursor) or UNKNOWN)
    if wanted is CARD_CLASS:
        return _classes(cursor)
    return cursor.definitions(str(wanted)) if wanted in NAMED else None


def _of_kind(cursor: Cursor, written: ast.Keyword | None, *otherwise: str) -> Things:
    return cursor.definitions(written.text) if written else cursor.definitions(*otherwise)


def _army_names(cursor: Cursor, keyword: str) -> Things:
    formations = [each for pack in cursor.packs for each in pack.formations]
    if keyword in ("option", "formation"):
        return formations if keyword == "formation" else cursor.definitions("option")
    scenarios = cursor.definitions("scenario")
    armies = (army for each in scenarios for army in ast.only(ast.Army, each.body))
    nodes = (it for block in (*armies, *(each.node for each in formations)) for it in block.walk())
    entries = (each for each in ast.only(ast.Entry, nodes) if each.keyword.text == keyword)
    written = [each.name for each in entries if each.name is not cursor.nodes[-1]]
    return [*(_counters(cursor) if keyword == "unit" else ()), *_printed(keyword, written)]


def _printed(noun: str, names: Sequence[ast.String]) -> Things:
    return (PrintedName(noun, each.text, each) for each in names)


def _made_up(cursor: Cursor) -> Things:
    return (each for pack in cursor.packs for each in pack.made_up_counters)


def _counters(cursor: Cursor) -> Things:
    counters = (each for pack in cursor.packs for each in pack.declared_counters)
    return (each for each in counters if each.node not in cursor.nodes)


def _classes(cursor: Cursor) -> Things:
    cards = cursor.definitions("card")
    return (
        PrintedName("class", it, card.node.name)
        for card in cards
        for it in notes(card.body, "class")
    )


def _kinds(cursor: Cursor) -> list[Kind]:
    return [each for each in cursor.vocabulary() if isinstance(each, Kind)]


def _word(cursor: Cursor, parent: ast.Node, hole: ast.Word) -> Things | None:
    """The things that an unquoted word can name here, or None if any expression may stand here."""
    model = cursor.model
    match parent:
        case ast.NamedType():
            return [*(it for it in cursor.vocabulary() if isinstance(it, Type)), *WRITTEN.values()]
        case ast.Kind() | ast.KindExtension() | ast.BorneBy() | ast.Every() | ast.Formation():
            return _kinds(cursor)
        case ast.Entry() | ast.BoxItem():
            base = builtins.TILE if _keyword(cursor, parent) == "tile" else builtins.UNIT
            return (each for each in _kinds(cursor) if fits(each, base))
        case ast.Piece() if hole is parent.kind:
            return [*_kinds(cursor), *(_made_up(cursor) if cursor.example else ())]
        case ast.Element():
            return (each for each in _kinds(cursor) if fits(each, builtins.TERRAIN))
        case ast.Setting() if hole is parent.name and isinstance(cursor.nodes[1], ast.Counter):
            return (each for each in cursor.attributes(_described_kind(cursor)) if each.is_input)
        case ast.Field() if hole is parent.name:
            return cursor.attributes(model.types.get(parent.owner, UNKNOWN))
        case ast.Setting() if hole is parent.name:
            return (each for each in cursor.attributes(_described_kind(cursor)) if each.changeable)
        case ast.IsKind() if hole is parent.kind:
            return _after_is(cursor, model.types.get(parent.subject, UNKNOWN))
        case ast.Hook() if parent.keyword.text == "modify":
            return (each for each in cursor.values() if isinstance(each, Value))
        case ast.Hook():
            keyword, only = parent.keyword.text, builtins.ONLY_HOOKED_BY
            return (it for it in cursor.events() if keyword in only.get(it.key, (keyword,)))
        case ast.Pattern():
            bearer = [each for each in cursor.locals() if each.word == "self"]
            return [*bearer, *filter(None, [_matched_parameter(cursor)]), *cursor.sides()]
        case ast.Call() if hole is parent.name:
            return _called(cursor, cursor.nodes[-3])
        case ast.Moment():
            return builtins.PHASE.members
        case ast.Action() if hole is not parent.side:
            return builtins.PHASE.members
        case ast.Lifetime():
            return [
                "turn",
                "phase",
                "action",
                *(f"{it} phase" for it in builtins.PHASES),
                *cursor.events(),
            ]
        case ast.Initiative() | ast.Army() | ast.Zone() | ast.SideDeck():
            return cursor.sides()
        case ast.VictoryLine() if hole is parent.winner:
            teams = cursor.part.definition.teams if cursor.part else ()
            return [*teams, *cursor.sides(), "draw", "nobody"]
        case ast.Team() if hole is not parent.name:
            return cursor.sides()
        case ast.Report():
            found = (it for it in cursor.members() if isinstance(getattr(it, "node", None), _Score))
            return (each.word.partition(".")[0] for each in found)
        case ast.Remove() | ast.RemoveClasses() if hole is parent.source and _is_of_cards(parent):
            return [*_of_type(cursor, SIDE), "both"]
        case ast.Tell():
            return [*_of_type(cursor, SIDE), "both"]
        case ast.WhenDoes():
            return [*cursor.sides(), *cursor.locals(), *_raised(cursor)]
        case ast.Assignment() if hole is parent.name:
            return _given(cursor)
        case ast.MadeUpInput() | ast.Printed() if hole is parent.name:
            return (each for each in cursor.vocabulary() if isinstance(each, Input))
        case ast.Sides() | ast.GivenSides() | ast.Box() | ast.Deck() | ast.Counter():
            return (side for each in cursor.definitions("scenario") for side in each.sides)
        case ast.Terms() | ast.Secrecy():
            return ()
    return None


def _keyword(cursor: Cursor, line: ast.Entry | ast.BoxItem) -> str:
    """A recruited option that has a kind or attributes is a unit."""
    item = cursor.model.meanings.get(line.name) if isinstance(line, ast.Entry) else None
    if isinstance(item, Item):
        return "tile" if item.keyword == "tile" else "unit"
    return line.keyword.text


def _is_of_cards(step: ast.Remove | ast.RemoveClasses) -> bool:
    return isinstance(step, ast.RemoveClasses) or isinstance(step.items[0], ast.String)


def _of_type(cursor: Cursor, wanted: Type) -> list[Symbol]:
    return [each for each in cursor.values() if each.type is wanted]


def _called(cursor: Cursor, caller: ast.Node) -> Things:
    if isinstance(caller, ast.WhenDoes):
        return [*(Actions((each,)) for each in cursor.actions()), builtins.EVENTS["end_phase"]]
    if isinstance(caller, ast.Roll):
        return _purposes(cursor)
    if isinstance(caller, ast.Raise | ast.Can | ast.Happened):
        actors = [*cursor.sides(), *cursor.locals()] if cursor.inside(ast.WhenEffect) else []
        return [*actors, *_raised(cursor)]
    return (each for each in cursor.values() if isinstance(each, Routine))


def _purposes(cursor: Cursor) -> Things:
    """The values that a die can be rolled for."""
    return (it for it in cursor.values() if isinstance(it, Value) and it.type is NUMBER)


def _raised(cursor: Cursor) -> Things:
    return (each for each in cursor.events() if each.key not in builtins.ONLY_HOOKED_BY)


def _given(cursor: Cursor) -> Things:
    play = cursor.inside(ast.Play)
    scenario = cursor.model.meanings.get(play.scenario) if play else None
    known = scenario.members.values() if isinstance(scenario, Definition) else cursor.values()
    for each in known:
        is_supplied = isinstance(each, Member) and each.role in ("input", "zone")
        is_a_score = isinstance(each, Member) and each.word in each.owner.facts
        if is_supplied or (not play and (is_a_score or isinstance(each, Fact | Input))):
            yield each
    yield from () if play else (f"{each} phase" for each in builtins.PHASES)


def _described_kind(cursor: Cursor) -> Type:
    holder = cursor.nodes[-3]
    if isinstance(holder, ast.Piece):
        blueprint = cursor.model.blueprints.get(holder)
        return blueprint.kind if blueprint else UNKNOWN
    is_unit = isinstance(holder, ast.Entry) and _keyword(cursor, holder) == "unit"
    written = cursor.model.meanings.get(getattr(holder, "kind", None) or holder)
    return written if isinstance(written, Kind) else builtins.UNIT if is_unit else builtins.TILE


def _after_is(cursor: Cursor, subject: Type) -> Things:
    if isinstance(subject, ListOf):
        return ["empty"]
    if subject is ROLL:
        return _purposes(cursor)
    kinds = [it for it in _kinds(cursor) if comparable(it, subject)]
    plain = (each for each in cursor.values() if not getattr(each, "parameters", None))
    return [
        *kinds,
        *(it for it in plain if it.type is not UNKNOWN and comparable(it.type, subject)),
    ]


def _matched_parameter(cursor: Cursor) -> Symbol | None:
    hook, pattern = cursor.inside(ast.Hook), cursor.inside(ast.Pattern)
    assert hook
    subject = cursor.model.meanings.get(hook.subject)
    return _parameter(subject, hook.patterns, pattern)


def _parameter(routine: object, given: Sequence[object], argument: object) -> Symbol | None:
    wanted: list[Symbol] = getattr(routine, "parameters", [])
    return next((it for it, each in zip(wanted, given, strict=False) if each is argument), None)


def wanted_type(cursor: Cursor) -> Type | None:
    *_, parent, hole = cursor.nodes
    meanings, types = cursor.model.meanings, cursor.model.types
    symbol = None
    match parent:
        case ast.Call() | ast.Reference() | ast.AbilityRef():
            symbol = _parameter(meanings.get(parent.name), parent.arguments, hole)
        case ast.Setting() | ast.Assignment():
            symbol = meanings.get(parent.name)
        case ast.Binary() if hole is parent.right:
            return types.get(parent.left)
        case ast.Assign() if hole is parent.value:
            return types.get(parent.target)
        case ast.Chooser() | ast.Action():
            return SIDE
    return symbol.type if isinstance(symbol, Symbol) else None


def _defines(cursor: Cursor, symbol: Symbol) -> bool:
    """Whether the cursor is in that symbol's own formula, which cannot use it."""
    return isinstance(symbol, Fact | Constant | Value) and symbol.node in cursor.nodes


def _in_an_expression(cursor: Cursor) -> Things:
    if cursor.inside(ast.Play) and not cursor.inside(ast.Assignment):
        return ["winner", "tier", *cursor.locals(), *cursor.members(), *cursor.sides(), "sides"]
    values = [each for each in cursor.values() if not _defines(cursor, each)]
    if _reads_only_facts(cursor):
        scores = [it for it in cursor.members() if isinstance(it.node, _Score)]
        own = (it for it in values if isinstance(it, Constant) or it in scores)
        sorts = {each.type for each in scores if is_named(each.type)}
        names = [it for it in values if isinstance(it, Side | Term) and it.type in sorts]
        first = [each for each in names if each.type is wanted_type(cursor)]
        facts = [
            *first,
            *own,
            builtins.VALUES["turn"],
            *names,
        ]
        return sorted(facts, key=lambda it: isinstance(it, Constant) and it.part is None)
    wanted = wanted_type(cursor) or UNKNOWN
    if wanted is UNKNOWN:
        return values
    # What does not fit may still have an attribute that does.
    shadowed = {each.word: each for each in reversed(values)}
    values = [each for each in values if shadowed[each.word] is each]
    named = cursor.definitions(str(bare(wanted))) if bare(wanted) in NAMED else []
    fitting = [each for each in values if fits(each.type, wanted)]
    return [*fitting, *named, *(each for each in values if as_kind(bare(each.type))), *values]
