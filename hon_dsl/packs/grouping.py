"""Groups files into packs."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path, PurePosixPath

from hon_dsl.diagnostics import Diagnostic, Note, Source, codes
from hon_dsl.runtime.names import loosely
from hon_dsl.syntax import ast

from .finding import FoundFile, find, is_header
from .parse_cache import parsed
from .problems import internal_error
from .reading import Contents, read

UNNAMED = "(unnamed)"


@dataclass(eq=False)
class PackFiles:
    name: str = UNNAMED
    header: ast.Pack | None = None
    files: list[ast.File] = field(default_factory=list)
    unopened: list[FoundFile] = field(default_factory=list)
    """The rest of a folder pack, read only if the pack turns out to be needed."""
    unlisted: bool = False
    """Whether those files have yet to be listed, as in a bundled pack that came from the cache."""
    diagnostics: list[Diagnostic] = field(default_factory=list)
    warnings: list[Diagnostic] = field(default_factory=list)
    """The encoding warnings. They are reported with the lints, so that they stop no proof."""
    unreadable_count: int = 0
    given: bool = False
    is_cached: bool = False
    """Whether it is bundled and requires only bundled packs, and so is the same in every run."""
    has_cached_boxes: bool = False
    """Whether its boxes have been left out of `files`, and have to be fetched from the cache."""
    damaged: bool = False
    """Whether a file or a required pack is missing, so that an unknown name may be no mistake."""
    requires: dict["PackFiles", ast.String | None] = field(default_factory=dict)

    def add(self, source: Source, warning: Diagnostic | None = None) -> None:
        file, mistakes = parsed(source)
        self.files.append(file)
        self.diagnostics += mistakes
        if warning:
            # A file that was parsed before keeps its earlier source, which its silences go by.
            span = warning.span._replace(source=file.span.source)
            self.warnings.append(replace(warning, span=span))

    def opened(self) -> "PackFiles":
        unopened, self.unopened = self.unopened, []
        if self.unlisted:
            header, self.unlisted = Path(self.files[0].span.source.path), False
            unopened = [each for each in find([header], []) if each.path != header]
        for each in unopened:
            _read_into(self, each)
        return self

    def copy(self) -> "PackFiles":
        """A copy that is not yet linked to the packs that it requires."""
        return replace(
            self,
            files=[*self.files],
            unopened=[*self.unopened],
            diagnostics=[*self.diagnostics],
            warnings=[*self.warnings],
            requires={},
        )

    @property
    def boxes(self) -> list[ast.Box]:
        files = sorted(self.files, key=lambda file: file.span.source.name)
        return [box for file in files for box in ast.only(ast.Box, file.declarations)]

    @cached_property
    def declared_names(self) -> set[str]:
        nodes = (each for file in self.opened().files for each in file.declarations)
        names = (getattr(each, "name", None) for each in nodes if not isinstance(each, ast.Box))
        return {loosely(each.text) for each in names if each}


def group(found: Iterable[FoundFile]) -> list[PackFiles]:
    folders: dict[Path, PackFiles] = {}
    loose, singles = PackFiles(), []
    for each in sorted(found, key=lambda it: not is_header(it.path.name)):
        if each.folder is None:
            singles += _read_into(loose, each)
        elif (folder := each.folder.resolve() if each.is_on_disk else each.folder) in folders:
            folders[folder].unopened.append(each)
        else:
            folders[folder] = PackFiles(folder.name)
            _read_into(folders[folder], each, heads_folder=True)
    return [*folders.values(), *singles, *([loose] if loose.files or loose.diagnostics else [])]


def group_texts(texts: Mapping[str, str]) -> list[PackFiles]:
    """Groups texts, by their paths, as if they were the files of one folder."""
    paths = {Path(path): text for path, text in texts.items()}
    headed = {path.parent for path in paths if is_header(path.name)}
    return group(
        FoundFile(
            path,
            next(filter(headed.__contains__, path.parents), None),
            Path(path.anchor),
            unsaved=paths[path],
            is_on_disk=False,
        )
        for path in sorted(paths, key=lambda it: (it.parent.parts, it.name))
    )


def _read_into(owner: PackFiles, found: FoundFile, heads_folder: bool = False) -> list[PackFiles]:
    try:
        outcome = read(found)
        if isinstance(outcome, Contents):
            return _file_into(owner, outcome, heads_folder)
    except Exception as error:
        outcome = internal_error(found.path, error)
    # A loose file may have been a pack by itself, so it excuses nothing in the others.
    if found.folder:
        owner.damaged = True
        caveat = "Until it can be read, unknown names in its pack are not reported."
        outcome = replace(outcome, help=f"{outcome.help} {caveat}".lstrip())
    owner.diagnostics.append(outcome)
    owner.unreadable_count += 1
    return []


def _file_into(owner: PackFiles, contents: Contents, heads_folder: bool) -> list[PackFiles]:
    """Adds a file to its pack, or returns the pack that the file is by itself."""
    source, warning = contents
    file, mistakes = parsed(source)
    headers = ast.only(ast.Pack, file.declarations)
    if not heads_folder and (not headers or owner.name != UNNAMED):
        owner.add(source, warning)
        owner.diagnostics += (_second_header(each, owner.header) for each in headers)
        return []
    pack = owner if heads_folder else PackFiles()
    name = source.name if heads_folder else PurePosixPath(source.name).name
    pack.add(replace(source, name=name), warning)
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
