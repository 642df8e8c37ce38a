"""What a word means where it stands."""

from dataclasses import replace
from itertools import chain, islice

from hon_dsl.diagnostics import codes
from hon_dsl.diagnostics.wording import side_name
from hon_dsl.syntax import ast

from . import builtins
from .scope import Scope
from .symbols import Constant, Definition, Fact, Member, Routine, Side, Symbol, Term, Value
from .types import NUMBER, SIDE, TEXT, Type, as_kind, bare
from .written_types import innermost

_MOST_SHOWN = 20
_OWN_TO = (
    "It belongs to the {}, and only the lines in there can use it. To change it from here, "
    "raise an event, and give the scenario an `after` clause for that."
)
_PLAYABLE = ("rule", "card", "scenario", "ability", "option")


def peek(scope: Scope, name: ast.Word, wanted: Type | None = None) -> Symbol | None:
    """Looks an unqualified word up in the enclosing scopes, and reports nothing."""
    word = name.text
    if local := scope.locals.get(word):
        return local
    side = scope.sides.get(word)
    scenario = scope.scenario if word in ("turn", "part") else None
    is_clock = scenario and (word == "turn" or len(scenario.turns) > 1)
    return (
        (side if wanted and bare(wanted) is SIDE else None)
        or scope.member(word)
        # In a scenario these are facts, which no pack's vocabulary can take over.
        or (builtins.VALUES[word] if is_clock else None)
        or side
        or (builtins.EXAMPLE_VALUES.get(word) if scope.example else None)
    )


def peek_anywhere(scope: Scope, name: ast.Word) -> Symbol | None:
    """Looks a word up in the scopes and then in the packs, and reports nothing."""
    names = scope.names
    if name.qualifier is None:
        return peek(scope, name) or names.peek(scope.pack, name, names.values)
    holders = (names.peek(scope.pack, name.holder, names.definitions[kind]) for kind in _PLAYABLE)
    members = (each.members.get(name.text) for each in holders if each)
    return next(filter(None, members), None) or names.peek(scope.pack, name, names.values)


def resolve(scope: Scope, name: ast.Word, wanted: Type | None = None) -> Symbol | None:
    symbol = _qualified(scope, name) if name.qualifier is not None else _plain(scope, name, wanted)
    if symbol is None:
        return None
    scope.model.meanings[name] = symbol
    is_fixed = isinstance(symbol, Constant | Side | Term) or symbol.word in scope.locals
    is_pure = symbol in builtins.PURE or symbol is builtins.VALUES["sides"]
    if scope.played is not None and getattr(symbol, "owner", None) is scope.definition:
        if isinstance(symbol, Fact) and not (scope.on_facts or scope.example):
            message = f"`{name.text}` is worked out only once the campaign is over."
            scope.report(codes.MISPLACED, name, message, "Read the states that it follows from.")
            return None
        return symbol
    if scope.played is not None and not (is_fixed or is_pure or name.qualifier is not None):
        message = f"A campaign has no game in progress, so it cannot read `{name.text}`."
        scope.report(codes.MISPLACED, name, message, 'Read a result, such as `"The Ford".winner`.')
        return None
    if (
        isinstance(symbol, Member)
        and symbol.owner.bearer
        and (not scope.locals.get("self") or name.qualifier)
    ):
        message = f"Each bearer of {symbol.owner} has its own `{symbol.word}`."
        advice = f'Say whose: `squad."{symbol.owner.name}".{symbol.word}`.'
        scope.report(codes.MISPLACED, name, message, advice)
        return None
    return symbol


def resolve_routine(scope: Scope, name: ast.Word) -> Symbol | None:
    """Resolves a called name. A fact or a local named `count` does not hide `count(…)`."""
    nearer = peek(scope, name) if name.qualifier is None else None
    if (
        nearer
        and not isinstance(nearer, Routine)
        and scope.names.peek(scope.pack, name, scope.names.values)
    ):
        return scope.names.resolve(scope.pack, name, scope.names.values)
    return resolve(scope, name)


def _plain(scope: Scope, name: ast.Word, wanted: Type | None) -> Symbol | None:
    names = scope.names
    if symbol := peek(scope, name, wanted):
        return symbol
    if found := names.search(scope.pack, name, [names.values]):
        return names.the_one(name, found)
    if name.text == "self":
        message = "Only the clauses of an ability or option have a `self`, their bearer."
        scope.report(codes.UNKNOWN_NAME, name, message, "Name the piece some other way.")
        return None
    advice = "Check its spelling, or declare it" + (" with `fact`." if scope.scenario else ".")
    if names.peek(scope.pack, name, names.events):
        advice = f"It is an event. To ask whether it is possible, write `can {name.text}(…)`."
    elif names.peek(scope.pack, name, names.types):
        advice = f"It is a kind. Write `every {name.text}`, or `… is {name.text}`."
    elif name.text in names.attribute_owners:
        advice = f"It is an attribute. Say whose, as in `self.{name.text}`."
    elif not scope.scenario and (home := _scenario_with(scope, name.text)):
        advice = _OWN_TO.format(home)
    elif name.text in ("true", "false"):
        advice = f"Write `{'yes' if name.text == 'true' else 'no'}`."
    elif wanted is SIDE:
        advice = _where_sides_come_from(scope)
    members = scope.part.definition.members if scope.part else ()
    own = scope.part and chain(scope.part.constants, (it.partition(".")[0] for it in members))
    shared = names.values.spellings([scope.pack, *scope.pack.sees])
    # The words that may stand for a side are not symbols.
    both = ("both",) if wanted is SIDE and scope.scenario else ()
    known = chain(scope.locals, own or (), scope.sides, both, shared)
    noun = "side" if wanted is SIDE else "fact or value" if scope.scenario else "value"
    if not (wanted is SIDE and scope.scenario and not scope.sides):
        names.report_unknown(
            scope.pack, name, noun, () if advice.startswith("It ") else known, advice
        )
    else:
        names.failures += 1
    return None


def _scenario_with(scope: Scope, word: str) -> Definition | None:
    own = (it.definition for it in scope.pack.parts if it.definition.kind == "scenario")
    return next((it for it in own if word in (each.partition(".")[0] for each in it.members)), None)


def _where_sides_come_from(scope: Scope) -> str:
    if scope.scenario or scope.played is not None:
        return f"The sides are {', '.join(islice(scope.sides, _MOST_SHOWN))}."
    if scope.example:
        return "Name the sides with `given sides us, germany`."
    return "Only a scenario names its sides. Use `self.side`, or give the rule a parameter."


def _qualified(scope: Scope, name: ast.Word) -> Symbol | None:
    names, holder_name = scope.names, name.holder
    if scope.played is not None:
        return _earlier_result(scope, name, holder_name)
    spaces = [names.definitions[kind] for kind in _PLAYABLE]
    offers = [found for it in spaces if (found := names.search(scope.pack, holder_name, [it]))]
    for found in offers:
        in_reach = (it for _, it in found if it.kind != "scenario" or it is scope.scenario)
        if any(name.text in each.members for each in in_reach):
            if holder := names.the_one(holder_name, found):
                scope.depend(holder, "mentions", name)
            return holder.members[name.text] if holder else None
    is_a_pack = name.pack is None and names.pack_called(scope.pack, holder_name.text)
    if offers and not is_a_pack:
        if offers[0][0][1] is _scenario_with(scope, name.text) is not scope.scenario:
            message = f"`{name.text}` cannot be read from here."
            scope.report(codes.UNKNOWN_NAME, name, message, _OWN_TO.format(offers[0][0][1]))
            return None
        return member_of(scope, offers[0][0][1], name, found=False)
    if name.pack is not None:
        names.resolve(scope.pack, holder_name, *spaces)
        return None
    if not is_a_pack:
        visible = [scope.pack, *scope.pack.sees]
        rules = (it for space in spaces for it in space.spellings(visible))
        known = chain((each.name for each in scope.pack.sees), rules)
        advice = "Check its spelling. If it is a pack, add it to `requires`."
        names.report_unknown(scope.pack, holder_name, "rule or required pack", known, advice)
        return None
    return names.resolve(scope.pack, name, names.values)


def member_of(
    scope: Scope, holder: Definition, name: ast.Word, *, found: bool = True
) -> Symbol | None:
    if found and (member := holder.members.get(name.text)):
        scope.model.meanings[name] = member
        return member
    noun = f"state or constant of {holder}"
    scope.names.report_unknown(
        scope.pack, name, noun, (it for it in holder.members if it != name.text)
    )
    return None


def _earlier_result(scope: Scope, name: ast.Word, holder_name: ast.String) -> Symbol | None:
    scenario = scope.names.definition(scope.pack, holder_name, "scenario")
    if scenario is None:
        return None
    if scenario not in (scope.played or ()):
        message = f"The campaign has not played {scenario} at this point."
        scope.report(codes.MISPLACED, name, message, "Read only the scenarios above this line.")
        return None
    if name.text == "winner":
        return Fact("winner", scenario.pack, None, SIDE, owner=scenario)
    member = scenario.facts.get(name.text) or scenario.members.get(name.text)
    if total := _total_of_a_team(scenario, name.text):
        return total
    if name.text == "tier" and not member:
        return Fact("tier", scenario.pack, None, TEXT, owner=scenario)
    if member and as_kind(innermost(member.type)):
        message = "The pieces of one game do not outlast it."
        scope.report(codes.TYPE_MISMATCH, name, message, "Carry their names or positions.")
        return None
    is_input = isinstance(member, Member) and member.role == "input"
    is_plain_value = isinstance(member, Value) and not member.parameters
    if isinstance(member, Fact) or is_plain_value or (is_input and scope.example):
        return member
    known = chain(["winner", "tier"], scenario.facts)
    advice = ""
    if isinstance(member, Member) and member.role == "state":
        word = name.text.partition(".")[0]
        known, advice = chain(), f"It is a state there. Add `report {word}` to that scenario."
    scope.names.report_unknown(scope.pack, name, f"fact of {scenario}", known, advice)
    return None


def _total_of_a_team(scenario: Definition, word: str) -> Fact | None:
    name, _, team = word.partition(".")
    first = next(iter(scenario.teams.get(team, ())), "")
    fact = scenario.facts.get(f"{name}.{first}")
    if not (fact and fact.type is NUMBER and isinstance(fact.node, ast.Fact) and fact.node.label):
        return None
    label = replace(
        fact.node.label, text=fact.node.label.text.replace(side_name(first), side_name(team))
    )
    return replace(fact, word=word, node=replace(fact.node, label=label))


def side_called(scope: Scope, name: ast.Word, also: tuple[str, ...] = ()) -> None:
    """Checks a word that can only be one of the sides, or one of a few others."""
    scope.check_plain(name)
    if name.text in scope.sides:
        scope.model.meanings[name] = scope.sides[name.text]
    elif name.text not in also and scope.sides:
        known = chain(scope.sides, also)
        scope.names.report_unknown(scope.pack, name, "side", known, _where_sides_come_from(scope))


def winner_called(scope: Scope, name: ast.Word, also: tuple[str, ...]) -> None:
    teams = scope.scenario.teams if scope.scenario else {}
    side_called(scope, name, (*teams, *also))
    if name.text in teams and (team := scope.member(name.text)):
        scope.model.meanings[name] = team
