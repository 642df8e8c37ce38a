"""Compares a folder with what it should hold. Nothing here changes the disk."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from . import manifest
from .disk import FileType, bytecode, file_type, is_file, walk_to
from .errors import OutputError
from .manifest import Digests

Folders = Mapping[str, Mapping[str, bytes]]

# Version control ignores this subfolder, so it cannot share a manifest with the files around it.
_UNCOMMITTED = {"site": "html"}


@dataclass
class Plan:
    root: Path
    wanted: Mapping[str, bytes]
    owned: Digests = field(default_factory=dict)
    listing: bytes | None = None
    """The manifest as it was found."""
    writes: dict[Path, bytes] = field(default_factory=dict)
    removals: list[Path] = field(default_factory=list)
    obstacles: list[Path] = field(default_factory=list)
    outgoing: dict[str, bytes] = field(default_factory=dict)
    """What the listed files hold now, where that is to be removed or changed."""

    @property
    def manifest(self) -> Path:
        return self.root / manifest.NAME

    @property
    def staging(self) -> Path:
        return self.root / manifest.STAGING

    @cached_property
    def new_listing(self) -> bytes | None:
        return manifest.encode(_digests(self.wanted)) if self.wanted else None

    @property
    def interim_listing(self) -> bytes:
        """A manifest that fits every file both before and after its change."""
        old, new, none = _digests(self.outgoing), _digests(self.wanted), frozenset[str]()
        return manifest.encode({it: old.get(it, none) | new.get(it, none) for it in old | new})

    @cached_property
    def unrecognised(self) -> list[str]:
        """The outgoing files that the manifest does not show to be as hon wrote them."""
        return [it for it, now in _digests(self.outgoing).items() if not now <= self.owned[it]]

    @property
    def edited(self) -> list[Path]:
        return [self.root / name for name in self.unrecognised if self.owned[name]]


def _digests(files: Mapping[str, bytes]) -> dict[str, frozenset[str]]:
    return {name: frozenset([manifest.digest(data)]) for name, data in files.items()}


def plans(out: Path, folders: Folders, *, committed_only: bool = False) -> list[Plan]:
    """Makes a plan for each folder that has a manifest of its own."""
    found = []
    for folder, files in folders.items():
        for name in (folder, *files):
            if not manifest.is_safe(name):
                raise OutputError(f"{name!r} cannot be the name of a file in {out}.")
        apart = _UNCOMMITTED.get(folder)
        inner = {
            name.removeprefix(f"{apart}/"): data
            for name, data in files.items()
            if apart and name.startswith(f"{apart}/")
        }
        outer = {name: data for name, data in files.items() if name.split("/")[0] != apart}
        found.append(_plan(out, out / folder, outer))
        if apart and (inner or not committed_only):
            found.append(_plan(out, out / folder / apart, inner))
    return found


def _plan(out: Path, root: Path, wanted: Mapping[str, bytes]) -> Plan:
    plan = Plan(root, wanted)
    _read_manifest(out, plan)
    left_over = (root / name for name in sorted(plan.owned.keys() - wanted.keys()))
    # A file that is already gone may have left an empty folder.
    plan.removals = [
        path
        for path in left_over
        if is_file(out, path) or walk_to(out, path)[1] is FileType.NOTHING
    ]
    leaving = {str(path).casefold(): path for path in plan.removals if path.exists()}
    plan.outgoing = {
        path.relative_to(root).as_posix(): path.read_bytes()
        for path in plan.removals
        if path.exists()
    }

    for name, data in sorted(wanted.items()):
        path = root / name
        here, found = walk_to(out, path)
        # Where the disk ignores case, a file that is leaving also answers to its new spelling.
        twin = leaving.get(str(here).casefold())
        if found is FileType.NOTHING or (found is FileType.FILE and twin and twin.samefile(here)):
            plan.writes[path] = data
        elif (here, found) != (path, FileType.FILE):
            plan.writes[path] = data
            if found is not FileType.FOLDER or not _empties(here, plan.removals):
                plan.obstacles.append(here)
        elif (now := path.read_bytes()) != data:
            plan.writes[path] = data
            if manifest.digest(now) == manifest.digest(data):
                continue
            if name in plan.owned:
                plan.outgoing[name] = now
            else:
                plan.obstacles.append(path)
    return plan


def _read_manifest(out: Path, plan: Plan) -> None:
    here, found = walk_to(out, plan.manifest)
    if (here, found) == (plan.manifest, FileType.FILE):
        data = here.read_bytes()
        owned = manifest.decode(data)
        if owned is not None:
            plan.listing, plan.owned = data, owned
    if plan.wanted and plan.listing is None and found is not FileType.NOTHING:
        plan.obstacles.append(here)
    here, found = walk_to(out, plan.staging)
    if here == plan.staging and found in (FileType.FILE, FileType.OTHER):
        plan.obstacles.append(here)


def _empties(folder: Path, removals: list[Path]) -> bool:
    """Whether a folder goes away with these files."""
    going = {each for path in removals for each in (path, *bytecode(path))}

    def goes(path: Path) -> bool:
        if file_type(path) is not FileType.FOLDER:
            return path in going
        return any(path in each.parents for each in going) and all(map(goes, path.iterdir()))

    return goes(folder)
