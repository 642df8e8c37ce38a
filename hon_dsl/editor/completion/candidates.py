"""The things whose names fit where the placeholder stands."""

from collections.abc import Iterable, Sequence

from hon_dsl.editor.mentions import Actions, Printed, map_tiles, pieces
from hon_dsl.model import builtins
from hon_dsl.model.symbols import (
    Constant,
    Definition,
    Fact,
    Input,
    Kind,
    Member,
    Pack,
    Routine,
    Symbol,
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

from .cursor import Place, words_of

Things = Iterable[object]
"""A `str` is a word that the language gives a meaning in that one place, such as `both`."""

_READ_ONLY_FACTS = (ast.VictoryLine, ast.Ends, ast.Assume, ast.Part)
_ON_FACTS = ("if", "no", "not", "yes")
_ON_THE_GAME = ("can", "every", "happened", "roll", "routes")
_NAME_SOMETHING_NEW = (
    ast.Kind, ast.Terms, ast.Value, ast.Event, ast.Input, ast.State, ast.Let, ast.Attribute,
    ast.Parameter, ast.Action, ast.Zone, ast.Placement, ast.Fact, ast.ForEach, ast.Choose, ast.Loop,
    ast.Create, ast.GivenPiece, ast.Definition, ast.Formation, ast.Example, ast.Pack, ast.Vary,
)  # fmt: skip


def candidates(place: Place) -> Things:
    """The likeliest first."""
    *_, parent, hole = place.nodes
    if not isinstance(hole, ast.Word | ast.String):
        return ()
    if hole.qualifier is not None:
        return _held(place, hole)
    if (
        isinstance(parent, ast.GivenPiece | ast.PhaseSetting)
        and hole.span.start == parent.span.start
    ):
        return _given(place)
    if isinstance(parent, _NAME_SOMETHING_NEW) and hole is parent.name:
        return _kinds(place) if isinstance(parent, ast.Placement | ast.Create) else ()
    named = _quoted(place, parent, hole)
    if named is not None or isinstance(hole, ast.String):
        return named or ()
    words = _word(place, parent, hole)
    return _in_an_expression(place) if words is None else words


def idle_keywords(place: Place) -> tuple[str, ...]:
    """Those that the grammar would take here, but the checker would not."""
    *_, parent, hole = place.nodes
    if isinstance(hole, ast.Word) and _word(place, parent, hole) is not None:
        is_narrow = isinstance(
            parent, ast.Pattern | ast.Remove | ast.RemoveClasses | ast.Tell | ast.Hook
        )
        return (*_ON_THE_GAME, *_ON_FACTS) if is_narrow else ()
    return _ON_THE_GAME if any(isinstance(it, _READ_ONLY_FACTS) for it in place.nodes) else ()


def _held(place: Place, hole: ast.Word | ast.String) -> Things:
    holders = place.holders(hole.qualifier or "")
    if isinstance(hole, ast.Word) and hole.pack is not None:
        homes = place.holders(hole.pack)
        holders = [it for it in holders if isinstance(it, Definition) and it.pack in homes]
    for holder in holders:
        if isinstance(holder, Pack) and isinstance(hole, ast.Word):
            yield from words_of(holder)
        elif isinstance(holder, Pack):
            yield from (each for each in place.definitions() if each.pack is holder)
        elif isinstance(hole, ast.Word):
            yield from ["winner"] if holder.kind == "scenario" else []
            yield from holder.members.values()


def _quoted(place: Place, parent: ast.Node, hole: ast.Node) -> Things | None:
    match parent:
        case ast.Extension():
            return (
                it for it in place.definitions(parent.keyword.text) if it.pack is not place.pack
            )
        case ast.Reference() if hole is parent.name and (uses := place.inside(ast.Uses)):
            return place.definitions(uses.keyword.text)
        case ast.Target():
            kinds = (
                [parent.keyword.text] if parent.keyword else ["rule", "ability", "option", "card"]
            )
            return place.definitions(*kinds)
        case ast.AbilityRef() | ast.Has() if hole is parent.name:
            kinds = [parent.keyword.text] if parent.keyword else ["ability", "option"]
            return place.definitions(*kinds)
        case ast.Entry() if hole is parent.name:
            return _army_names(place, parent.keyword.text)
        case ast.Play() | ast.DecidedBy():
            return place.definitions("scenario")
        case ast.SetAside():
            return place.definitions("card")
        case ast.Remove() if hole is not parent.source and isinstance(hole, ast.String):
            return place.definitions("card")
        case ast.RemoveClasses() if hole is not parent.source:
            return _classes(place)
        case ast.Zone() if isinstance(hole, ast.String):
            return _printed("map tile", map_tiles(place))
        case ast.Piece() if hole is parent.counter and place.example:
            return _made_up(place)
        case ast.Call() if parent.name.text == "named":
            return _printed("piece", pieces(place))
    wanted = bare(wanted_type(place) or UNKNOWN)
    if isinstance(hole, ast.String) and wanted is CARD_CLASS:
        return _classes(place)
    return (
        place.definitions(str(wanted)) if isinstance(hole, ast.String) and wanted in NAMED else None
    )


def _army_names(place: Place, keyword: str) -> Things:
    formations = [each for pack in place.packs for each in pack.formations]
    if keyword in ("option", "formation"):
        return formations if keyword == "formation" else place.definitions("option")
    scenarios = place.definitions("scenario")
    armies = (army for each in scenarios for army in ast.only(ast.Army, each.body))
    nodes = (it for block in (*armies, *(each.node for each in formations)) for it in block.walk())
    entries = (each for each in ast.only(ast.Entry, nodes) if each.keyword.text == keyword)
    return _printed(keyword, [each.name for each in entries if each.name is not place.nodes[-1]])


def _printed(noun: str, names: Sequence[ast.String]) -> Things:
    return (Printed(noun, each.text, each) for each in names)


def _made_up(place: Place) -> Things:
    return (each for pack in place.packs for each in pack.made_up_counters)


def _classes(place: Place) -> Things:
    cards = place.definitions("card")
    return (
        Printed("class", it, card.node.name) for card in cards for it in notes(card.body, "class")
    )


def _kinds(place: Place) -> list[Kind]:
    return [each for each in place.vocabulary() if isinstance(each, Kind)]


def _word(place: Place, parent: ast.Node, hole: ast.Word) -> Things | None:
    """None where any expression may stand."""
    model = place.model
    match parent:
        case ast.NamedType():
            return [*(it for it in place.vocabulary() if isinstance(it, Type)), *WRITTEN.values()]
        case ast.Kind() | ast.KindExtension() | ast.BorneBy() | ast.Every() | ast.Formation():
            return _kinds(place)
        case ast.Entry():
            base = builtins.TILE if parent.keyword.text == "tile" else builtins.UNIT
            return (each for each in _kinds(place) if fits(each, base))
        case ast.Piece() if hole is parent.kind:
            return [*_kinds(place), *(_made_up(place) if place.example else ())]
        case ast.Field() if hole is parent.name:
            return place.attributes(model.types.get(parent.owner, UNKNOWN))
        case ast.Setting() if hole is parent.name:
            return (each for each in place.attributes(_described_kind(place)) if each.changeable)
        case ast.IsKind() if hole is parent.kind:
            return _after_is(place, model.types.get(parent.subject, UNKNOWN))
        case ast.Hook() if parent.keyword.text == "modify":
            return (each for each in place.values() if isinstance(each, Value))
        case ast.Hook():
            keyword, only = parent.keyword.text, builtins.ONLY_HOOKED_BY
            return (it for it in place.events() if keyword in only.get(it.key, (keyword,)))
        case ast.Pattern():
            bearer = [each for each in place.locals() if each.word == "self"]
            return [*bearer, *filter(None, [_matched_parameter(place)]), *place.sides()]
        case ast.Call() if hole is parent.name:
            return _called(place, place.nodes[-3])
        case ast.Moment():
            return builtins.PHASE.members
        case ast.Action() if hole is not parent.side:
            return builtins.PHASE.members
        case ast.Lifetime():
            return ["turn", "action", *(f"{it} phase" for it in builtins.PHASES), *place.events()]
        case ast.Initiative() | ast.Army() | ast.Zone():
            return place.sides()
        case ast.VictoryLine() if hole is parent.winner:
            return [*place.sides(), "draw", "nobody"]
        case ast.Remove() | ast.RemoveClasses() if hole is parent.source and _is_of_cards(parent):
            return [*_of_type(place, SIDE), "both"]
        case ast.Tell():
            return [*_of_type(place, SIDE), "both"]
        case ast.WhenDoes():
            return [*place.sides(), *place.locals(), *_raised(place)]
        case ast.Assignment() if hole is parent.name:
            return _given(place)
        case ast.MadeUpInput() if hole is parent.name:
            return (each for each in place.vocabulary() if isinstance(each, Input))
        case ast.Sides() | ast.GivenSides():
            return (side for each in place.definitions("scenario") for side in each.sides)
        case ast.Terms() | ast.Secrecy():
            return ()
    return None


def _is_of_cards(step: ast.Remove | ast.RemoveClasses) -> bool:
    return isinstance(step, ast.RemoveClasses) or isinstance(step.items[0], ast.String)


def _of_type(place: Place, wanted: Type) -> list[Symbol]:
    return [each for each in place.values() if each.type is wanted]


def _called(place: Place, caller: ast.Node) -> Things:
    if isinstance(caller, ast.WhenDoes):
        return [*(Actions((each,)) for each in place.actions()), builtins.EVENTS["end_phase"]]
    if isinstance(caller, ast.Roll):
        return (it for it in place.values() if isinstance(it, Value) and it.type is NUMBER)
    if isinstance(caller, ast.Raise | ast.Can | ast.Happened):
        actors = [*place.sides(), *place.locals()] if place.inside(ast.WhenEffect) else []
        return [*actors, *_raised(place)]
    return (each for each in place.values() if isinstance(each, Routine))


def _raised(place: Place) -> Things:
    return (each for each in place.events() if each.key not in builtins.ONLY_HOOKED_BY)


def _given(place: Place) -> Things:
    play = place.inside(ast.Play)
    scenario = place.model.meanings.get(play.scenario) if play else None
    known = scenario.members.values() if isinstance(scenario, Definition) else place.values()
    for each in known:
        is_supplied = isinstance(each, Member) and each.role in ("input", "zone")
        if is_supplied or (not play and isinstance(each, Fact | Input)):
            yield each
    yield from () if play else (f"{each} phase" for each in builtins.PHASES)


def _described_kind(place: Place) -> Type:
    holder = place.nodes[-3]
    if isinstance(holder, ast.Piece):
        blueprint = place.model.blueprints.get(holder)
        return blueprint.kind if blueprint else UNKNOWN
    is_unit = isinstance(holder, ast.Entry) and holder.keyword.text == "unit"
    written = place.model.meanings.get(getattr(holder, "kind", None) or holder)
    return written if isinstance(written, Kind) else builtins.UNIT if is_unit else builtins.TILE


def _after_is(place: Place, subject: Type) -> Things:
    if isinstance(subject, ListOf):
        return ["empty"]
    if subject is ROLL:
        return (it for it in place.values() if isinstance(it, Value) and it.type is NUMBER)
    kinds = [it for it in _kinds(place) if comparable(it, subject)]
    plain = (each for each in place.values() if not getattr(each, "parameters", None))
    return [
        *kinds,
        *(it for it in plain if it.type is not UNKNOWN and comparable(it.type, subject)),
    ]


def _matched_parameter(place: Place) -> Symbol | None:
    hook, pattern = place.inside(ast.Hook), place.inside(ast.Pattern)
    assert hook
    subject = place.model.meanings.get(hook.subject)
    return _parameter(subject, hook.patterns, pattern)


def _parameter(routine: object, given: Sequence[object], argument: object) -> Symbol | None:
    wanted: list[Symbol] = getattr(routine, "parameters", [])
    return next((it for it, each in zip(wanted, given, strict=False) if each is argument), None)


def wanted_type(place: Place) -> Type | None:
    *_, parent, hole = place.nodes
    meanings, types = place.model.meanings, place.model.types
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


def _defines(place: Place, symbol: Symbol) -> bool:
    """Nothing can be worked out from itself."""
    return isinstance(symbol, Fact | Constant | Value) and symbol.node in place.nodes


def _in_an_expression(place: Place) -> Things:
    values = [each for each in place.values() if not _defines(place, each)]
    if any(isinstance(each, _READ_ONLY_FACTS) for each in place.nodes):
        facts = [*(it for it in values if isinstance(it, Fact | Constant)), builtins.VALUES["turn"]]
        return sorted(facts, key=lambda it: isinstance(it, Constant) and it.part is None)
    wanted = wanted_type(place) or UNKNOWN
    if wanted is UNKNOWN:
        return values
    # What does not fit may still have an attribute that does.
    shadowed = {each.word: each for each in reversed(values)}
    values = [each for each in values if shadowed[each.word] is each]
    named = place.definitions(str(bare(wanted))) if bare(wanted) in NAMED else []
    fitting = [each for each in values if fits(each.type, wanted)]
    return [*fitting, *named, *(each for each in values if as_kind(bare(each.type))), *values]
