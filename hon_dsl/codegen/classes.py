"""The classes of kinds, terms and quoted declarations."""

from dataclasses import dataclass, field

from hon_dsl.model import builtins
from hon_dsl.model.secrets import secrecy_of
from hon_dsl.model.symbols import Attribute, Definition, Kind, Member, Symbol, Terms, notes
from hon_dsl.model.types import ListOf, Maybe, as_kind
from hon_dsl.model.written_types import innermost
from hon_dsl.syntax import ast

from . import digests, scenarios
from .escaping import docstring, string
from .references import References, call, tuple_of
from .wrapping import statement


@dataclass
class Class:
    name: str
    bases: str
    description: str
    decorator: str = ""
    lines: list[str] = field(default_factory=list)

    def add(self, code: str) -> None:
        self.lines += statement(code, 1)


def _class(name: str, bases: str, description: str, decorator: str = "") -> Class:
    return Class(name, bases, docstring(description, indent=4), decorator)


def terms_class(refs: References, terms: Terms) -> Class:
    refs.standard.add("from enum import StrEnum")
    made = _class(refs.field(terms), "StrEnum", f"The terms `{terms}` of {terms.pack}.")
    for term in terms.members:
        made.add(f"{refs.field(term)} = {string(term.word)}")
    return made


def kind_class(refs: References, kind: Kind, attributes: list[Attribute]) -> Class:
    name = refs.field(kind)
    bases = [refs.field(kind.parent)] if kind.parent else []
    if kind.pack is None:
        bases.append(f"rt.{kind.word.title()}")
    origin = f"The kind `{kind}` of {kind.pack}." if kind.pack else f"The built-in kind `{kind}`."
    made = _class(name, ", ".join(bases), origin)
    made.add(f"word = {string(kind.word)}")
    listed = (each for each in attributes if not each.refines or secrecy_of(each))
    if described := [_attribute(refs, each) for each in listed]:
        refs.standard.add("from typing import ClassVar")
        made.add(f"attributes: ClassVar[tuple[rt.Attribute, ...]] = {tuple_of(described)}")
    if kind is builtins.PIECE:
        made.add(f'tile: "{refs.field(builtins.TILE)} | None"')
    for attribute in (each for each in attributes if each.refines not in builtins.ATTRIBUTES):
        assert isinstance(attribute.node, ast.Attribute)
        annotation = refs.annotation(attribute.type)
        # The class of a piece may be further down the file.
        annotation = string(annotation) if as_kind(innermost(attribute.type)) else annotation
        made.add(
            _field(refs, attribute, annotation, attribute.node.default, is_input=attribute.is_input)
        )
    return made


def _field(
    refs: References, symbol: Symbol, annotation: str, default: ast.Expr | None, *, is_input: bool
) -> str:
    declared = f"{refs.field(symbol)}: {annotation}"
    if default:
        return f"{declared} = {refs.literal(refs.model.constants[default])}"
    if not is_input and isinstance(symbol.type, ListOf | Maybe):
        return f"{declared} = {'()' if isinstance(symbol.type, ListOf) else None}"
    return declared


def _attribute(refs: References, symbol: Attribute | Member) -> str:
    secrecy = secrecy_of(symbol)
    unless = refs.field(refs.model.meanings[secrecy.unless]) if secrecy and secrecy.unless else None
    return call(
        "rt.Attribute",
        string(symbol.word),
        field=string(refs.field(symbol)) if refs.field(symbol) != symbol.word else None,
        input=refs.annotation(symbol.type) if _is_input(symbol) else None,
        secret="True" if secrecy else None,
        unless=unless and string(unless),
        pack=string(symbol.pack.name) if symbol.pack and isinstance(symbol, Attribute) else None,
        is_zone="True" if isinstance(symbol.node, ast.Zone) else None,
        label=string(label) if _is_input(symbol) and (label := _purpose(symbol)) else None,
    )


def _purpose(symbol: Attribute | Member) -> str:
    if isinstance(symbol.node, ast.Zone):
        side = symbol.node.side
        return f"a deployment zone of {side.text}" if side else "a zone of the map"
    label = getattr(symbol.node, "label", None)
    return label.text if label else ""


def _is_input(symbol: Attribute | Member) -> bool:
    if isinstance(symbol, Attribute):
        return symbol.is_input and not symbol.refines
    return symbol.role in ("input", "zone")


def definition_class(refs: References, definition: Definition) -> Class:
    is_scenario = definition.kind in ("scenario", "campaign")
    base = "rt.Scenario" if is_scenario else "rt.RuleInstance"
    summary = f"The state of one copy of this {definition.kind}."
    made = _class(refs.identifier(definition), base, summary, "module.defines")
    made.add(f"about = {_about(refs, definition)}")
    members = [each for each in definition.members.values() if isinstance(each, Member)]
    if members:
        made.add(f"attributes = {tuple_of(_attribute(refs, each) for each in members)}")
    if is_scenario:
        made.add(f"layout = {scenarios.layout(refs, definition)}")
    if definition.bearer:
        made.add(f"bearer: {refs.annotation(definition.bearer)}")
    for member in members:
        node, annotation = member.node, refs.annotation(member.type)
        if isinstance(node, ast.Zone) and node.areas:
            spaces = scenarios.zone(refs, refs.model.zones[node])
            made.add(f"{refs.field(member)}: {annotation} = {spaces}")
        else:
            default = node.value if isinstance(node, ast.State) else getattr(node, "default", None)
            made.add(_field(refs, member, annotation, default, is_input=True))
    return made


def _about(refs: References, definition: Definition) -> str:
    assert refs.unit
    parameters = (
        tuple_of([string(refs.field(it)), refs.annotation(it.type)]) for it in definition.parameters
    )
    return call(
        "rt.About",
        refs.name(definition),
        digest=string(digests.of_definition(definition)),
        aliases=tuple_of(map(string, notes(definition.body, "alias"))),
        classes=tuple_of(map(string, notes(definition.body, "class"))),
        always="True" if ast.only(ast.Always, definition.body) else None,
        price=str(definition.price or ""),
        borne_by=refs.annotation(definition.bearer) if definition.bearer else None,
        parameters=tuple_of(parameters),
        lasts=next(
            (string(it.lifetime.name.text) for it in ast.only(ast.Lasts, definition.body)), None
        ),
    )
