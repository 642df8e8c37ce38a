"""Renames a thing in its pack and in those that build on it, unless that would change a meaning."""

import re
from collections import Counter
from collections.abc import Hashable, Iterator
from pathlib import Path

from hon_dsl.diagnostics import Diagnostic, Edit
from hon_dsl.diagnostics.fixes import edited
from hon_dsl.model.symbols import Definition, Face, MadeUp, Member, Side
from hon_dsl.runtime.names import loosely
from hon_dsl.syntax import ast, limits
from hon_dsl.syntax.building import quoted
from hon_dsl.syntax.scanner import OPENING_QUOTES, folded, scan

from .checking import Analysis, Checker, Texts, is_bundled
from .dependants import dependants
from .mentions import Mention, PrintedName, declarations, mentions_in


class RefusedError(Exception):
    """Its message tells the author why the name cannot be changed."""


def check_renamable(analysis: Analysis, mention: Mention | None) -> Mention:
    if mention is None:
        raise RefusedError("There is no name here that can be renamed.")
    thing, shown = mention.thing, mention.span.text
    homes = [Path(each.source.path) for each in declarations(thing)]
    if not homes:
        raise RefusedError(f"{shown} is built in, so it cannot be renamed.")
    for home in homes:
        if is_bundled(home) or home not in analysis.own:
            pack = analysis.files[home].pack
            which = "the bundled pack" if is_bundled(home) else "the pack"
            raise RefusedError(f"{shown} belongs to {which} {pack}, so it cannot be renamed here.")
    if _counts_copies(thing, mention.text):
        raise RefusedError("`markers` is what `x3` counts, so it has to keep that name.")
    _check_not_shared(analysis, mention)
    return mention


def _check_not_shared(analysis: Analysis, mention: Mention) -> None:
    thing, shown = mention.thing, mention.span.text
    is_printed_counter = isinstance(thing, MadeUp) and (
        isinstance(thing.node, ast.Counter) or _is_printed(analysis, mention)
    )
    if isinstance(thing, PrintedName | Face) or is_printed_counter:
        raise RefusedError(f"{shown} is matched by its text alone. Use find and replace.")
    if isinstance(thing, Side) and _is_in_a_campaign(analysis, thing):
        raise RefusedError(
            f"The scenarios of a campaign share the side {shown}. Use find and replace."
        )


def rename(
    checker: Checker, path: Path, texts: Texts, mention: Mention, new_name: str
) -> list[Edit]:
    analysis = checker.current(path, texts)
    is_quoted = mention.span.text[0] in OPENING_QUOTES
    written = _quoted_name(new_name) if is_quoted else _word(new_name)
    if _counts_copies(mention.thing, written):
        raise RefusedError("`markers` is what `x3` counts. Pick another name.")
    packs = {path: analysis, **dependants(checker, analysis, texts)}
    edits = []
    for each in packs.values():
        _check_not_shared(each, mention)
        _check_understood(each, mention)
        edits += [Edit(use.span, written) for use in _uses(each, mention)]
    new_texts = {**texts, **_edited(edits)}
    for file, before in packs.items():
        after = checker.analyse(file, new_texts)
        where = "" if before is analysis else f" in {file}"
        if mistake := _new_error(before, after):
            raise RefusedError(f"{written} would not do{where}. {mistake.message}")
        if list(_resolutions(before)) != list(_resolutions(after)):
            raise RefusedError(
                f"{written} would be confused with something else of that name{where}."
            )
    return edits


def _uses(analysis: Analysis, mention: Mention) -> Iterator[Mention]:
    """The mentions to rewrite. An alias is another spelling, and stays as it is."""
    for path in analysis.own:
        for each in mentions_in(analysis.files[path]):
            if each.identity == mention.identity and loosely(each.text) == loosely(mention.text):
                yield each


def _counts_copies(thing: object, word: str) -> bool:
    return word == "markers" and isinstance(thing, Member) and bool(thing.owner.bearer)


def _own_nodes(analysis: Analysis) -> Iterator[ast.Node]:
    return (node for path in analysis.own for node in analysis.files[path].file.walk())


def _is_printed(analysis: Analysis, counter: Mention) -> bool:
    """Whether an army or a step has a piece of that name, which takes the counter's values."""
    for node in _own_nodes(analysis):
        name = node.counter if isinstance(node, ast.Piece) and node.kind else None
        name = node.name if isinstance(node, ast.Entry | ast.Formation) else name
        if name and loosely(name.text) == loosely(counter.text):
            return True
    return False


def _is_in_a_campaign(analysis: Analysis, side: Side) -> bool:
    plays = ast.only(ast.Play, _own_nodes(analysis))
    played = (analysis.model.meanings.get(each.scenario) for each in plays)
    sides = (each for it in played if isinstance(it, Definition) for each in it.sides.values())
    # Each check makes its own symbols, so they are compared by their places.
    return str(side.span) in (str(each.span) for each in sides)


def _quoted_name(name: str) -> str:
    name = name.strip()
    if re.fullmatch('["“][^"“”]*["”]', name):
        name = name[1:-1].strip()
    if not name or len(name) > limits.NAME_LENGTH or len(name.splitlines()) > 1:
        raise RefusedError(f"A name is one line of 1 to {limits.NAME_LENGTH} characters.")
    return quoted(name)


def _word(name: str) -> str:
    name = name.strip()
    lexemes = scan(name)
    if [each.text for each in lexemes] != [name] or not re.match(r"[^\W\d]", name):
        raise RefusedError("This needs one word, like `far_bank`: letters, digits and `_`.")
    if "NAME" not in lexemes[0].terminals or folded(name) in ("self", "_"):
        raise RefusedError(f"`{name}` is a reserved word. Pick another.")
    return folded(name)


def _check_understood(analysis: Analysis, mention: Mention) -> None:
    """Refuses if a line with a mistake may use the name, since that line would be left behind."""
    errors = [each for each in analysis.model.diagnostics if each.is_error]
    name = loosely(mention.text)
    for path in analysis.own if errors else ():
        file = analysis.files[path].file
        known = {each.span.end for each in mentions_in(analysis.files[path])}
        leaves = (it for it in file.walk() if isinstance(it, ast.Word | ast.String))
        is_lost = any(loosely(it.text) == name and it.span.end not in known for it in leaves)
        broken = (each.span.text for each in ast.only(ast.Broken, file.walk()))
        if is_lost or name in file.unread or any(name in loosely(each) for each in broken):
            near = next((it for it in errors if it.span.source is file.span.source), errors[0])
            where = f"line {near.span.line} of {near.span.source.path}"
            raise RefusedError(f"A line with a mistake may use this name. Mend {where} first.")


def _edited(edits: list[Edit]) -> dict[Path, str]:
    return {
        Path(source.path): edited(source.text, (it for it in edits if it.span.source is source))
        for source in {each.span.source for each in edits}
    }


def _new_error(before: Analysis, after: Analysis) -> Diagnostic | None:
    def where(error: Diagnostic) -> Hashable:
        return error.code, error.span.source.path, error.span.line

    old = Counter(map(where, before.model.diagnostics))
    new = Counter(map(where, after.model.diagnostics)) - old
    return next((it for it in after.model.diagnostics if it.is_error and where(it) in new), None)


def _resolutions(analysis: Analysis) -> Iterator[int]:
    """Numbers the things mentioned, and yields each mention's number in reading order."""
    numbers: dict[Hashable, int] = {}
    for path in sorted(analysis.own):
        for each in mentions_in(analysis.files[path]):
            is_declared = declarations(each.thing)
            yield numbers.setdefault(each.identity if is_declared else each.text, len(numbers))
