import re
from collections.abc import Iterator

from hon_dsl.checks.queries import find_all, scenarios
from hon_dsl.diagnostics import Code, Diagnostic, Note
from hon_dsl.model import Model
from hon_dsl.model.symbols import Pack
from hon_dsl.runtime.names import loosely
from hon_dsl.syntax import ast

CODE = Code(
    "tile-used-twice",
    "warning",
    "A map needs one terrain tile in two places.",
    """
    `"C1-A"` and `"C1-B"` are the two faces of one piece of cardboard, so a player with one box
    cannot lay both, nor one face twice. Only names of that form are compared. Silence this where
    the scenario asks for a second box.
    """,
    bad="""
    scenario "The Ford":
      sides us, germany
      turns 4
      map:
        row "C1-A", "C1-B"
      victory:
        draw otherwise
    """,
    good="""
    scenario "The Ford":
      sides us, germany
      turns 4
      map:
        row "C1-A", "C2-B"
      victory:
        draw otherwise
    """,
)

_FACE = re.compile(r"([a-z]{1,4}[0-9]{1,3})([ab])")


def check(_model: Model, pack: Pack) -> Iterator[Diagnostic]:
    maps = (it for each in scenarios(pack) for it in ast.only(ast.Map, each.body))
    for map_ in maps:
        firsts: dict[str, ast.String] = {}
        reported: set[str] = set()
        for name in (tile.name for tile in find_all(map_, ast.MapTile)):
            face = _FACE.fullmatch(loosely(name.text))
            if not face or face[1] in reported:
                continue
            if (first := firsts.setdefault(face[1], name)) is not name:
                reported.add(face[1])
                message = (
                    f'"{name.text}" is on this map twice.'
                    if loosely(first.text) == face[0]
                    else f'"{name.text}" is the back of "{first.text}", which is on this map too.'
                )
                note = Note(first.span, "The tile is first used here.")
                yield Diagnostic(CODE, name.span, message, "Use another tile.", (note,))
