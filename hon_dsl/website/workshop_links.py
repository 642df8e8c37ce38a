"""Links that open a copy of a scenario in the workshop. Its `src/pack/links.ts` reads them."""

import json
import zlib
from base64 import urlsafe_b64encode
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from urllib.parse import quote

from hon_dsl import bundled
from hon_dsl.diagnostics import Source
from hon_dsl.model import Model
from hon_dsl.model.symbols import Definition, Pack
from hon_dsl.syntax import ast

FORMAT = 1
_MOST_BYTES = 5_000_000
_MOST_FILES = 500


def _is_bundled(pack: Pack) -> bool:
    paths = (Path(it.span.source.path).resolve() for it in pack.source.files)
    return all(it.is_relative_to(bundled.RULES) for it in paths)


def _is_about_a_game(node: ast.Node) -> bool:
    """Whether a copy of one scenario can do without it, unless something that is kept names it."""
    is_a_game = isinstance(node, ast.Definition) and node.keyword.text in ("scenario", "campaign")
    return is_a_game or isinstance(node, ast.Example)


class WorkshopLinks:
    def __init__(self, model: Model, address: str) -> None:
        self._model, self._address = model, address
        self._shared = cache(self._needed_by_any)

    def to(self, scenario: Definition) -> str | None:
        """This is None if the site names no workshop, or if the copy would not fit in a link."""
        if not self._address:
            return None
        if _is_bundled(scenario.pack):
            return f"{self._address}#copy={quote(scenario.name)}"
        kept = self._shared(scenario.pack) | self._with_all_they_name([scenario.node])
        texts = {
            source: (f"{folder}{source.name}", _text(source, nodes))
            for folder, pack in _folders(scenario.pack)
            for file in pack.source.files
            if (nodes := [it for it in file.declarations if it in kept])
            for source in [file.span.source]
        }
        home = scenario.span.source
        earlier = [it for it in kept if it.span.source is home and _is_scenario(it)]
        number = sum(it.span.start < scenario.node.span.start for it in earlier)
        shared = {
            "files": dict(texts.values()),
            "scenario": {"file": texts[home][0], "number": number},
        }
        data = json.dumps(shared, ensure_ascii=False).encode()
        if len(data) > _MOST_BYTES or len(texts) > _MOST_FILES:
            return None
        packed = urlsafe_b64encode(zlib.compress(data, 9)).decode().rstrip("=")
        return f"{self._address}#pack={FORMAT}.{packed}"

    def _needed_by_any(self, pack: Pack) -> set[ast.Node]:
        files = (file for _, each in _folders(pack) for file in each.source.files)
        nodes = (each for file in files for each in file.declarations)
        return self._with_all_they_name(it for it in nodes if not _is_about_a_game(it))

    def _with_all_they_name(self, nodes: Iterable[ast.Node]) -> set[ast.Node]:
        pending = list(nodes)
        kept = set(pending)
        for node in pending:
            for meant in map(self._model.meanings.get, node.walk()):
                owner = getattr(meant, "owner", meant)
                if not isinstance(owner, Definition) or owner.node in kept:
                    continue
                if _is_about_a_game(owner.node) and not _is_bundled(owner.pack):
                    kept.add(owner.node)
                    pending.append(owner.node)
        return kept


def _is_scenario(node: ast.Node) -> bool:
    return isinstance(node, ast.Definition) and node.keyword.text == "scenario"


def _folders(pack: Pack) -> Iterator[tuple[str, Pack]]:
    """The pack and those that the workshop lacks, each with a folder that keeps it apart."""
    others = [each for each in pack.sees if not _is_bundled(each)]
    yield "own/" if others else "", pack
    yield from ((f"required-{number}/", each) for number, each in enumerate(others, 1))


def _text(source: Source, nodes: Iterable[ast.Node]) -> str:
    """Some declarations of a file, each with the comments just above it."""
    blocks = []
    for node in nodes:
        first, last = node.span.line - 1, source.place(node.span.end - 1)[0]
        while first and source.lines[first - 1].startswith("#"):
            first -= 1
        blocks.append("\n".join(source.lines[first:last]).rstrip())
    return "\n\n".join(blocks) + "\n"
