"""Groups files into packs, and fetches the packs that those require."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import islice
from pathlib import Path, PurePosixPath

from hon_dsl import bundled
from hon_dsl.diagnostics import Diagnostic, Note, Source, codes, did_you_mean
from hon_dsl.runtime.names import loosely, matching
from hon_dsl.syntax import ast, parse

from .decoding import with_plain_newlines
from .finding import MOST_FILES, Found, about_file, find, is_header, read

UNNAMED = "(unnamed)"


@dataclass(eq=False)
class PackFiles:
    name: str = UNNAMED
    header: ast.Pack | None = None
    files: list[ast.File] = field(default_factory=list)
    unopened: list[Found] = field(default_factory=list)
    """The rest of a folder pack, read only if the pack turns out to be needed."""
    diagnostics: list[Diagnostic] = field(default_factory=list)
    given: bool = False
    damaged: bool = False
    """A file or a required pack is missing, so a name that is unknown may be no mistake."""
    requires: dict["PackFiles", ast.String | None] = field(default_factory=dict)

    def add(self, source: Source | Diagnostic) -> None:
        if isinstance(source, Diagnostic):
            self.diagnostics.append(source)
            self.damaged = True
        else:
            file, mistakes = _parsed(source.path, source.name, source.text)
            self.files.append(file)
            self.diagnostics += mistakes


@lru_cache(maxsize=1024)
def _parsed(path: str, name: str, text: str) -> tuple[ast.File, list[Diagnostic]]:
    return parse(Source(path, name, text))


@dataclass
class Library:
    packs: list[PackFiles]
    """The given packs, and all that they require."""
    spare: list[PackFiles]
    """Those that could have been required."""
    diagnostics: list[Diagnostic]

    def pack_that_declares(self, name: str) -> str | None:
        """For the hint that a `requires` is missing."""
        for pack in [*self.packs, *self.spare]:
            for file in _opened(pack).files:
                for each in file.declarations:
                    declared = getattr(each, "name", None)
                    if declared and pack.header and loosely(declared.text) == loosely(name):
                        return pack.name
        return None


def load(paths: Sequence[Path], search: Sequence[Path] = ()) -> Library:
    problems: list[Diagnostic] = []
    return _library(_gather(paths, problems), search, problems)


def load_texts(texts: Mapping[str, str], search: Sequence[Path] = ()) -> Library:
    """Files that are not on disk, by path. Those in a folder with a `pack.hon` are that pack."""
    paths = {PurePosixPath(path): with_plain_newlines(text) for path, text in texts.items()}
    folders = {path.parent: PackFiles(path.parent.name) for path in paths if is_header(path.name)}
    loose, singles = PackFiles(), []
    for path, text in sorted(paths.items(), key=lambda it: (not is_header(it[0].name), it[0])):
        owner = folders.get(path.parent, loose)
        singles += _file_into(owner, Source(str(path), path.name, text), is_header(path.name))
    return _library([*folders.values(), *singles, *([loose] if loose.files else [])], search, [])


def _gather(paths: Iterable[Path], problems: list[Diagnostic]) -> list[PackFiles]:
    paths = list(paths)
    everything = (each for path in paths for each in find(path, problems))
    found = {each.path.absolute(): each for each in islice(everything, MOST_FILES + 1)}
    if len(found) > MOST_FILES:
        message = f"There are more than {MOST_FILES:,} files here."
        problems.append(about_file(paths[0], codes.LIMIT, message, "Give fewer packs at a time."))
        return []
    folders: dict[Path, PackFiles] = {}
    loose, singles = PackFiles(), []
    for each in sorted(found.values(), key=lambda it: not is_header(it.path.name)):
        owner = loose
        if each.folder:
            owner = folders.setdefault(each.folder, PackFiles(each.folder.absolute().name))
        if each.folder and not is_header(each.path.name):
            owner.unopened.append(each)
        else:
            source = read(each, named_by_user=each.path in paths)
            singles += _file_into(owner, source, bool(each.folder))
    return [*folders.values(), *singles, *([loose] if loose.files or loose.damaged else [])]


def _file_into(
    owner: PackFiles, source: Source | Diagnostic, heads_folder: bool
) -> list[PackFiles]:
    """Adds a file to its pack, or returns the pack that the file is by itself."""
    if isinstance(source, Diagnostic):
        owner.add(source)
        return []
    file, mistakes = _parsed(source.path, source.name, source.text)
    headers = ast.only(ast.Pack, file.declarations)
    if not heads_folder and (not headers or owner.name != UNNAMED):
        owner.add(source)
        owner.diagnostics += (_second_header(each, owner.header) for each in headers)
        return []
    pack = owner if heads_folder else PackFiles()
    pack.add(source if heads_folder else replace(source, name=PurePosixPath(source.name).name))
    if headers:
        pack.header, pack.name = headers[0], headers[0].name.text
        pack.diagnostics += (_second_header(each, pack.header) for each in headers[1:])
        # A `requires` line that was not indented is reported, and not followed.
        pack.damaged |= bool(ast.only(ast.Broken, pack.header.body)) or "requires" in file.unread
    else:
        pack.damaged = True
        if not mistakes:
            advice = f'Start it with `pack "{pack.name}":`.'
            pack.diagnostics.append(
                Diagnostic(codes.MISSING, file.span, "This file needs a `pack` header.", advice)
            )
    return [] if heads_folder else [pack]


def _second_header(header: ast.Pack, first: ast.Pack | None) -> Diagnostic:
    return Diagnostic(
        codes.MISPLACED,
        header.name.span,
        "This pack already has a header.",
        "Give each pack its own file or folder.",
        (Note(first.name.span, "The first is here."),) if first else (),
    )


def _opened(pack: PackFiles) -> PackFiles:
    unopened, pack.unopened = pack.unopened, []
    for each in unopened:
        _file_into(pack, read(each, named_by_user=False), False)
    return pack


def _library(given: list[PackFiles], search: Sequence[Path], problems: list[Diagnostic]) -> Library:
    by_name: dict[str, PackFiles] = {}
    for pack in given:
        pack.given = True
        first = by_name.setdefault(pack.name, pack)
        if first is not pack and pack.header:
            notes = (Note(first.header.name.span, "The other is here."),) if first.header else ()
            message = f'Two packs are called "{pack.name}".'
            problems.append(
                Diagnostic(
                    codes.DUPLICATE_NAME, pack.header.name.span, message, "Rename one.", notes
                )
            )
    shipped = _gather([bundled.RULES], [])
    for pack in [*(each for folder in search for each in _gather([folder], [])), *shipped]:
        if pack.header:
            by_name.setdefault(pack.name, pack)
    needed = list(given)
    seen = set(needed)
    for pack in needed:
        if pack.name == UNNAMED:
            pack.requires = {by_name[each.name]: None for each in shipped if each.header}
        _follow_requires(_opened(pack), by_name)
        needed += (each for each in pack.requires if each not in seen)
        seen.update(pack.requires)
    problems += (each for pack in needed for each in pack.diagnostics)
    return Library(needed, [pack for pack in by_name.values() if pack not in seen], problems)


def _follow_requires(pack: PackFiles, by_name: dict[str, PackFiles]) -> None:
    lines = ast.only(ast.Requires, pack.header.body) if pack.header else []
    for name in (each for line in lines for each in line.packs):
        found = (
            [name.text] if name.text in by_name else matching(name.text, by_name, lambda n: (n,))
        )
        if len(found) == 1:
            pack.requires[by_name[found[0]]] = name
        else:
            pack.damaged = True
            advice = did_you_mean(name.text, by_name, '"') or "Say where it is with `--packs DIR`."
            message = f'There is no pack called "{name.text}".'
            pack.diagnostics.append(Diagnostic(codes.UNKNOWN_NAME, name.span, message, advice))
