"""A pack that depends on every name of the bundled packs, and on the type of every word."""

from itertools import count

from hon_dsl.model.symbols import Event, Kind, Member, Routine, Terms, Value, notes


def using_everything(model):
    numbers = count(1)
    lines = [
        "# It checks for as long as the bundled packs keep their names, words and types.",
        'pack "Bundled words":',
        f"  requires {', '.join(map(_quoted, (each.name for each in model.packs)))}",
    ]
    for pack in model.packs:
        values, events = [], []
        for symbol in pack.vocabulary:
            if isinstance(symbol, Event):
                events += [f"event e{next(numbers)}{_parameters(symbol)}:", f"  {_call(symbol)}"]
            else:
                values += _uses_of(symbol)
        values += (f"(p: {it.owner}): {it.type} = p.{it.word}" for it in pack.attributes)
        for definition in (it.definition for it in pack.parts if not it.is_extension):
            values += _uses_of_members(definition)
        lines += ["", f"# {pack.name}", *(f"value v{next(numbers)}{each}" for each in values)]
        lines += events
        lines += (
            f'made up "c{next(numbers)}": {_quoted(pack.name)}.{_quoted(it.name)}'
            for it in pack.made_up_counters
        )
    aliases = ((each, alias) for each in model.definitions for alias in notes(each.body, "alias"))
    for number, (definition, alias) in enumerate(aliases, 1):
        if not definition.parameters and definition.kind not in ("scenario", "campaign"):
            name = f"{_quoted(definition.pack.name)}.{_quoted(alias)}"
            lines += [f'rule "Spelling {number}":', f"  uses {definition.kind} {name}"]
    return "\n".join(lines) + "\n"


def _uses_of(symbol):
    if isinstance(symbol, Kind):
        return [f"(p: {_named(symbol)}): {symbol.parent} = p"]
    if isinstance(symbol, Terms):
        return [f": list of {symbol} = [{', '.join(map(_named, symbol.members))}]"]
    if isinstance(symbol, Routine) and symbol.parameters:
        return [f"{_parameters(symbol)}: {symbol.type} = {_call(symbol)}"]
    return [f": {symbol.type} = {_named(symbol)}"]


def _uses_of_members(definition):
    if definition.kind in ("ability", "option", "rule"):
        name = _quoted(definition.name)
        for each in definition.members.values():
            if isinstance(each, Member) and definition.bearer:
                yield f"(p: {definition.bearer}): {each.type} = p.{name}.{each.word}"
            elif isinstance(each, Value) and each.parameters:
                given = ", ".join(f"p{n}" for n in range(len(each.parameters)))
                yield f"{_parameters(each)}: {each.type} = {name}.{each.word}({given})"
            elif isinstance(each, Member | Value):
                yield f": {each.type} = {name}.{each.word}"


def _quoted(name):
    return '"' + name.replace('"', '\\"') + '"'


def _named(symbol):
    return f"{_quoted(symbol.pack.name)}.{symbol.word}"


def _parameters(routine):
    return f"({', '.join(f'p{n}: {it.type}' for n, it in enumerate(routine.parameters))})"


def _call(routine):
    return f"{_named(routine)}({', '.join(f'p{n}' for n in range(len(routine.parameters)))})"
