"""Writes the Python package and the site of some packs."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from .compilation import BuildError, Compilation

if TYPE_CHECKING:
    from .website.settings import Settings


class Build(Compilation):
    """A compilation that can be published. Its site shows the required packs' examples too."""

    _bundled_examples = True

    def read_settings(self, path: Path | None) -> "Settings | None":
        """Reads a `hon-site.toml`. An error in the rules is reported before one in that file."""
        from .website.settings import read_settings

        self._need_no_errors()
        with _as_build_errors():
            return read_settings(path) if path else None

    def build(
        self, out: Path, settings: "Settings | None" = None, *, force: bool = False
    ) -> Path | None:
        """Writes `generated/` and `site/` in that folder. Returns the backup, if it made one."""
        from . import output
        from .website.building import html_files

        with _as_build_errors():
            folders = self._folders(settings)
            html = html_files(folders["site"])
            folders["site"] |= {f"html/{path}": data for path, data in html.items()}
            return output.write(out, folders, force=force)

    def stale_files(self, out: Path, settings: "Settings | None" = None) -> list[str]:
        """What `build` would change in that folder, the HTML aside."""
        from . import output

        with _as_build_errors():
            return output.stale(out, self._folders(settings))

    def _folders(self, settings: "Settings | None") -> dict[str, dict[str, bytes]]:
        from .codegen import python_files
        from .website.project import site_files

        self._need_no_errors()
        site = site_files(self.model, settings)
        python = {path: source.encode() for path, source in python_files(self.model).items()}
        return {"generated": python, "site": site}


@contextmanager
def _as_build_errors() -> Iterator[None]:
    from .output import OutputError
    from .website.errors import SiteError

    try:
        yield
    except (OutputError, SiteError) as error:
        raise BuildError(str(error)) from error
