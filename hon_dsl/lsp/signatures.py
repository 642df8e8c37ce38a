"""The parameters of the call whose brackets the cursor is in."""

from lsprotocol import types

from hon_dsl.diagnostics import Source
from hon_dsl.editor.cursor import Cursor
from hon_dsl.editor.describing import brackets
from hon_dsl.model.symbols import Event, Routine, Symbol
from hon_dsl.runtime.names import matching
from hon_dsl.syntax.building import unquoted
from hon_dsl.syntax.layout import lay_out
from hon_dsl.syntax.scanner import Lexeme, folded, scan, without_comments

_BEFORE_AN_EVENT = ("", ":", "can", "happened", "when", "forbid", "allow", "of", "before", "after")


def signature_help(root: Cursor, source: Source, offset: int) -> types.SignatureHelp | None:
    """Finds the call from lexemes alone, since the line is unfinished and the model may be old."""
    line = _line_so_far(source, offset)
    opened: list[tuple[int, int]] = []
    for index, lexeme in enumerate(line):
        if lexeme.text in ("(", "["):
            opened.append((index, 0))
        elif lexeme.text in (")", "]") and opened:
            opened.pop()
        elif lexeme.text == "," and opened:
            opened[-1] = (opened[-1][0], opened[-1][1] + 1)
    for index, commas in reversed(opened):
        if not index or line[index].text != "(":
            continue
        name, before = line[index - 1], folded(line[index - 2].text) if index > 1 else ""
        if parameters := _parameters(root, name, before):
            signature = types.SignatureInformation(
                name.text + brackets(parameters),
                parameters=[types.ParameterInformation(brackets([it])[1:-1]) for it in parameters],
            )
            return types.SignatureHelp([signature], 0, min(commas, len(parameters) - 1))
    return None


def _line_so_far(source: Source, offset: int) -> list[Lexeme]:
    # The last word keeps a line that is empty so far from being taken for the one above.
    cut = Source("", "", f"{source.text[:offset]}_")
    lines = lay_out(cut, without_comments(scan(cut.text)))
    while lines and lines[-1].children:
        lines = lines[-1].children
    return lines[-1].lexemes if lines else []


def _parameters(cursor: Cursor, name: Lexeme, before: str) -> list[Symbol]:
    if name.terminals[0] == "STRING":
        named = matching(unquoted(name.text), cursor.definitions(), lambda it: [it.name])
        return [*named[0].parameters] if named else []
    word = folded(name.text.rpartition(".")[2])
    if before == "does":
        action = next((each for each in cursor.actions() if each.name.text == word), None)
        found = (cursor.model.meanings.get(it.name) for it in (action.parameters if action else ()))
        return list(filter(None, found))
    if before in ("value", "event", "input", "action"):
        return []
    members = (it for each in cursor.definitions() for it in each.members.values())
    routines = [it for it in (*cursor.vocabulary(), *members) if isinstance(it, Routine)]
    same = [each for each in routines if each.word == word]
    same.sort(key=lambda it: isinstance(it, Event) != (before in _BEFORE_AN_EVENT))
    return [*same[0].parameters] if same else []
